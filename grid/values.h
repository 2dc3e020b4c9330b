// How host code reaches the values of fields.
#ifndef TEGU_GRID_VALUES_H
#define TEGU_GRID_VALUES_H

#include "grid/handles.h"

// include/core/access.h defines, for the program's precision and dimension:
//   real  tegu_get (Point point, scalar s, int i, int j, int k, int layer)   when only read
//   real *tegu_at  (Point point, scalar s, int i, int j, int k, int layer)   assigned, or after &
//   tegu_located_get and tegu_located_at (file, line, ...)       the same, checked, after locate()
//   Point tegu_shifted (Point point, int i, int j, int k)        neighbor() and neighborp()
//   Point tegu_child_point (Point point, int i, int j, int k)    counted from the lowest child
//   Point tegu_parent_point (Point point, int i, int j, int k)   counted from the parent
//   bool  tegu_allocated (Point point, int i, int j, int k)      allocated()
// Offsets in missing directions are 0. `fine(s,1,0)` is
// `tegu_get(tegu_child_point(point, 0, 0, 0), s, 1, 0, 0, 0)`, `val(s,i,j,k)` is s[i,j,k], and
// `u.z[]` in 2D is 0.
//
// Wherever a `Point point` comes into scope or moves (a loop, a parameter, a declaration,
// foreach_child, foreach_neighbor), the translator expands the Basilisk macro POINT_VARIABLES() of
// common.h. It needs ints ig, jg, kg: 0, or -1 across a face and at a vertex, or as in a condition.
//
//   foreach_child() S      S at tegu_child_point(centre, a, b, c), a outermost, each from 0 to 1
//   foreach_neighbor(w) S  likewise over tegu_shifted(centre, a, b, c), a outermost, each from -w
//                          to w; w defaults to GHOSTS, and `break` leaves all directions
//   foreach_layer() S      in a grid loop or a Point function:
//                            for (point.l = 0; point.l < nl; point.l++) S  point.l = 0;
//                          elsewhere the same with the global _layer. foreach_block() is the same
//                          loop, and foreach_blockf(s) stops at s.block. Without LAYERS: S, once.

// Element `start + i*stride[0] + j*stride[1] + k*stride[2]` holds the cell of a Point.
typedef struct {
  int64_t start, stride[3];
} TeguIndexing;

// On CPU grids, a row of one layer of one level starts at `values[element & mask]`. A constant is a
// single row with a mask of 0: so it needs no branch, and a loop along a row needs no mask.
typedef struct {
  void *values;
  int64_t mask;
} TeguView;

// Both indices are one higher than a field's number and a level, so that -1 reads as zero.
extern TeguView tegu_views[TEGU_MAX_HANDLES + 1][TEGU_MAX_LEVELS + 1];
extern TeguIndexing tegu_indexing[TEGU_MAX_LEVELS + 1];

// Ends the run, at that line, unless the field has such a cell to read or to write.
void tegu_require_cell(const char *file, int line, scalar s, Point point, bool written);

// A real of any mesh, fetched from the device if need be. `s` is the handle of the layer.
double tegu_host_read(scalar s, Point point);
void *tegu_host_address(scalar s, Point point);

#endif
