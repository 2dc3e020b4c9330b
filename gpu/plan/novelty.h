// A run on a small level can take less time than compiling its kernels. So cuts there favour
// kernels that the program has used already, and short ones, which compile side by side.
// On any level, loops that come in ever new orders must not get new kernels for ever.
#ifndef TEGU_GPU_PLAN_NOVELTY_H
#define TEGU_GPU_PLAN_NOVELTY_H

#include "gpu/plan/plan.h"
#include "gpu/plan/tile.h"

// The microseconds of each launch that it is worth not to compile this tile, which has its shape.
double tegu_novelty_cost(const TeguTile *tile, TeguScale scale);
void tegu_note_kernel(const TeguTile *tile, TeguScale scale);

// False for a new kernel of several loops, once its first loop has started its share of kernels.
bool tegu_may_compile_tile(const TeguTile *tile, TeguScale scale);
// False for a new set of bodies, once the program has its share of lists. Otherwise it is noted.
bool tegu_claim_list_kernel(const TeguStep *list);

#endif
