// Every cell has a known place in the file, so each rank writes its own and nothing is gathered.
#include "base/text.h"
#include "grid/events.h"
#include "grid/io/failure.h"
#include "grid/io/snapshot.h"
#include "grid/io/tree.h"
#include "grid/ranks.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { BUFFER_BYTES = 4 << 20 };

typedef struct {
  TeguSharedFile *file;
  TeguTree tree;
  char *buffer;
  size_t buffered;
  int64_t position; // of the buffer in the file
} Writer;

static void flush(Writer *writer) {
  if (writer->buffered > 0)
    tegu_shared_write(writer->file, writer->position, writer->buffer, writer->buffered);
  writer->position += (int64_t)writer->buffered;
  writer->buffered = 0;
}

static void skip(Writer *writer, int64_t bytes) {
  flush(writer);
  writer->position += bytes;
}

static inline void put(Writer *writer, const void *bytes, size_t count) {
  if (writer->buffered + count > BUFFER_BYTES)
    flush(writer);
  memcpy(writer->buffer + writer->buffered, bytes, count);
  writer->buffered += count;
}

// Each rank goes through the header, to learn where the cells start.
static void put_header_part(Writer *writer, const void *bytes, size_t count) {
  if (tegu_rank == 0)
    put(writer, bytes, count);
  else
    skip(writer, (int64_t)count);
}

static void put_header(Writer *writer, const scalar *fields) {
  const TeguTree *tree = &writer->tree;
  TeguSnapshotHeader header = {.t = *tegu_program.t,
                               .columns = tree->field_count + 1,
                               .step = *tegu_program.iter,
                               .depth = tree->depth,
                               .root_count = tree->roots[0] * tree->roots[1] * tree->roots[2],
                               .version = TEGU_SNAPSHOT_VERSION};
  for (int axis = 0; axis < tegu_program.dimensions; axis++)
    header.roots[axis] = tree->roots[axis];
  put_header_part(writer, &header, sizeof header);
  for (int field = -1; field < tree->field_count; field++) {
    const char *name = field < 0 ? "size" : tegu_name_of(fields[field]);
    const uint32_t length = (uint32_t)strlen(name);
    put_header_part(writer, &length, sizeof length);
    put_header_part(writer, name, length);
  }
  for (int axis = 0; axis < 3; axis++)
    put_header_part(writer, tegu_program.origin[axis], sizeof(double));
  put_header_part(writer, tegu_program.size, sizeof(double));
}

static void put_subtree(Writer *writer, TeguCell cell) {
  const TeguTree *tree = &writer->tree;
  const int dimensions = tegu_program.dimensions;
  const int64_t cells = tegu_subtree_cells(tree->depth - cell.level, dimensions);
  const int64_t record = tegu_record_bytes(tree->field_count + 1);
  if (!tegu_box_holds(&tree->boxes[cell.level], cell.at) || writer->file->error[0]) {
    skip(writer, cells * record);
    return;
  }
  if (tegu_rank == 0 || !tree->whole[cell.level]) {
    const bool first = (cell.level | cell.at[0] | cell.at[1] | cell.at[2]) == 0;
    const uint32_t flags =
        (cells == 1 ? TEGU_LEAF : 0) | (first ? tegu_stage << TEGU_STAGE_SHIFT : 0);
    put(writer, &flags, sizeof flags);
    put(writer, &(double){(double)cells}, sizeof(double));
    const TeguValues *values = tegu_tree_level(tree, cell.level);
    for (int field = 0; field < tree->field_count; field++)
      put(writer, &(double){tegu_value(&values[field], cell.at[0], cell.at[1], cell.at[2])},
          sizeof(double));
  } else
    skip(writer, record);
  for (int child = 0; cells > 1 && child < 1 << dimensions; child++)
    put_subtree(writer, tegu_child_cell(cell, child, dimensions));
}

static bool is_zero(scalar s) {
  const TeguValues values = tegu_field_values(s, tegu_grid.depth, TEGU_READ);
  const TeguBox *box = &tegu_leaves()->own;
  bool found = false;
  for (int i = box->low[0]; i < box->high[0] && !found; i++)
    for (int j = box->low[1]; j < box->high[1]; j++)
      for (int k = box->low[2]; k < box->high[2]; k++)
        found = found || tegu_value(&values, i, j, k) != 0;
  return !tegu_largest_of_ranks(found);
}

static void write_snapshot(TeguSharedFile *file, const scalar *list, bool with_zero_fields) {
  int listed, count = 0;
  scalar *fields = tegu_snapshot_fields("dump", list, &listed);
  for (int at = 0; at < listed; at++)
    if (with_zero_fields || !is_zero(fields[at]))
      fields[count++] = fields[at];
  Writer writer = {.file = file,
                   .tree = tegu_tree(fields, count, TEGU_READ),
                   .buffer = tegu_reallocate(NULL, BUFFER_BYTES, 1)};
  put_header(&writer, fields);
  const int *roots = writer.tree.roots;
  for (int64_t root = 0; root < (int64_t)roots[0] * roots[1] * roots[2]; root++)
    put_subtree(&writer, tegu_root_cell(roots, root));
  flush(&writer);
  free(writer.buffer);
  free(writer.tree.values);
  free(fields);
}

// A pipe or a device is written in place.
static bool is_replaceable(const char *path) {
  struct stat status;
  return tegu_largest_of_ranks(tegu_rank == 0 &&
                               (stat(path, &status) != 0 || S_ISREG(status.st_mode)));
}

// The previous snapshot stays until all of the new one is on the disk.
static void dump_to_path(TeguSharedFile *file, const char *path, const scalar *list,
                         bool with_zero_fields) {
  const bool replace = is_replaceable(path);
  TeguText draft = {0};
  tegu_text_add(&draft, "%s%s", path, replace ? "~" : "");
  if (tegu_shared_open(file, draft.chars, true)) {
    write_snapshot(file, list, with_zero_fields);
    tegu_shared_close(file, true);
    const bool failed = tegu_largest_of_ranks(file->error[0] != '\0');
    if (replace && tegu_rank == 0 &&
        (failed ? remove(draft.chars) : rename(draft.chars, path)) != 0)
      tegu_shared_failed(file, strerror(errno));
  }
  free(draft.chars);
}

bool tegu_dump(const char *path, const scalar *list, FILE *stream, bool with_zero_fields) {
  tegu_require_grid("dump");
  if (!path && !stream)
    tegu_fatal("dump: both file and fp are NULL");
  if (stream && tegu_rank_count > 1)
    tegu_fatal("dump: ranks cannot share a stream: use file = \"name\"");
  const sigset_t previous = tegu_hold_write_signals();
  TeguSharedFile file = {.stream = stream};
  if (stream) {
    write_snapshot(&file, list, with_zero_fields);
    if (fflush(stream) != 0)
      tegu_shared_failed(&file, strerror(errno));
  } else
    dump_to_path(&file, path, list, with_zero_fields);
  tegu_release_write_signals(&previous);
  // Of the ranks that failed, the first one reports.
  const int first_failed =
      tegu_rank_count - tegu_largest_of_ranks(file.error[0] ? tegu_rank_count - tegu_rank : 0);
  if (tegu_rank == first_failed)
    tegu_output_failed("dump", stream ? "to its stream" : path, file.error);
  return first_failed == tegu_rank_count;
}
