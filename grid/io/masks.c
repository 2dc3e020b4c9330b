#include "grid/io/masks.h"

#include "grid/io/leaves.h"
#include "grid/trees.h"

// This is stored in snapshots, for each leaf or parent that is masked.
typedef struct {
  int32_t level, at[3], side, is_leaf;
} MaskedCell;

// Returns how many this rank has. `writer` may be NULL.
static int64_t put_own(TeguWriter *writer) {
  int64_t count = 0;
  for (TeguWalk walk = {0}; tegu_walk_to_own(&walk);) {
    const int side = tegu_place_of_point(walk.point) - TEGU_BEYOND_SIDE;
    if (walk.rising || side < 0 || !tegu_is_own(walk.point))
      continue;
    const TeguCell cell = tegu_cell_of_point(walk.point);
    const MaskedCell masked = {
        cell.level, {cell.at[0], cell.at[1], cell.at[2]}, side, !walk.descend};
    if (writer)
      tegu_put(writer, &masked, sizeof masked);
    count++;
  }
  return count;
}

int64_t tegu_mask_bytes(void) {
  return tegu_mask_sides ? tegu_add_up(put_own(NULL) * (int64_t)sizeof(MaskedCell)).all : 0;
}

void tegu_put_mask(TeguWriter *writer) {
  const TeguSums bytes = tegu_add_up(put_own(NULL) * (int64_t)sizeof(MaskedCell));
  tegu_skip(writer, bytes.before);
  put_own(writer);
  tegu_skip(writer, bytes.after);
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
  if (!tegu_leads_to_own(point) || !(tegu_cells.words[TEGU_STATE][point.cell] & TEGU_IS_ACTIVE))
    return;
  if (was_leaf && !tegu_mesh->is_leaf(point))
    for (int child = 0; child < 1 << tegu_program.dimensions; child++)
      mark_masked(tegu_child_cell(cell, child, tegu_program.dimensions), side, true);
  else if (tegu_is_own(point))
    *tegu_word_address(point, TEGU_MARK) = (side + 1) << TEGU_MASK_SHIFT;
}

void tegu_read_mask(TeguWindow *window, int64_t start, int64_t bytes) {
  unsigned sides = 0;
  MaskedCell cell;
  for (int64_t at = 0; at + (int64_t)sizeof cell <= bytes; at += (int64_t)sizeof cell) {
    tegu_window_read(window, start + at, &cell, sizeof cell);
    if (!is_in_tree(&cell))
      continue;
    mark_masked((TeguCell){cell.level, {cell.at[0], cell.at[1], cell.at[2]}}, cell.side,
                cell.is_leaf);
    sides |= 1U << cell.side;
  }
  if (sides)
    tegu_apply_mask(sides);
}
