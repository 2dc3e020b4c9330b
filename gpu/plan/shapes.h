// Chooses among the shapes that a tiled kernel can have.
#ifndef TEGU_GPU_PLAN_SHAPES_H
#define TEGU_GPU_PLAN_SHAPES_H

#include "gpu/plan/tile.h"

// Sets the shape and planes of an analysed tile, and returns its microseconds on a typical level
// of this scale: HUGE_VAL if no shape can hold it. If marching would be quicker, the tile becomes
// hollow, and `marching` a copy of it in a shape that marches.
double tegu_choose_shapes(TeguTile *tile, TeguTile *marching, TeguScale scale);

#endif
