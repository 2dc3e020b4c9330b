// A run on a small level can take less time than compiling its kernels. So cuts there favour
// kernels that the program has used already, and short ones, which compile side by side.
#ifndef TEGU_GPU_PLAN_NOVELTY_H
#define TEGU_GPU_PLAN_NOVELTY_H

#include "gpu/plan/tile.h"

// The microseconds of each launch that it is worth not to compile this tile, which has its shape.
double tegu_novelty_cost(const TeguTile *tile, TeguScale scale);
void tegu_note_kernel(const TeguTile *tile, TeguScale scale);

#endif
