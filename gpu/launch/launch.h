// Gives a step its memory and its arguments, and starts its kernel.
#ifndef TEGU_GPU_LAUNCH_LAUNCH_H
#define TEGU_GPU_LAUNCH_LAUNCH_H

#include "gpu/plan/arguments.h"
#include "gpu/plan/plan.h"

void tegu_launch_tile(const TeguStep *step, const TeguOp *ops);
void tegu_launch_list(const TeguStep *step, const TeguOp *ops);
void tegu_launch_layered(const TeguStep *step, const TeguOp *ops);
void tegu_launch_plain(const TeguStep *step, const TeguOp *ops);

// A plain kernel's view of a slot. Returns the block of a snapshot that was taken for it, or NULL.
TeguBlock *tegu_place_plain_slot(TeguBufferView *view, const TeguOp *op, int slot);
int tegu_plain_blocks(int result_count, int64_t points);

// Launches the tiles of a step that the next `later_count` ops need: see gpu/plan/parting.h. False,
// with nothing done, if the step is better left whole. Only those ops may be launched before the
// second call, and no storage may be freed.
bool tegu_launch_urgent_tiles(const TeguStep *step, const TeguOp *ops, int later_count);
void tegu_launch_other_tiles(void);

static inline void tegu_launch(const TeguStep *step, const TeguOp *ops) {
  if (step->route == TEGU_TILED)
    tegu_launch_tile(step, ops);
  else if (step->route == TEGU_LISTED)
    tegu_launch_list(step, ops);
  else if (step->route == TEGU_LAYERED)
    tegu_launch_layered(step, ops);
  else
    tegu_launch_plain(step, ops);
}

#endif
