// From a layer's coordinates to the samples of a picture.
#ifndef TEGU_GRID_VIEW_LENS_H
#define TEGU_GRID_VIEW_LENS_H

#include "grid/view/raster.h"
#include "grid/view/scene.h"

// The samples that an item may touch, from `low` to `high` along x and y. False if there are none.
bool tegu_item_reach(const TeguScene *scene, const TeguLayer *layer, size_t item, int low[2],
                     int high[2]);
void tegu_paint_item(const TeguScene *scene, const TeguLayer *layer, size_t item,
                     TeguCanvasTile *tile);

#endif
