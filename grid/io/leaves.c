#include "grid/io/leaves.h"

#include "grid/io/domain.h"
#include "grid/trees.h"

static TeguLeaf leaf_at(Point point) {
  const int index[3] = {point.i, point.j, point.k};
  TeguLeaf leaf = {.point = point, .width = *tegu_program.size / point.n.x};
  for (int axis = 0; axis < 3 && axis < tegu_program.dimensions; axis++)
    leaf.centre[axis] =
        *tegu_program.origin[axis] + (index[axis] - tegu_first_index(axis) + 0.5) * leaf.width;
  return leaf;
}

static void each_cell_of_box(void (*visit)(const TeguLeaf *leaf, void *data), void *data) {
  const TeguLevel *level = tegu_leaves();
  for (int i = level->own.low[0]; i < level->own.high[0]; i++)
    for (int j = level->own.low[1]; j < level->own.high[1]; j++)
      for (int k = level->own.low[2]; k < level->own.high[2]; k++) {
        Point point = level->first;
        point.i += i, point.j += j, point.k += k;
        const TeguLeaf leaf = leaf_at(point);
        visit(&leaf, data);
      }
}

void tegu_each_leaf(void (*visit)(const TeguLeaf *leaf, void *data), void *data) {
  if (!tegu_mesh->is_tree) {
    each_cell_of_box(visit, data);
    return;
  }
  for (TeguWalk walk = {0}; tegu_walk_to_own(&walk);) {
    if (!walk.rising && !walk.descend && tegu_is_own(walk.point) &&
        tegu_place_of_point(walk.point) == TEGU_INSIDE) {
      const TeguLeaf leaf = leaf_at(walk.point);
      visit(&leaf, data);
    }
  }
}

Point tegu_point_of_cell(TeguCell cell) {
  const int *roots = tegu_cells.roots, dimensions = tegu_program.dimensions;
  Point point = {.i = cell.at[0] + tegu_first_index(0),
                 .j = cell.at[1] + tegu_first_index(1),
                 .k = cell.at[2] + tegu_first_index(2),
                 .level = cell.level,
                 .n = {roots[0] << cell.level, dimensions > 1 ? roots[1] << cell.level : 1,
                       dimensions > 2 ? roots[2] << cell.level : 1}};
  point.cell = tegu_find_cell(point.level, point.i, point.j, point.k);
  point.tag = TEGU_TAG(point);
  return point;
}

TeguCell tegu_cell_of_point(Point point) {
  return (TeguCell){point.level,
                    {point.i - tegu_first_index(0), point.j - tegu_first_index(1),
                     point.k - tegu_first_index(2)}};
}

bool tegu_walk_to_own(TeguWalk *walk) {
  if (!tegu_walk_next(walk))
    return false;
  walk->descend =
      !walk->rising && !tegu_mesh->is_leaf(walk->point) && tegu_leads_to_own(walk->point);
  return true;
}

int tegu_place_of_point(Point point) {
  return tegu_cells.words[TEGU_STATE][point.cell] >> TEGU_PLACE_SHIFT;
}
