// A tiled kernel whose blocks march along axis 0, and so need no rim on that axis.
//
// In one stride every phase computes the same number of rows, each as far ahead as later phases
// need. The rows behind those are carried in registers from the stride before. A marching kernel
// keeps away from both ends of the axis, which are left to the tiles of the ordinary kernel.
#ifndef TEGU_GPU_PLAN_MARCH_H
#define TEGU_GPU_PLAN_MARCH_H

#include "gpu/plan/tile.h"

// How a level is shared out along axis 0.
typedef struct {
  int first_tile, tiles; // of the ordinary kernel, that marching replaces; there may be none
  int first_row, end_row;
  int segments, segment_rows; // each block marches through one segment
} TeguMarchSplit;

// Sets the `march` of an analysed tile and the leads of its items. False if it cannot march.
bool tegu_march_analyse(TeguTile *tile);

// How many rows of the values that a run leaves in a variable are still needed in the next stride.
int tegu_carried_rows(const TeguTile *tile, int run, int variable);

// The offsets along axis 0 at which the item reads other threads' values of a variable.
TeguRows tegu_sideways_rows(const TeguItem *item, int variable);

TeguMarchSplit tegu_march_split(const TeguTile *tile, const TeguTile *marching,
                                const TeguBox *cells);

#endif
