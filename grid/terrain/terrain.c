// The files of a database are mapped, so that only the pages which queries reach are ever read.
#include "grid/terrain/terrain.h"
#include "base/text.h"
#include "grid/terrain/query.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

struct TeguTerrain {
  TeguKdt kdt;
  TeguText paths[TEGU_KDT_FILES];
  TeguTerrain *earlier;
};

static void map_file(TeguTerrain *terrain, int file) {
  const char *path = terrain->paths[file].chars;
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  struct stat status;
  if (descriptor < 0 || fstat(descriptor, &status) != 0)
    tegu_fatal("terrain: cannot read %s: %s. A database is named without its suffix, and "
               "'tegu xyz2kdt' makes one",
               path, strerror(errno));
  if (!S_ISREG(status.st_mode))
    tegu_fatal("terrain: cannot read %s: it is not a file", path);
  const size_t size = terrain->kdt.sizes[file] = (size_t)status.st_size;
  if (size > 0) {
    terrain->kdt.bytes[file] = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (terrain->kdt.bytes[file] == MAP_FAILED)
      tegu_fatal("terrain: cannot map %s: %s", path, strerror(errno));
  }
  close(descriptor);
}

static void refuse(const TeguTerrain *terrain, TeguKdtFault fault) {
  if (fault.what)
    tegu_fatal("terrain: %s, byte %zu: %s", terrain->paths[fault.file].chars, fault.offset,
               fault.what);
}

TeguTerrain *tegu_terrain_open(const char *name, TeguTerrain *others) {
  TeguTerrain opened = {.earlier = others};
  const char *home = name[0] == '~' ? getenv("HOME") : NULL;
  for (int file = 0; file < TEGU_KDT_FILES; file++) {
    tegu_text_add(&opened.paths[file], "%s%s%s", home ? home : "", home ? name + 1 : name,
                  tegu_kdt_suffix(file));
    map_file(&opened, file);
  }
  refuse(&opened, tegu_kdt_check(&opened.kdt));
  return memcpy(tegu_allocate(1, sizeof opened), &opened, sizeof opened);
}

void tegu_terrain_close(TeguTerrain *list) {
  while (list) {
    TeguTerrain *terrain = list;
    list = list->earlier;
    for (int file = 0; file < TEGU_KDT_FILES; file++) {
      if (terrain->kdt.bytes[file])
        munmap((void *)terrain->kdt.bytes[file], terrain->kdt.sizes[file]);
      free(terrain->paths[file].chars);
    }
    free(terrain);
  }
}

TeguRelief tegu_terrain_relief(const TeguTerrain *list, TeguRectangle rectangle) {
  TeguRelief relief = {0};
  for (; list; list = list->earlier)
    refuse(list, tegu_kdt_query(&list->kdt, rectangle, &relief));
  return relief;
}
