// Where the cache is, whether it can be trusted, and what is in it.
#include "cache/cache.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEFAULT_LIMIT = 1 << 30, ABANDONED_AFTER_SECONDS = 600 };

static const char *setting(const char *name) {
  const char *value = getenv(name);
  return value && *value ? value : NULL;
}

// size = number ["K" | "M" | "G"]
static bool parse_size(const char *text, uint64_t *size) {
  static const char units[] = "KkMmGg";
  char *end = NULL;
  double number = strtod(text, &end);
  if (end == text)
    return false;
  const char *unit = *end ? strchr(units, *end) : NULL;
  if (unit) {
    number *= (double)(1 << 10 * (1 + (unit - units) / 2));
    end++;
  }
  if (*end || !(number >= 0 && number < 1e18))
    return false;
  *size = (uint64_t)number;
  return true;
}

static const char *choose_path(char *path, size_t size) {
  const char *root = setting("TEGU_CACHE"), *rest = "";
  if (!root)
    root = setting("XDG_CACHE_HOME"), rest = "/tegu";
  if (!root)
    root = setting("HOME"), rest = "/.cache/tegu";
  if (!root)
    return "none of TEGU_CACHE, XDG_CACHE_HOME and HOME is set";
  return (size_t)snprintf(path, size, "%s%s", root, rest) < size ? NULL : "its name is too long";
}

// Returns 0 or the errno value of the last step.
static int make_folders(char *path) {
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(path, 0700);
    *slash = '/';
  }
  return mkdir(path, 0700) == 0 || errno == EEXIST ? 0 : errno;
}

static const char *open_folder(TeguCache *cache) {
  int error = make_folders(cache->path);
  int folder = open(cache->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0)
    return strerror(error ? error : errno);
  struct stat status;
  if (fstat(folder, &status) != 0 || status.st_uid != geteuid()) {
    close(folder);
    return "it belongs to another user";
  }
  cache->folder = folder;
  return NULL;
}

bool tegu_cache_open(TeguCache *cache) {
  *cache = (TeguCache){.folder = -1, .limit = DEFAULT_LIMIT};
  const char *limit = setting("TEGU_CACHE_SIZE");
  if (limit && !parse_size(limit, &cache->limit)) {
    snprintf(cache->problem, sizeof cache->problem,
             "TEGU_CACHE_SIZE is '%.40s'; it takes a size such as 500M or 2G", limit);
    return false;
  }
  const char *problem = choose_path(cache->path, sizeof cache->path);
  if (!problem)
    problem = open_folder(cache);
  snprintf(cache->problem, sizeof cache->problem, "%s", problem ? problem : "");
  return true;
}

void tegu_cache_close(TeguCache *cache) {
  if (cache->folder >= 0)
    close(cache->folder);
  cache->folder = -1;
}

// A temporary file is named ENTRY.tmp-WRITER.
static bool is_temporary_name(const char *name) {
  char entry[TEGU_ENTRY_NAME_SIZE];
  snprintf(entry, sizeof entry, "%.17s", name);
  return tegu_is_entry_name(entry) && strncmp(name + strlen(entry), ".tmp-", 5) == 0;
}

static int by_last_use(const void *first, const void *second) {
  const TeguCacheFile *a = first, *b = second;
  if (a->used.tv_sec != b->used.tv_sec)
    return a->used.tv_sec < b->used.tv_sec ? -1 : 1;
  if (a->used.tv_nsec != b->used.tv_nsec)
    return a->used.tv_nsec < b->used.tv_nsec ? -1 : 1;
  return strcmp(a->name, b->name);
}

static int is_ours(const struct dirent *file) {
  return tegu_is_entry_name(file->d_name) || is_temporary_name(file->d_name);
}

TeguCacheFile *tegu_cache_list(TeguCache *cache, size_t *count) {
  struct dirent **names = NULL;
  int found = scandirat(cache->folder, ".", &names, is_ours, NULL);
  TeguCacheFile *files = found > 0 ? calloc((size_t)found, sizeof *files) : NULL;
  *count = 0;
  for (int i = 0; i < found; i++) {
    const char *name = names[i]->d_name;
    struct stat status;
    bool exists = fstatat(cache->folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0;
    if (exists && is_temporary_name(name)) {
      if (time(NULL) - status.st_mtime > ABANDONED_AFTER_SECONDS)
        unlinkat(cache->folder, name, 0);
    } else if (exists && files) {
      TeguCacheFile *file = &files[(*count)++];
      *file = (TeguCacheFile){.size = (uint64_t)status.st_size, .used = status.st_mtim};
      memcpy(file->name, name, sizeof file->name);
    }
    free(names[i]);
  }
  free(names);
  if (files)
    qsort(files, *count, sizeof *files, by_last_use);
  return files;
}
