// The signed distance to a set of segments or triangles, through a hierarchy of bounding boxes.
#ifndef TEGU_GRID_SURFACE_NEAREST_H
#define TEGU_GRID_SURFACE_NEAREST_H

#include "grid/handles.h"

#include <stdbool.h>

typedef struct TeguSurface TeguSurface;

// `corners` ends with one whose x is `nodata`. Copies the elements, of `size` corners each, without
// the degenerate ones. Segments lose their z. NULL if none is left, or if the last one is
// incomplete.
TeguSurface *tegu_surface_new(const coord *corners, int size);
void tegu_surface_free(TeguSurface *surface);

typedef struct {
  bool found;      // within the reach; the rest is only set then
  bool sided;      // false at the rim of a hole or of an open surface, where the sign is a guess
  double distance; // positive behind the normals
} TeguNearest;

// Several threads may ask at once.
TeguNearest tegu_surface_nearest(const TeguSurface *surface, coord from, double reach);

#endif
