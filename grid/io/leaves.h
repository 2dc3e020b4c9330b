// The leaves of the mesh, of either kind, as outputs see them.
#ifndef TEGU_GRID_IO_LEAVES_H
#define TEGU_GRID_IO_LEAVES_H

#include "grid/io/format.h"
#include "grid/mesh.h"

typedef struct {
  Point point;
  double centre[3]; // 0 in a direction that the grid lacks
  double width;
} TeguLeaf;

// Visits this rank's leaves in the order of foreach(), which leaves out masked ones.
void tegu_each_leaf(void (*visit)(const TeguLeaf *leaf, void *data), void *data);

// These are for trees. The Point is quick to read through until the mesh changes.
Point tegu_point_of_cell(TeguCell cell);
TeguCell tegu_cell_of_point(Point point);
// A walk that meets this rank's leaves, masked or not, their ancestors, and some cells beside them.
bool tegu_walk_to_own(TeguWalk *walk);
// TEGU_INSIDE, or beyond a side for a ghost or a masked cell: see grid/tree_sets.h.
int tegu_place_of_point(Point point);

#endif
