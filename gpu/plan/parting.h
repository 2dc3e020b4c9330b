// A tiled kernel that is launched in two parts: first the tiles whose values are about to be copied
// out, and then the box of tiles inside them, which can run while the copies are on their way.
#ifndef TEGU_GPU_PLAN_PARTING_H
#define TEGU_GPU_PLAN_PARTING_H

#include "gpu/plan/plan.h"
#include "gpu/plan/tile.h"

// Only guarded loops share their level with other processes, so only they pay for the choice.
bool tegu_can_part(const TeguTile *tile);

// Whether a step only sets ghosts, and leaves its buffers where they are.
bool tegu_fills_in_place(const TeguStep *step);

// A box of tiles that may run after the `later` ops, which are such fills, or copies that read
// their box of their second slot. `ops` are the tile's. The box is empty if it is not worth a
// launch.
TeguBox tegu_tiles_that_can_wait(const TeguTile *tile, const TeguOp *ops, const TeguOp *later,
                                 int later_count);

#endif
