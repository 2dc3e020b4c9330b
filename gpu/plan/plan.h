// Cuts the queue into steps of one launch each. Steps are kept, and found again when the same
// loops return.
#ifndef TEGU_GPU_PLAN_PLAN_H
#define TEGU_GPU_PLAN_PLAN_H

#include "base/report.h"
#include "gpu/device/device.h"
#include "gpu/op/op.h"
#include "gpu/plan/device_profile.h"

// No decision looks further ahead than this many ops.
enum { TEGU_LOOKAHEAD = 1024 };

typedef struct TeguStep {
  TeguRoute route;
  uint32_t id;
  int dimension, op_count, result_count;
  const char *reason;        // why it ends where it does
  const TeguTraits **bodies; // one per op; in a list, each distinct one
  int body_count;
  const struct TeguTile *tile; // on the tiled route, NULL for a stretch that is left to plain steps
  struct TeguStep *marching;   // the same ops, for the inside of a hollow tile
  const struct TeguList *list; // likewise on the listed route
  const struct TeguLayered *layered; // on the layered route
  struct TeguStep *next;             // the step that was chosen along with this one
  struct TeguCompiled *compiled;     // NULL until gpu/launch gives it a kernel
} TeguStep;

// Fills `steps` and returns their number. Unless `all` is set it leaves the
// last ops, whose cuts could depend on what follows.
int tegu_plan(const TeguOp *ops, int count, bool all, TeguStep **steps);
bool tegu_may_fuse(void); // unless TEGU_FUSE=0
const TeguStep *tegu_step_with_id(uint64_t id);

#endif
