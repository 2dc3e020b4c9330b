// Making and freeing the grid, and finding cells in it.
#include "grid/ranks.h"
#include "grid/uniform/conditions.h"
#include "grid/uniform/storage.h"
#include "grid/values.h"

#include <math.h>

TeguLevel tegu_levels[TEGU_MAX_LEVELS];
Point tegu_finest;
TeguBox tegu_owned;

// Indices are ints, and finer levels double them.
static const double MOST_CELLS_PER_SIDE = 1 << 29;
static const double MOST_CELLS = 1LL << 40;

static int depth_for(int cells_per_root) {
  int depth = 0;
  while ((1LL << depth) < cells_per_root)
    depth++;
  return depth;
}

static void check_size(const double cells[3]) {
  if (fmax(cells[0], fmax(cells[1], cells[2])) > MOST_CELLS_PER_SIDE ||
      cells[0] * cells[1] * cells[2] > MOST_CELLS)
    tegu_fatal("a grid of %.0f x %.0f x %.0f cells is too large: the limits are 2^29 cells along a "
               "side and 2^40 in all. init_grid() and N take a number of cells, not a level",
               cells[0], cells[1], cells[2]);
}

// Sets the cells of each level in the whole domain, and returns the finest level.
static int size_levels(int n) {
  const TeguProgram *program = &tegu_program;
  int root_cells = 1, depth = 0;
  if (program->uniform_level >= 0)
    n = program->roots[0] * (1 << program->uniform_level);
  if (n < 1)
    tegu_fatal("the grid needs at least one cell along a side, but init_grid() or N gives %d", n);
  if (program->multigrid)
    depth = depth_for(n / program->roots[0]);
  else
    root_cells = n / program->roots[0] > 1 ? n / program->roots[0] : 1;

  double finest[3] = {1, 1, 1};
  for (int axis = 0; axis < program->dimensions; axis++)
    finest[axis] = ldexp((double)root_cells * program->roots[axis], depth);
  check_size(finest);
  for (int level = 0; level <= depth; level++)
    for (int axis = 0; axis < 3; axis++)
      tegu_levels[level].cells[axis] =
          axis < program->dimensions ? (int)finest[axis] >> (depth - level) : 1;
  return depth;
}

static void lay_out(int level, TeguBox box) {
  TeguLevel *entry = &tegu_levels[level];
  const TeguLayout *layout = entry->layout = tegu_layout(tegu_program.dimensions, box);
  entry->first = (Point){.i = tegu_first_index(0),
                         .j = tegu_first_index(1),
                         .k = tegu_first_index(2),
                         .level = level,
                         .n = {entry->cells[0], entry->cells[1], entry->cells[2]}};
  tegu_conditions_lay_out(level);
  TeguIndexing *indexing = &tegu_indexing[level + 1];
  indexing->start = layout->origin;
  for (int axis = 0; axis < 3; axis++) {
    indexing->stride[axis] = layout->stride[axis];
    indexing->start -= tegu_first_index(axis) * layout->stride[axis];
  }
}

bool tegu_levels_make(int n) {
  if (!tegu_program.multigrid && *tegu_program.grid && n == tegu_levels[0].cells[0])
    return false; // a Cartesian grid of the same size keeps its values
  tegu_free_grid();
  int depth = size_levels(n);
  tegu_grid = (Grid){.n = 1, .tn = 1, .depth = depth, .maxdepth = depth};
  TeguBox boxes[TEGU_MAX_LEVELS];
  tegu_ranks_split(depth, boxes);
  for (int level = 0; level <= depth; level++)
    lay_out(level, boxes[level]);
  for (int axis = 0; axis < 3; axis++) {
    tegu_grid.n *= tegu_levels[depth].own.high[axis] - tegu_levels[depth].own.low[axis];
    tegu_grid.tn *= tegu_levels[depth].cells[axis];
  }
  tegu_finest = tegu_levels[depth].first;
  tegu_owned = tegu_levels[depth].own;
  tegu_storage_fit_rows(tegu_levels[depth].cells[tegu_program.dimensions - 1]);
  *tegu_program.n = tegu_levels[depth].cells[0];
  return true;
}

void tegu_levels_release(void) {
  tegu_storage_release_all();
  tegu_tree_cells_release();
}

// ---- Walks over all levels ----------------------------------------------------------------------

static void move_to(Point *point, int level, const int cell[3]) {
  *point = tegu_levels[level].first;
  point->i += cell[0], point->j += cell[1], point->k += cell[2];
}

// Steps to the next child of the same parent, or to the next root.
static bool next_sibling(int cell[3], int level) {
  for (int axis = 2; axis >= 0; axis--) {
    int first = level > 0 ? cell[axis] & ~1 : 0;
    int end = level > 0 && axis < tegu_program.dimensions ? first + 2 : tegu_levels[0].cells[axis];
    if (++cell[axis] < end)
      return true;
    cell[axis] = first;
  }
  return false;
}

static bool step_walk(TeguWalk *walk) {
  int level = walk->point.level;
  int cell[3] = {walk->point.i - tegu_first_index(0), walk->point.j - tegu_first_index(1),
                 walk->point.k - tegu_first_index(2)};
  if (!walk->rising && walk->descend && level < tegu_grid.depth) {
    level++;
    for (int axis = 0; axis < 3; axis++)
      cell[axis] *= 2;
  } else if (!walk->rising)
    walk->rising = true;
  else if (next_sibling(cell, level))
    walk->rising = false;
  else if (level-- == 0)
    return false;
  else
    for (int axis = 0; axis < 3; axis++)
      cell[axis] /= 2;
  move_to(&walk->point, level, cell);
  return true;
}

static bool is_mine(Point point) {
  const TeguBox *mine = &tegu_levels[point.level].own;
  const int indices[3] = {point.i, point.j, point.k};
  for (int axis = 0; axis < 3; axis++) {
    int cell = indices[axis] - tegu_first_index(axis);
    if (cell < mine->low[axis] || cell >= mine->high[axis])
      return false;
  }
  return true;
}

bool tegu_levels_walk(TeguWalk *walk) {
  do {
    if (!walk->started) {
      walk->started = true;
      walk->point = tegu_levels[0].first;
    } else if (!step_walk(walk))
      return false;
    walk->descend = false;
  } while (!is_mine(walk->point));
  return true;
}
