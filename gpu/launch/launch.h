// Gives a step its memory and its arguments, and starts its kernel.
#ifndef TEGU_GPU_LAUNCH_LAUNCH_H
#define TEGU_GPU_LAUNCH_LAUNCH_H

#include "gpu/plan/plan.h"

void tegu_launch(const TeguStep *step, const TeguOp *ops);

#endif
