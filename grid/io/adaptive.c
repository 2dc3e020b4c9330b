#include "grid/io/adaptive.h"

#include "grid/io/domain.h"
#include "grid/io/leaves.h"
#include "grid/staleness.h"
#include "grid/trees.h"
#include "grid/values.h"

#include <stdlib.h>

// A walk over the cells that a snapshot holds: the leaves, masked or not, and their ancestors.
static bool next_active(TeguWalk *walk) {
  if (!tegu_walk_next(walk))
    return false;
  walk->descend = !walk->rising && !tegu_mesh->is_leaf(walk->point);
  return true;
}

// ---- Writing ------------------------------------------------------------------------------------

// The number of cells in each cell's subtree, parents first. On the heap.
static int32_t *count_subtrees(void) {
  int32_t *sizes = NULL, count = 0, room = 0, first_of[TEGU_TREE_LEVELS] = {0};
  for (TeguWalk walk = {0}; next_active(&walk);) {
    if (count == room)
      sizes = tegu_reallocate(sizes, (size_t)(room = 2 * room + 1024), sizeof *sizes);
    int32_t *first = &first_of[walk.point.level];
    if (!walk.rising)
      *first = count++;
    sizes[*first] = count - *first;
  }
  return sizes;
}

void tegu_put_tree(TeguWriter *writer, const scalar *fields, int count, uint32_t first_flags) {
  int32_t *sizes = count_subtrees();
  const int32_t *size = sizes;
  for (TeguWalk walk = {0}; !writer->file->error[0] && next_active(&walk);) {
    if (walk.rising)
      continue;
    const uint32_t flags = (walk.descend ? 0 : TEGU_LEAF) | (size == sizes ? first_flags : 0);
    tegu_put(writer, &flags, sizeof flags);
    tegu_put(writer, &(double){*size++}, sizeof(double));
    for (int field = 0; field < count; field++)
      tegu_put(writer, &(double){tegu_mesh->read(fields[field], walk.point)}, sizeof(double));
  }
  free(sizes);
}

// ---- Reading ------------------------------------------------------------------------------------

typedef struct {
  int root_level; // the level of the tree that the snapshot's roots are on
  const scalar *fields;
  int field_count;
} Loading;

// As in Basilisk, the boxes of a cube that was split over 2^d, 4^d or more ranks go under one root,
// so that a level means what it does in a run without ranks.
static int choose_root_level(const TeguSnapshot *snapshot) {
  const int side = snapshot->roots[0], level = __builtin_ctz((unsigned)side);
  for (int axis = 0; axis < snapshot->dimensions; axis++)
    if (snapshot->roots[axis] != 1 << level || tegu_program.roots[axis] != 1)
      return 0;
  return level;
}

// Parents come first, and a first child is the sign that its parent is no leaf.
static bool make_cell(const TeguCell *cell, void *data) {
  const Loading *loading = data;
  if (cell->level == 0 || (cell->at[0] | cell->at[1] | cell->at[2]) & 1)
    return true;
  const Point parent = tegu_point_of_cell((TeguCell){
      loading->root_level + cell->level - 1, {cell->at[0] / 2, cell->at[1] / 2, cell->at[2] / 2}});
  if (tegu_mesh->is_leaf(parent))
    tegu_split_cell(parent, NULL, 0);
  return true;
}

bool tegu_grow_tree(TeguSnapshot *snapshot) {
  Loading loading = {.root_level = choose_root_level(snapshot)};
  for (int axis = 0; axis < snapshot->dimensions; axis++)
    tegu_program.roots[axis] = snapshot->roots[axis] >> loading.root_level;
  tegu_free_grid();
  tegu_init_grid(snapshot->roots[0] << snapshot->shallowest);
  const bool good = snapshot->uniform ||
                    tegu_snapshot_visit(snapshot, &(TeguCellVisitor){make_cell, NULL, &loading});
  tegu_settle_tree();
  return good;
}

static bool wants_all(const TeguCell *cell, void *data) {
  (void)cell, (void)data;
  return true;
}

// A leaf of the snapshot has children if its neighbours would else be two levels finer: where it
// was masked, or across a periodic side that the snapshot's program lacked.
static void store(const Loading *loading, TeguCell cell, const double *values, bool leaf) {
  const Point point = tegu_point_of_cell(cell);
  for (int field = 0; field < loading->field_count; field++)
    if (loading->fields[field].i >= 0)
      tegu_set_real(tegu_mesh->address(loading->fields[field], point), 0, values[field]);
  const int children = leaf && !tegu_mesh->is_leaf(point) ? 1 << tegu_program.dimensions : 0;
  for (int child = 0; child < children; child++)
    store(loading, tegu_child_cell(cell, child, tegu_program.dimensions), values, true);
}

static void take_cell(const TeguCell *cell, const double *values, bool leaf, void *data) {
  const Loading *loading = data;
  TeguCell shifted = *cell;
  shifted.level += loading->root_level;
  store(loading, shifted, values, leaf);
}

bool tegu_load_tree(TeguSnapshot *snapshot, const scalar *fields) {
  Loading loading = {__builtin_ctz((unsigned)(snapshot->roots[0] / tegu_program.roots[0])), fields,
                     snapshot->field_count};
  const bool good =
      tegu_snapshot_visit(snapshot, &(TeguCellVisitor){wants_all, take_cell, &loading});
  for (int field = 0; field < snapshot->field_count; field++)
    if (fields[field].i >= 0)
      tegu_field_changed(fields[field]);
  return good;
}

// ---- Masks --------------------------------------------------------------------------------------

// This is stored in snapshots, for each leaf or parent that is masked.
typedef struct {
  int32_t level, at[3], side, is_leaf;
} MaskedCell;

void tegu_save_mask(TeguRecords *records) {
  MaskedCell *cells = NULL;
  size_t count = 0, room = 0;
  for (TeguWalk walk = {0}; tegu_mask_sides && next_active(&walk);) {
    const Point point = walk.point;
    const int side = tegu_place_of_point(point) - TEGU_BEYOND_SIDE;
    if (walk.rising || side < 0)
      continue;
    if (count == room)
      cells = tegu_reallocate(cells, room = 2 * room + 64, sizeof *cells);
    cells[count++] = (MaskedCell){point.level,
                                  {point.i - tegu_first_index(0), point.j - tegu_first_index(1),
                                   point.k - tegu_first_index(2)},
                                  side,
                                  !walk.descend};
  }
  if (count > 0)
    tegu_records_put(records, TEGU_RECORD_MASK, "cells", cells, count * sizeof *cells);
  free(cells);
}

static bool is_in_tree(const MaskedCell *cell) {
  if (cell->level < 0 || cell->level > tegu_grid.depth || cell->side < 0 ||
      cell->side >= *tegu_program.nboundary)
    return false;
  for (int axis = 0; axis < 3; axis++)
    if (cell->at[axis] < 0 || cell->at[axis] >> cell->level >= tegu_cells.roots[axis])
      return false;
  return true;
}

// A masked leaf may lie next to much finer cells, and has then been split on the way here. With
// only its leaves marked, it merges again.
static void mark_masked(TeguCell cell, int side, bool was_leaf) {
  const Point point = tegu_point_of_cell(cell);
  if (!(tegu_cells.words[TEGU_STATE][point.cell] & TEGU_IS_ACTIVE))
    return;
  if (!was_leaf || tegu_mesh->is_leaf(point))
    *tegu_word_address(point, TEGU_MARK) = (side + 1) << TEGU_MASK_SHIFT;
  else
    for (int child = 0; child < 1 << tegu_program.dimensions; child++)
      mark_masked(tegu_child_cell(cell, child, tegu_program.dimensions), side, true);
}

void tegu_load_mask(const TeguRecords *records) {
  const TeguRecord *record = tegu_record(records, TEGU_RECORD_MASK, "cells");
  unsigned sides = 0;
  for (size_t at = 0; record && at < record->size / sizeof(MaskedCell); at++) {
    const MaskedCell *cell = (const MaskedCell *)record->bytes + at;
    if (!is_in_tree(cell))
      continue;
    mark_masked((TeguCell){cell->level, {cell->at[0], cell->at[1], cell->at[2]}}, cell->side,
                cell->is_leaf);
    sides |= 1U << cell->side;
  }
  if (sides)
    tegu_apply_mask(sides);
}
