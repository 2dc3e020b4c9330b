// Makes steps, and the kernels that they share.
#ifndef TEGU_GPU_PLAN_STEP_H
#define TEGU_GPU_PLAN_STEP_H

#include "gpu/plan/plan.h"

// With a body for each op, and no kernel yet.
TeguStep *tegu_step_new(TeguRoute route, const TeguOp *ops, int count);
// Takes `source`, in which TG_NAME stands for the kernel's name. `reason` says why it ends.
void tegu_step_set_source(TeguStep *step, char *source, size_t shared_bytes, const char *reason);
// Loads, all together, the kernels that have been given a source since the last call.
void tegu_load_new_kernels(void);

#endif
