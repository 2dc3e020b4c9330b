// The cost model: which shape suits a tiled kernel, and how long it would take.
#ifndef TEGU_GPU_PLAN_COST_H
#define TEGU_GPU_PLAN_COST_H

#include "gpu/plan/tile.h"

// Sets the shape and planes of an analysed tile, and returns its microseconds on a typical level
// of this scale: HUGE_VAL if no shape can hold it.
double tegu_choose_shape(TeguTile *tile, TeguScale scale);
// The same for an op in a plain kernel.
double tegu_plain_cost(const TeguTraits *traits, TeguScale scale);

#endif
