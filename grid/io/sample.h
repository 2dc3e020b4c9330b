// Values and colours of a field at the points of a plane, computed where the field lives.
#ifndef TEGU_GRID_IO_SAMPLE_H
#define TEGU_GRID_IO_SAMPLE_H

#include "grid/io/io.h"

// A rectangle cut into count[0] by count[1] equal parts, whose centres are the points.
typedef struct {
  double low[2], high[2];
  int count[2];
  double z;
  bool linear;
} TeguPlane;

// Truncates the counts. Fatal, in the name of `what`, if there would be no points or too many.
TeguPlane tegu_plane(const char *what, const coord box[2], double columns, double rows,
                     bool linear);

static inline double tegu_plane_position(const TeguPlane *plane, int axis, int index) {
  return plane->low[axis] +
         (plane->high[axis] - plane->low[axis]) / plane->count[axis] * (index + 0.5);
}

// Both return reals on the heap, with point (i, j) at i*count[1] + j, complete on rank 0 only.
// Outside the domain, a value is `nodata` and a colour is black. A colour is 0xRRGGBB.
void *tegu_sample_values(const TeguPlane *plane, scalar s);
// For uniform grids.
void *tegu_sample_colours(const TeguPlane *plane, scalar s, scalar mask,
                          const TeguPalette *palette);

#endif
