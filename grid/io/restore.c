// The whole file is checked before the grid or any field changes.
#include "base/report.h"
#include "grid/io/adaptive.h"
#include "grid/io/appendix.h"
#include "grid/io/particles.h"
#include "grid/io/refine.h"
#include "grid/io/snapshot.h"
#include "grid/kept.h"
#include "grid/ranks.h"
#include "grid/resume.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool tegu_restored, tegu_restored_blindly;

static _Noreturn void refuse(const char *name, const char *cause) {
  tegu_fatal("restore: cannot use %s: %s", name, cause);
}

// ---- The file -----------------------------------------------------------------------------------

// A snapshot is read twice, so what comes down a pipe is kept in a temporary file.
static FILE *copy_of(FILE *pipe, const char *name) {
  FILE *copy = tmpfile();
  char bytes[1 << 16];
  for (size_t count; copy && !ferror(copy) && (count = fread(bytes, 1, sizeof bytes, pipe)) > 0;)
    fwrite(bytes, 1, count, copy);
  if (!copy || ferror(pipe) || ferror(copy) || fseeko(copy, 0, SEEK_SET) != 0)
    refuse(name, strerror(errno));
  return copy;
}

static int64_t bytes_left(FILE *stream) {
  const off_t start = ftello(stream);
  if (start < 0 || fseeko(stream, 0, SEEK_END) != 0)
    return -1;
  const off_t end = ftello(stream);
  return fseeko(stream, start, SEEK_SET) == 0 ? end - start : -1;
}

// ---- The grid -----------------------------------------------------------------------------------

static void check_grid(const TeguSnapshot *snapshot, const char *name) {
  const int *roots = snapshot->roots;
  const int level = tegu_program.uniform_level;
  if (level >= 0 && snapshot->depth > level)
    tegu_fatal("restore: cannot use %s: it is finer than the grid: compile with -uniform=%d", name,
               snapshot->depth);
  if (!tegu_program.multigrid &&
      (!snapshot->uniform || (snapshot->dimensions > 1 && roots[0] != roots[1])))
    refuse(name, "it is adaptive or not square, which needs a multigrid");
}

// A run keeps its N, which on a tree is only where it started from.
static void make_tree(TeguSnapshot *snapshot, const char *name) {
  const int n = *tegu_program.n;
  if (!tegu_grow_tree(snapshot))
    refuse(name, snapshot->file->error);
  *tegu_program.n = tegu_is_in_run() ? n : snapshot->roots[0] << snapshot->depth;
}

static void make_uniform_grid(const TeguSnapshot *snapshot) {
  for (int axis = 0; axis < snapshot->dimensions && tegu_program.multigrid; axis++)
    tegu_program.roots[axis] = snapshot->roots[axis];
  tegu_free_grid();
  tegu_init_grid(snapshot->roots[0] << snapshot->depth);
}

static void make_grid(TeguSnapshot *snapshot, const char *name) {
  for (int axis = 0; axis < 3; axis++)
    *tegu_program.origin[axis] = snapshot->origin[axis];
  *tegu_program.size = snapshot->size;
  if (tegu_mesh->is_tree)
    make_tree(snapshot, name);
  else
    make_uniform_grid(snapshot);
  // The metric of the faces is in no snapshot.
  if (!tegu_is_constant(*tegu_program.cm))
    tegu_event_call("metric");
}

// ---- The fields ---------------------------------------------------------------------------------

// For each column of the file, the field that takes it, or a negative handle.
static scalar *match_fields(const TeguSnapshot *snapshot, scalar *candidates, int count,
                            bool make_missing) {
  scalar *fields = tegu_allocate(snapshot->field_count + 1, sizeof *fields);
  for (int column = 0; column < snapshot->field_count; column++) {
    const char *name = snapshot->names[column];
    fields[column].i = -1;
    for (int at = 0; at < count && fields[column].i < 0; at++)
      if (candidates[at].i >= 0 && strcmp(tegu_name_of(candidates[at]), name) == 0)
        fields[column] = candidates[at], candidates[at].i = -1;
    if (fields[column].i < 0 && make_missing)
      fields[column] = tegu_new_scalar(name, 1);
  }
  return fields;
}

static bool is_on_this_rank(const TeguCell *cell, void *data) {
  const TeguRefinement *load = data;
  return tegu_box_holds(&load->tree.boxes[cell->level], cell->at);
}

static void store(const TeguCell *cell, const double *values, bool leaf, void *data) {
  TeguRefinement *load = data;
  const TeguValues *fields = tegu_hierarchy_level(&load->tree, cell->level);
  for (int field = 0; field < load->tree.field_count; field++)
    if (fields[field].reals)
      tegu_set_value(&fields[field], cell->at[0], cell->at[1], cell->at[2], values[field]);
  tegu_note_stored(load, cell, values, leaf);
}

static void load_fields(TeguSnapshot *snapshot, const scalar *fields, const char *name) {
  TeguRefinement load = {.tree = tegu_hierarchy(fields, snapshot->field_count, TEGU_WRITE)};
  if (!snapshot->uniform || snapshot->depth < load.tree.depth)
    tegu_refinement_begin(&load);
  if (!tegu_snapshot_visit(snapshot, &(TeguCellVisitor){is_on_this_rank, store, &load}))
    refuse(name, snapshot->file->error);
  tegu_refinement_finish(&load, fields);
  free(load.tree.values);
}

static void resume(const TeguSnapshot *snapshot, const TeguAppendix *appendix, const scalar *list,
                   const char *name) {
  const bool in_event = tegu_running_event != NULL;
  tegu_kept_load(&appendix->records, *tegu_program.iter == 0);
  const bool is_past_init = tegu_resume_events(snapshot->header.step, snapshot->header.t,
                                               snapshot->stage, &appendix->records);
  if (in_event && tegu_mesh->is_tree)
    tegu_load_appendix_mask(appendix);
  scalar *loaded = tegu_load_appendix_fields(appendix, list, in_event);
  tegu_load_particles(appendix);
  if (snapshot->file->error[0])
    refuse(name, snapshot->file->error);
  tegu_mark_resumed(is_past_init ? loaded : NULL);
  free(loaded);
  tegu_restored = true;
  tegu_restored_blindly = in_event && appendix->records.count == 0 && snapshot->header.step > 0;
}

static void restore(TeguSnapshot *snapshot, const char *name, const scalar *list, bool alone) {
  snapshot->for_tree = tegu_mesh->is_tree;
  TeguAppendix appendix;
  if (!tegu_snapshot_check(snapshot, tegu_rank, tegu_rank_count) ||
      !tegu_read_appendix(&appendix, snapshot))
    refuse(name, snapshot->file->error);
  if (alone && snapshot->end != snapshot->available)
    refuse(name, "it goes on after its last cell: the file is damaged");
  snapshot->depth = tegu_largest_of_ranks(snapshot->depth);
  snapshot->shallowest = -tegu_largest_of_ranks(-snapshot->shallowest);
  check_grid(snapshot, name);
  tegu_largest_of_ranks(0); // no rank goes on while another may still refuse
  const bool make_missing = list && list == *tegu_program.all;
  int count;
  scalar *candidates = tegu_snapshot_fields("restore", list ? list : *tegu_program.all, &count);
  make_grid(snapshot, name);
  scalar *fields = match_fields(snapshot, candidates, count, make_missing);
  if (!tegu_mesh->is_tree)
    load_fields(snapshot, fields, name);
  else if (!tegu_load_tree(snapshot, fields))
    refuse(name, snapshot->file->error);
  free(fields);
  free(candidates);
  resume(snapshot, &appendix, list && !make_missing ? list : *tegu_program.all, name);
  tegu_appendix_free(&appendix);
  tegu_snapshot_free(snapshot);
}

static void restore_stream(FILE *stream, const char *name, const scalar *list) {
  TeguSharedFile file = {.stream = bytes_left(stream) < 0 ? copy_of(stream, name) : stream};
  TeguSnapshot snapshot = {
      .file = &file, .available = bytes_left(file.stream), .dimensions = tegu_program.dimensions};
  restore(&snapshot, name, list, false);
  if (file.stream != stream)
    fclose(file.stream);
  else
    fseeko(stream, snapshot.end - file.position, SEEK_CUR);
}

bool tegu_restore(const char *path, const scalar *list, FILE *stream) {
  tegu_ranks_meet("restore");
  if (stream) {
    restore_stream(stream, "the stream", list);
    return true;
  }
  struct stat status = {0};
  const int error = !path ? ENOENT : stat(path, &status) == 0 ? 0 : errno;
  if (!tegu_largest_of_ranks(error != ENOENT))
    return false;
  if (error != 0 || S_ISDIR(status.st_mode))
    refuse(path, strerror(error != 0 ? error : EISDIR));
  TeguSharedFile file;
  if (!tegu_shared_open(&file, path, false))
    refuse(path, file.error);
  TeguSnapshot snapshot = {
      .file = &file, .available = status.st_size, .dimensions = tegu_program.dimensions};
  if (file.stream && S_ISFIFO(status.st_mode))
    restore_stream(file.stream, path, list);
  else
    restore(&snapshot, path, list, true);
  tegu_shared_close(&file, false);
  return true;
}
