// Makes steps.
#ifndef TEGU_GPU_PLAN_STEP_H
#define TEGU_GPU_PLAN_STEP_H

#include "gpu/plan/plan.h"

// The dimension that the op's kernel is written for.
int tegu_dimension_of(const TeguOp *op);
// With a body for each op. A plain step is kept for ever, and others until their plans are
// forgotten.
TeguStep *tegu_step_new(TeguRoute route, const TeguOp *ops, int count, const char *reason);
void tegu_forget_steps(void);

#endif
