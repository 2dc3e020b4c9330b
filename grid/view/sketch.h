// A layer that keeps the points, lines and polygons that it is given.
#ifndef TEGU_GRID_VIEW_SKETCH_H
#define TEGU_GRID_VIEW_SKETCH_H

#include "grid/view/scene.h"

// With the transformation and the widths of `look`, and no ramp.
TeguLayer *tegu_sketch_new(const TeguLayer *look);
// Takes what a pen does, except that a polygon need not be flat.
void tegu_sketch_add(TeguLayer *layer, const TeguVertex *vertices, int count);

#endif
