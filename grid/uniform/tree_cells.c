// The flags that a tree keeps with each cell, for programs that mark cells themselves.
#include "grid/ranks.h"
#include "grid/uniform/storage.h"

#include <stdlib.h>

enum { MARGIN = 2 }; // as far as a stencil reaches

static TeguTreeCell *levels[TEGU_MAX_LEVELS];

static int margin_along(int axis) {
  return axis < tegu_program.dimensions ? MARGIN : 0;
}

static int width_along(const TeguLevel *level, int axis) {
  return level->own.high[axis] - level->own.low[axis] + 2 * margin_along(axis);
}

// `cell` counts from the first of the domain. As on a tree, a side's number is in a ghost's pid.
static TeguTreeCell first_state(int level, const int cell[3]) {
  bool is_leaf = level == tegu_grid.depth;
  TeguTreeCell state = {TEGU_CELL_ACTIVE | (is_leaf ? TEGU_CELL_LEAF : 0), !is_leaf, tegu_rank};
  for (int axis = 0; axis < tegu_program.dimensions; axis++) {
    int cells = tegu_levels[level].cells[axis];
    bool periodic = tegu_program.period[axis];
    if (!periodic && (cell[axis] < 0 || cell[axis] >= cells))
      return (TeguTreeCell){.pid = -1 - (2 * axis + (cell[axis] < 0))};
    state.neighbors *= 1 + (periodic || cell[axis] > 0) + (periodic || cell[axis] < cells - 1);
  }
  return state;
}

static TeguTreeCell *make_level(int number) {
  static bool told;
  if (!told && tegu_rank == 0)
    tegu_notice("cell.flags lives on the host, so code that adapts the grid by itself is slow, and "
                "changes nothing: the run is quicker without it");
  told = true;
  const TeguLevel *level = &tegu_levels[number];
  size_t count = 1;
  for (int axis = 0; axis < 3; axis++)
    count *= (size_t)width_along(level, axis);
  TeguTreeCell *cells = tegu_allocate(count, sizeof *cells);
  for (size_t at = 0; at < count; at++) {
    int cell[3];
    size_t rest = at;
    for (int axis = 2; axis >= 0; rest /= (size_t)width_along(level, axis--))
      cell[axis] = (int)(rest % (size_t)width_along(level, axis)) + level->own.low[axis] -
                   margin_along(axis);
    cells[at] = first_state(number, cell);
  }
  return cells;
}

TeguTreeCell *tegu_tree_cell(Point point) {
  static TeguTreeCell nowhere;
  nowhere = (TeguTreeCell){.pid = -1};
  if (!*tegu_program.grid || point.level < 0 || point.level > tegu_grid.depth)
    return &nowhere;
  const TeguLevel *level = &tegu_levels[point.level];
  const int indices[3] = {point.i, point.j, point.k};
  size_t at = 0;
  for (int axis = 0; axis < 3; axis++) {
    int place = indices[axis] - tegu_first_index(axis) - level->own.low[axis] + margin_along(axis);
    if (place < 0 || place >= width_along(level, axis))
      return &nowhere;
    at = at * (size_t)width_along(level, axis) + (size_t)place;
  }
  if (!levels[point.level])
    levels[point.level] = make_level(point.level);
  return &levels[point.level][at];
}

void tegu_tree_cells_release(void) {
  for (int level = 0; level < TEGU_MAX_LEVELS; level++) {
    free(levels[level]);
    levels[level] = NULL;
  }
}
