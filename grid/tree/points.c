// Between a Point and the number of its cell, on the host; and walks over all cells.
#include "grid/tree/tree.h"

static int root_of(const int index[3], int level) {
  int root[3] = {0};
  for (int axis = 0; axis < tegu_program.dimensions; axis++) {
    root[axis] = index[axis] >> level;
    if (root[axis] < -2 || root[axis] >= tegu_cells.roots[axis] + 2)
      return 0;
  }
  return tegu_native->root_cell(tegu_host_tree(TEGU_READ), root);
}

int tegu_find_cell(int level, int i, int j, int k) {
  if (!*tegu_program.grid)
    tegu_fatal("a cell is used while there is no grid: call init_grid() or run() first");
  tegu_host_tree(TEGU_READ);
  if (level < 0 || level >= TEGU_TREE_LEVELS)
    return 0;
  int index[3] = {i, j, k};
  for (int axis = 0; axis < 3; axis++) {
    const int64_t count = (int64_t)tegu_cells.roots[axis] << level;
    index[axis] -= tegu_first_index(axis);
    if (tegu_program.period[axis])
      index[axis] = (int)((index[axis] % count + count) % count);
  }
  int cell = root_of(index, level);
  while (level-- > 0 && tegu_cells.children[cell]) {
    int child = 0;
    for (int axis = 0; axis < 3; axis++)
      child = 2 * child + (index[axis] >> level & 1);
    child >>= 3 - tegu_program.dimensions;
    cell = tegu_cells.children[cell] + child;
  }
  return level < 0 ? cell : 0;
}

int tegu_find_cell_on_cpu(int level, int i, int j, int k) {
  return tegu_find_cell(level, i, j, k);
}

int tegu_cell_at(Point point) {
  return point.tag == TEGU_TAG(point) ? point.cell
                                      : tegu_find_cell(point.level, point.i, point.j, point.k);
}

Point tegu_point_from_indices(const int index[3], int level) {
  const int *roots = tegu_cells.roots, dimensions = tegu_program.dimensions;
  return (Point){index[0] + tegu_first_index(0), index[1] + tegu_first_index(1),
                 index[2] + tegu_first_index(2), level,
                 .n = {roots[0] << level, roots[1] << (dimensions > 1 ? level : 0),
                       roots[2] << (dimensions > 2 ? level : 0)}};
}

Point tegu_point_at(int cell) {
  const int dimensions = tegu_program.dimensions;
  const int *home = &tegu_cells.homes[4 * (int64_t)(cell >> dimensions)];
  int index[3] = {0};
  for (int axis = 0; axis < dimensions && axis < 3; axis++)
    index[axis] = 2 * home[axis] + (cell >> (dimensions - 1 - axis) & 1);
  Point point = tegu_point_from_indices(index, home[3]);
  point.cell = cell;
  point.tag = TEGU_TAG(point);
  return point;
}

int *tegu_word_address(Point point, int word) {
  const int cell = tegu_cell_at(point);
  tegu_cells.words[word] = tegu_array_host(tegu_tree.tables[TEGU_TABLE_WORDS + word], TEGU_WRITE);
  return &tegu_cells.words[word][cell];
}

int tegu_word_from_device(Point point, int word) {
  const int cell = tegu_cell_at(point);
  return ((const int *)tegu_array_host(tegu_tree.tables[TEGU_TABLE_WORDS + word], TEGU_READ))[cell];
}

Point tegu_point_without_cell(const int index[3], int level) {
  Point point = tegu_point_from_indices(index, level);
  point.tag = ~TEGU_TAG(point);
  return point;
}

void tegu_position_in_roots(coord position, double scaled[3]) {
  const double along[3] = {position.x, position.y, position.z};
  for (int axis = 0; axis < 3; axis++)
    scaled[axis] =
        (along[axis] - *tegu_program.origin[axis]) / *tegu_program.size * tegu_cells.roots[0];
}

Point tegu_tree_locate(double x, double y, double z) {
  double scaled[3];
  tegu_position_in_roots((coord){x, y, z}, scaled);
  const int cell = tegu_native->leaf_at(tegu_host_tree(TEGU_READ), scaled);
  return cell ? tegu_point_at(cell) : (Point){.level = -1, .n = {1, 1, 1}};
}

// ---- Walks --------------------------------------------------------------------------------------

// The rows of cells outside the box that a walk starts from.
static int margin_of(const TeguWalk *walk, int axis) {
  return walk->ghosts && axis < tegu_program.dimensions && !tegu_program.period[axis];
}

// The root after this one, x outermost, or 0.
static int next_root(const TeguWalk *walk) {
  int index[3] = {walk->point.i, walk->point.j, walk->point.k};
  for (int axis = 0; axis < 3; axis++)
    index[axis] -= tegu_first_index(axis);
  for (int axis = 2; axis >= 0; axis--) {
    if (++index[axis] < tegu_cells.roots[axis] + margin_of(walk, axis))
      return root_of(index, 0);
    index[axis] = -margin_of(walk, axis);
  }
  return 0;
}

// By indices, since the statement may have removed the cell along with its siblings.
static int parent_of(Point point) {
  const int cell = tegu_cell_at(point);
  if (cell >= tegu_block_cells())
    return tegu_cells.parents[cell / tegu_block_cells()];
  return tegu_find_cell(point.level - 1, (point.i + tegu_first_index(0)) >> 1,
                        (point.j + tegu_first_index(1)) >> 1, (point.k + tegu_first_index(2)) >> 1);
}

static int next_cell(TeguWalk *walk) {
  const int cell = tegu_cell_at(walk->point), last = tegu_block_cells() - 1;
  if (!walk->rising && walk->descend && tegu_cells.children[cell])
    return tegu_cells.children[cell];
  if (!walk->rising && cell > last) {
    walk->rising = true;
    return cell;
  }
  walk->rising = walk->point.level > 0 && (cell <= last || (cell & last) == last);
  return walk->rising ? parent_of(walk->point) : walk->point.level > 0 ? cell + 1 : next_root(walk);
}

bool tegu_tree_walk(TeguWalk *walk) {
  tegu_host_tree(TEGU_READ);
  const int corner[3] = {-margin_of(walk, 0), -margin_of(walk, 1), -margin_of(walk, 2)};
  const int cell = walk->started ? next_cell(walk) : root_of(corner, 0);
  if (!cell)
    return false;
  walk->started = true;
  walk->descend = false;
  walk->point = tegu_point_at(cell);
  return true;
}
