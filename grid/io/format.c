#include "grid/io/format.h"

#include "base/report.h"
#include "grid/io/buffered.h"
#include "grid/io/domain.h"
#include "grid/tree_sets.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 1024, SHARED_LEVEL = 4 };
static const double MOST_CELLS = 0x1p44, MOST_PER_SIDE = 0x1p30;

TeguCell tegu_child_cell(TeguCell parent, int child, int dimensions) {
  TeguCell cell = {parent.level + 1, {0}};
  for (int axis = 0; axis < dimensions; axis++)
    cell.at[axis] = 2 * parent.at[axis] + (child >> (dimensions - 1 - axis) & 1);
  return cell;
}

TeguCell tegu_root_cell(const int roots[3], int64_t root) {
  return (TeguCell){0,
                    {(int)(root / roots[2] / roots[1]), (int)(root / roots[2] % roots[1]),
                     (int)(root % roots[2])}};
}

int64_t tegu_subtree_cells(int depth, int dimensions) {
  return ((INT64_C(1) << dimensions * (depth + 1)) - 1) / ((1 << dimensions) - 1);
}

// ---- Bytes --------------------------------------------------------------------------------------

typedef struct {
  TeguSnapshot *snapshot;
  int64_t position;
  TeguWindow window;
  const TeguCellVisitor *visitor;
  double *values; // one record for each level
  int deepest, shallowest;
} Reader;

TEGU_PRINTF(2, 3) static bool refuse(const TeguSnapshot *snapshot, const char *format, ...) {
  char cause[sizeof snapshot->file->error];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  tegu_shared_failed(snapshot->file, cause);
  return false;
}

static bool cut_short(const TeguSnapshot *snapshot) {
  return refuse(snapshot, "it is cut short, at %lld bytes", (long long)snapshot->available);
}

static bool next(Reader *reader, void *bytes, int64_t count) {
  const TeguSnapshot *snapshot = reader->snapshot;
  const int64_t left = snapshot->available - reader->position;
  if (count > left)
    return cut_short(snapshot);
  tegu_window_read(&reader->window, reader->position, bytes, (size_t)count);
  reader->position += count;
  return !snapshot->file->error[0];
}

// ---- The header ---------------------------------------------------------------------------------

static double roots_of(const TeguSnapshot *snapshot) {
  return (double)snapshot->roots[0] * snapshot->roots[1] * snapshot->roots[2];
}

static bool has_int_indices(const TeguSnapshot *snapshot, int depth) {
  for (int axis = 0; axis < 3; axis++)
    if (ldexp(snapshot->roots[axis], depth) > MOST_PER_SIDE)
      return false;
  return true;
}

static bool fits_a_grid(const TeguSnapshot *snapshot, int depth) {
  return has_int_indices(snapshot, depth) &&
         ldexp(roots_of(snapshot), snapshot->dimensions * depth) <= MOST_CELLS;
}

static bool fits_a_tree(const TeguSnapshot *snapshot) {
  return snapshot->depth <= TEGU_TREE_LEVELS - 2 && has_int_indices(snapshot, snapshot->depth);
}

static bool check_roots(TeguSnapshot *snapshot) {
  int dimensions = 0;
  for (int axis = 0; axis < 3; axis++) {
    const double roots = snapshot->header.roots[axis];
    if (!isfinite(roots) || roots < 0 || roots > MOST_PER_SIDE || roots != floor(roots) ||
        (roots > 0 && dimensions++ != axis))
      return refuse(snapshot, "its header has %g root boxes along %c", roots, 'x' + axis);
    snapshot->roots[axis] = roots > 0 ? (int)roots : 1;
  }
  if (dimensions > 0 && dimensions != snapshot->dimensions)
    return refuse(snapshot, "it is %dD and this program is %dD", dimensions, snapshot->dimensions);
  return fits_a_grid(snapshot, 0) || refuse(snapshot, "it has %g root boxes", roots_of(snapshot));
}

static bool check_header(TeguSnapshot *snapshot) {
  const TeguSnapshotHeader *header = &snapshot->header;
  if (header->version == (int32_t)__builtin_bswap32(TEGU_SNAPSHOT_VERSION))
    return refuse(snapshot, "it was written on a machine with the other byte order");
  if (header->version != TEGU_SNAPSHOT_VERSION)
    return refuse(snapshot, "it is not a snapshot of version %d", TEGU_SNAPSHOT_VERSION);
  if (!isfinite(header->t) || header->step < 0 || header->step > INT32_MAX - 2)
    return refuse(snapshot, "its header has time %g and step %d", header->t, header->step);
  if (header->columns < 1 || header->columns > TEGU_MAX_FIELDS)
    return refuse(snapshot, "its header counts %lld fields", (long long)header->columns);
  if (header->depth < 0 || header->depth >= TEGU_MAX_LEVELS)
    return refuse(snapshot, "its header has depth %d", header->depth);
  return check_roots(snapshot);
}

static bool read_names(Reader *reader) {
  TeguSnapshot *snapshot = reader->snapshot;
  snapshot->names = tegu_allocate(snapshot->header.columns, sizeof *snapshot->names);
  for (int column = 0; column < snapshot->header.columns; column++) {
    uint32_t length = 0;
    char name[LONGEST_NAME + 1] = "";
    if (!next(reader, &length, sizeof length) ||
        (length <= LONGEST_NAME && !next(reader, name, length)))
      return false;
    if (length == 0 || strlen(name) != length)
      return refuse(snapshot, "the name of field %d is damaged", column);
    if (column > 0)
      snapshot->names[snapshot->field_count++] = memcpy(tegu_allocate(length + 1, 1), name, length);
  }
  return true;
}

static bool read_domain(Reader *reader) {
  TeguSnapshot *snapshot = reader->snapshot;
  const double *origin = snapshot->origin;
  if (!next(reader, snapshot->origin, sizeof snapshot->origin) ||
      !next(reader, &snapshot->size, sizeof snapshot->size))
    return false;
  if (!isfinite(origin[0]) || !isfinite(origin[1]) || !isfinite(origin[2]) ||
      !isnormal(snapshot->size) || snapshot->size < 0)
    return refuse(snapshot, "its domain has origin (%g, %g, %g) and size %g", origin[0], origin[1],
                  origin[2], snapshot->size);
  snapshot->first_cell = reader->position;
  return true;
}

// ---- The cells ----------------------------------------------------------------------------------

// In single precision, Basilisk counts with floats.
static bool may_be_rounded(double count) {
  return isfinite(count) && count >= 0x1p24 && count <= FLT_MAX && count == (float)count;
}

static bool counts_agree(double stored, int64_t cells) {
  return isfinite(stored) &&
         fabs(stored - (double)cells) <= (may_be_rounded(stored) ? 1e-5 * (double)cells : 0);
}

// The roots' counts tell whether the tree is full, and so whether subtrees can be skipped.
static bool choose_layout(Reader *reader) {
  TeguSnapshot *snapshot = reader->snapshot;
  const int64_t record = tegu_record_bytes(snapshot->header.columns);
  const int64_t room = (snapshot->available - snapshot->first_cell) / record;
  uint32_t flags;
  double first_count = 0;
  if (!next(reader, &flags, sizeof flags) || !next(reader, &first_count, sizeof first_count))
    return false;
  if (roots_of(snapshot) > (double)room)
    return cut_short(snapshot);
  snapshot->stage = flags >> TEGU_STAGE_SHIFT < 3 ? (int)(flags >> TEGU_STAGE_SHIFT) : 0;
  snapshot->depth = snapshot->header.depth;
  if (fits_a_grid(snapshot, snapshot->depth)) {
    const int64_t full = tegu_subtree_cells(snapshot->depth, snapshot->dimensions);
    snapshot->uniform =
        counts_agree(first_count, full) && full * (int64_t)roots_of(snapshot) <= room;
    for (int64_t root = 1; snapshot->uniform && root < (int64_t)roots_of(snapshot); root++) {
      double count = 0;
      reader->position = snapshot->first_cell + root * full * record + (int64_t)sizeof flags;
      snapshot->uniform = next(reader, &count, sizeof count) && counts_agree(count, full);
    }
  }
  return true;
}

static bool inconsistent(const Reader *reader, int64_t at, const char *fault) {
  const TeguSnapshot *snapshot = reader->snapshot;
  return refuse(snapshot, "the cell at byte %lld %s: the file is damaged%s", (long long)at, fault,
                snapshot->header.roots[0] == 0 ? ", or of another dimension" : "");
}

static bool read_subtree(Reader *reader, TeguCell cell, bool wanted);

static bool read_children(Reader *reader, TeguCell cell, bool wanted, double *values) {
  const TeguSnapshot *snapshot = reader->snapshot;
  const int64_t columns = snapshot->header.columns;
  const int children = 1 << snapshot->dimensions;
  for (int child = 0; child < children; child++) {
    if (!read_subtree(reader, tegu_child_cell(cell, child, snapshot->dimensions), wanted))
      return false;
    for (int column = 1; column < columns && !snapshot->uniform && !snapshot->for_tree; column++)
      values[column] = (child ? values[column] : 0.) + values[columns + column] / children;
  }
  return true;
}

// The count is checked by whoever reads the subtree.
static bool skip_children(Reader *reader, int64_t start, double cells) {
  const TeguSnapshot *snapshot = reader->snapshot;
  const int64_t record = tegu_record_bytes(snapshot->header.columns);
  if (!isfinite(cells) || cells < 2 || cells != floor(cells))
    return inconsistent(reader, start, "miscounts the cells below it");
  if (cells * (double)record > (double)(snapshot->available - start))
    return cut_short(snapshot);
  reader->position = start + (int64_t)cells * record;
  return true;
}

static bool read_subtree(Reader *reader, TeguCell cell, bool wanted) {
  const TeguSnapshot *snapshot = reader->snapshot;
  const int64_t columns = snapshot->header.columns, start = reader->position;
  const int64_t record = tegu_record_bytes(columns);
  wanted = wanted && reader->visitor->wants(&cell, reader->visitor->data);
  if (!wanted && snapshot->uniform) {
    reader->position +=
        record * tegu_subtree_cells(snapshot->depth - cell.level, snapshot->dimensions);
    return true;
  }
  uint32_t flags = 0;
  double *values = reader->values + cell.level * columns;
  if (!next(reader, &flags, sizeof flags) || !next(reader, values, record - (int64_t)sizeof flags))
    return false;
  for (int column = 1; column < columns; column++)
    if (!isfinite(values[column]))
      values[column] = TEGU_NODATA;
  if (start == snapshot->first_cell)
    flags ^= (uint32_t)snapshot->stage << TEGU_STAGE_SHIFT;
  const bool leaf = flags == TEGU_LEAF;
  if (!leaf && flags != 0)
    return inconsistent(reader, start, "has unknown flags");
  if (snapshot->uniform && leaf != (cell.level == snapshot->depth))
    return inconsistent(reader, start, "contradicts the depth in the header");
  if (!leaf && cell.level + 1 == TEGU_MAX_LEVELS)
    return inconsistent(reader, start, "is too deep");
  if (!leaf && !wanted && snapshot->for_tree && !may_be_rounded(values[0]))
    return skip_children(reader, start, values[0]);
  if (!leaf && !read_children(reader, cell, wanted, values))
    return false;
  if (!counts_agree(values[0], (reader->position - start) / record))
    return inconsistent(reader, start, "miscounts the cells below it");
  if (cell.level > reader->deepest)
    reader->deepest = cell.level;
  if (leaf && cell.level < reader->shallowest)
    reader->shallowest = cell.level;
  if (wanted && reader->visitor->take)
    reader->visitor->take(&cell, values + 1, leaf, reader->visitor->data);
  return true;
}

static bool read_cells(TeguSnapshot *snapshot, const TeguCellVisitor *visitor, bool notes_extent) {
  Reader reader = {.snapshot = snapshot,
                   .position = snapshot->first_cell,
                   .window = tegu_window(snapshot->file, snapshot->available),
                   .visitor = visitor,
                   .shallowest = TEGU_MAX_LEVELS,
                   .values =
                       tegu_allocate(TEGU_MAX_LEVELS * snapshot->header.columns, sizeof(double))};
  bool good = true;
  for (int64_t root = 0; good && root < (int64_t)roots_of(snapshot); root++)
    good = read_subtree(&reader, tegu_root_cell(snapshot->roots, root), true);
  if (notes_extent) {
    snapshot->end = reader.position;
    snapshot->depth = snapshot->uniform ? snapshot->depth : reader.deepest;
    snapshot->shallowest = snapshot->uniform ? snapshot->depth : reader.shallowest;
  }
  tegu_window_close(&reader.window);
  free(reader.values);
  return good;
}

bool tegu_snapshot_visit(TeguSnapshot *snapshot, const TeguCellVisitor *visitor) {
  return read_cells(snapshot, visitor, false);
}

typedef struct {
  int share, share_count;
  int64_t met;
} Share;

static bool is_in_share(const TeguCell *cell, void *data) {
  Share *share = data;
  return cell->level != SHARED_LEVEL || share->met++ % share->share_count == share->share;
}

bool tegu_snapshot_check(TeguSnapshot *snapshot, int share, int share_count) {
  Reader reader = {.snapshot = snapshot,
                   .window = tegu_window(snapshot->file, snapshot->available)};
  const bool good = next(&reader, &snapshot->header, sizeof snapshot->header) &&
                    check_header(snapshot) && read_names(&reader) && read_domain(&reader) &&
                    choose_layout(&reader);
  tegu_window_close(&reader.window);
  const TeguCellVisitor checker = {is_in_share, NULL, &(Share){share, share_count, 0}};
  return good && read_cells(snapshot, &checker, true) &&
         (fits_a_grid(snapshot, snapshot->depth) || (snapshot->for_tree && fits_a_tree(snapshot)) ||
          refuse(snapshot, "its finest level, %d, is too large for a %s", snapshot->depth,
                 snapshot->for_tree ? "tree" : "uniform grid"));
}

void tegu_snapshot_free(TeguSnapshot *snapshot) {
  for (int field = 0; field < snapshot->field_count; field++)
    free(snapshot->names[field]);
  free(snapshot->names);
}
