// A tiled kernel that is launched in two parts: first the tiles whose values are about to be copied
// out, and then the box of tiles inside them, which can run while the copies are on their way.
#ifndef TEGU_GPU_PLAN_PARTING_H
#define TEGU_GPU_PLAN_PARTING_H

#include "gpu/plan/tile.h"

// Only guarded loops share their level with other processes, so only they pay for the choice.
bool tegu_can_part(const TeguTile *tile);

// A box of tiles that store nothing that the copies read. `ops` are the tile's, and each copy reads
// its box of its second slot. It is empty if it would be too small to be worth a launch.
TeguBox tegu_uncopied_tiles(const TeguTile *tile, const TeguOp *ops, const TeguOp *copies,
                            int copy_count);

#endif
