// The grid and some of its fields, seen as the full tree that snapshots hold.
#ifndef TEGU_GRID_IO_HIERARCHY_H
#define TEGU_GRID_IO_HIERARCHY_H

#include "grid/io/domain.h"
#include "grid/io/format.h"

typedef struct {
  int roots[3], depth;
  int first_level; // the tree's level that is the grid's level 0: the last, on a Cartesian grid
  int field_count;
  TeguValues *values;             // by level of the tree, then by field; NULL reals where none
  TeguBox boxes[TEGU_MAX_LEVELS]; // this rank's cells
  bool whole[TEGU_MAX_LEVELS];    // whether every rank has all of the level
} TeguHierarchy;

// Of an adaptive tree it gives only the roots and the depth.
// A negative handle has no values. Release `values` with free().
TeguHierarchy tegu_hierarchy(const scalar *fields, int count, TeguIntent intent);

static inline const TeguValues *tegu_hierarchy_level(const TeguHierarchy *tree, int level) {
  return tree->values + (size_t)level * tree->field_count;
}

// The fields of a list that snapshots hold, after the metric if there is one. On the heap.
scalar *tegu_snapshot_fields(const char *what, const scalar *list, int *count);

#endif
