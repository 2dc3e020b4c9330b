// A tiled kernel whose blocks march along axis 0, and so need no rim on that axis.
//
// In one stride every phase computes the same number of rows, each as far ahead as later phases
// need. The rows behind those are carried in registers from the stride before. A marching kernel
// takes only the inside of a level, where it needs neither conditions nor tests of a loop's
// box. A shell of ordinary tiles takes the rest.
#ifndef TEGU_GPU_PLAN_MARCH_H
#define TEGU_GPU_PLAN_MARCH_H

#include "gpu/plan/tile.h"

// How a level is shared out. Both boxes are empty if it is too thin to have an inside.
typedef struct {
  TeguBox tiles, cells;                  // of the inside
  int segment_rows;                      // that each marching block takes
  int shell_tiles[3], marching_tiles[3]; // along each axis, the first with the inside
} TeguMarchSplit;

// Sets the `march` of an analysed tile and the leads of its items. False if it should not march.
bool tegu_march_analyse(TeguTile *tile);

// How many rows of the values that a run leaves in a variable are still needed in the next stride.
int tegu_carried_rows(const TeguTile *tile, int run, int variable);

// The offsets along axis 0 at which the item reads other threads' values of a variable.
TeguRows tegu_sideways_rows(const TeguItem *item, int variable);

// The inside stays within the shell's tiles in `limit`, unless that is NULL.
TeguMarchSplit tegu_march_split(const TeguTile *shell, const TeguTile *marching,
                                const TeguBox *cells, const TeguBox *limit);

#endif
