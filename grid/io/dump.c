// Every cell of a uniform grid has a known place in the file, so each rank writes its own and
// nothing is gathered.
#include "base/map.h"
#include "base/text.h"
#include "grid/io/adaptive.h"
#include "grid/io/appendix.h"
#include "grid/io/failure.h"
#include "grid/io/hierarchy.h"
#include "grid/io/leaves.h"
#include "grid/io/snapshot.h"
#include "grid/ranks.h"
#include "grid/resume.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
  TeguWriter out;
  TeguHierarchy tree;
} Writer;

static void put_header(Writer *writer, const scalar *fields) {
  const TeguHierarchy *tree = &writer->tree;
  TeguSnapshotHeader header = {.t = *tegu_program.t,
                               .columns = tree->field_count + 1,
                               .step = *tegu_program.iter,
                               .depth = tree->depth,
                               .root_count = tree->roots[0] * tree->roots[1] * tree->roots[2],
                               .version = TEGU_SNAPSHOT_VERSION};
  for (int axis = 0; axis < tegu_program.dimensions; axis++)
    header.roots[axis] = tree->roots[axis];
  tegu_put_if(&writer->out, tegu_rank == 0, &header, sizeof header);
  for (int field = -1; field < tree->field_count; field++) {
    const char *name = field < 0 ? "size" : tegu_name_of(fields[field]);
    const uint32_t length = (uint32_t)strlen(name);
    tegu_put_if(&writer->out, tegu_rank == 0, &length, sizeof length);
    tegu_put_if(&writer->out, tegu_rank == 0, name, length);
  }
  for (int axis = 0; axis < 3; axis++)
    tegu_put_if(&writer->out, tegu_rank == 0, tegu_program.origin[axis], sizeof(double));
  tegu_put_if(&writer->out, tegu_rank == 0, tegu_program.size, sizeof(double));
}

static void put_subtree(Writer *writer, TeguCell cell) {
  const TeguHierarchy *tree = &writer->tree;
  const int dimensions = tegu_program.dimensions;
  const int64_t cells = tegu_subtree_cells(tree->depth - cell.level, dimensions);
  const int64_t record = tegu_record_bytes(tree->field_count + 1);
  if (!tegu_box_holds(&tree->boxes[cell.level], cell.at) || writer->out.file->error[0]) {
    tegu_skip(&writer->out, cells * record);
    return;
  }
  if (tegu_rank == 0 || !tree->whole[cell.level]) {
    const bool first = (cell.level | cell.at[0] | cell.at[1] | cell.at[2]) == 0;
    const uint32_t flags =
        (cells == 1 ? TEGU_LEAF : 0) | (first ? tegu_stage << TEGU_STAGE_SHIFT : 0);
    tegu_put(&writer->out, &flags, sizeof flags);
    tegu_put(&writer->out, &(double){(double)cells}, sizeof(double));
    const TeguValues *values = tegu_hierarchy_level(tree, cell.level);
    for (int field = 0; field < tree->field_count; field++)
      tegu_put(&writer->out,
               &(double){tegu_value(&values[field], cell.at[0], cell.at[1], cell.at[2])},
               sizeof(double));
  } else
    tegu_skip(&writer->out, record);
  for (int child = 0; cells > 1 && child < 1 << dimensions; child++)
    put_subtree(writer, tegu_child_cell(cell, child, dimensions));
}

static void put_cells(Writer *writer, const scalar *fields) {
  const int *roots = writer->tree.roots;
  if (tegu_mesh->is_tree)
    tegu_put_tree(&writer->out, fields, writer->tree.field_count, tegu_stage << TEGU_STAGE_SHIFT);
  else
    for (int64_t root = 0; root < (int64_t)roots[0] * roots[1] * roots[2]; root++)
      put_subtree(writer, tegu_root_cell(roots, root));
}

typedef struct {
  scalar s;
  bool found;
} Search;

static void look_for_value(const TeguLeaf *leaf, void *data) {
  Search *search = data;
  search->found = search->found || tegu_mesh->read(search->s, leaf->point) != 0;
}

static bool is_zero(scalar s) {
  Search search = {s, false};
  tegu_each_leaf(look_for_value, &search);
  return !tegu_largest_of_ranks(search.found);
}

typedef struct {
  const scalar *list;
  bool with_zero_fields, with_appendix;
} Contents;

static void write_snapshot(TeguSharedFile *file, const Contents *contents) {
  int listed, count = 0;
  scalar *fields = tegu_snapshot_fields("dump", contents->list, &listed);
  for (int at = 0; at < listed; at++)
    if (contents->with_zero_fields || !is_zero(fields[at]))
      fields[count++] = fields[at];
  Writer writer = {tegu_writer(file), tegu_hierarchy(fields, count, TEGU_READ)};
  put_header(&writer, fields);
  put_cells(&writer, fields);
  if (contents->with_appendix)
    tegu_write_appendix(&writer.out, contents->list);
  tegu_writer_close(&writer.out);
  free(writer.tree.values);
  free(fields);
}

// ---- The file -----------------------------------------------------------------------------------

static TeguMap written; // the files that this program has made

typedef struct {
  int64_t device, inode, seconds, nanoseconds;
} Identity;

static void **place_of_file(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0)
    return NULL;
  const Identity identity = {(int64_t)status.st_dev, (int64_t)status.st_ino, status.st_mtim.tv_sec,
                             status.st_mtim.tv_nsec};
  return tegu_map_place(&written, &identity, sizeof identity);
}

static void note_written(const char *path) {
  void **place = place_of_file(path);
  if (place)
    *place = &written;
}

bool tegu_is_foreign_file(const char *path) {
  void **place = place_of_file(path);
  return place && !*place;
}

// A pipe or a device is written in place.
static bool is_replaceable(const char *path) {
  struct stat status;
  return tegu_largest_of_ranks(tegu_rank == 0 &&
                               (stat(path, &status) != 0 || S_ISREG(status.st_mode)));
}

// The previous snapshot stays until all of the new one is on the disk.
static void dump_to_path(TeguSharedFile *file, const char *path, const Contents *contents) {
  const bool replace = is_replaceable(path);
  TeguText draft = {0};
  tegu_text_add(&draft, "%s%s", path, replace ? "~" : "");
  if (tegu_shared_open(file, draft.chars, true)) {
    write_snapshot(file, contents);
    tegu_shared_close(file, true);
    const bool failed = tegu_largest_of_ranks(file->error[0] != '\0');
    if (replace && tegu_rank == 0 &&
        (failed ? remove(draft.chars) : rename(draft.chars, path)) != 0)
      tegu_shared_failed(file, strerror(errno));
    if (tegu_rank == 0 && !file->error[0])
      note_written(path);
  }
  free(draft.chars);
}

bool tegu_dump(const char *path, const scalar *list, FILE *stream, bool with_zero_fields) {
  tegu_require_grid("dump");
  tegu_ranks_meet("dump");
  if (!path && !stream)
    tegu_fatal("dump: both file and fp are NULL");
  if (stream && tegu_rank_count > 1)
    tegu_fatal("dump: ranks cannot share a stream: use file = \"name\"");
  // With `file = NULL`, Basilisk leaves a stream open, and reads the next snapshot from the byte
  // after the last cell.
  const Contents contents = {list, with_zero_fields, path && tegu_is_in_run()};
  const sigset_t previous = tegu_hold_write_signals();
  TeguSharedFile file = {.stream = stream};
  if (stream) {
    write_snapshot(&file, &contents);
    if (fflush(stream) != 0)
      tegu_shared_failed(&file, strerror(errno));
  } else
    dump_to_path(&file, path, &contents);
  tegu_release_write_signals(&previous);
  // Of the ranks that failed, the first one reports.
  const int first_failed =
      tegu_rank_count - tegu_largest_of_ranks(file.error[0] ? tegu_rank_count - tegu_rank : 0);
  if (tegu_rank == first_failed)
    tegu_output_failed("dump", stream ? "to its stream" : path, file.error);
  return first_failed == tegu_rank_count;
}
