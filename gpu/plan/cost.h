// The cost model: which shape suits a tiled kernel, and how long it would take.
#ifndef TEGU_GPU_PLAN_COST_H
#define TEGU_GPU_PLAN_COST_H

#include "gpu/plan/tile.h"

// Sets the shape and planes of an analysed tile, and returns its microseconds on a typical level
// of this scale: HUGE_VAL if no shape can hold it. If marching would be quicker, the tile becomes
// hollow, and `marching` a copy of it in a shape that marches.
double tegu_choose_shapes(TeguTile *tile, TeguTile *marching, TeguScale scale);
// The same for an op in a plain kernel.
double tegu_plain_cost(const TeguTraits *traits, TeguScale scale);

// How many of the `rows` along axis 0 each marching block should take, if `across` lie side by
// side.
int tegu_segment_rows(const TeguTile *marching, int rows, int across);

#endif
