// The kernels of steps. Steps with equal sources share one, which is kept until the program ends.
#ifndef TEGU_GPU_LAUNCH_KERNELS_H
#define TEGU_GPU_LAUNCH_KERNELS_H

#include "gpu/device/device.h"
#include "gpu/plan/plan.h"
#include "gpu/profile.h"

typedef struct TeguCompiled {
  TeguKernel kernel;
  TeguActivity activity;
  double interpreted; // instructions that have been run in its place
} TeguCompiled;

// Gives a step the kernel with that source, whose name starts with `kind`. The next call of
// tegu_give_kernels() orders it.
void tegu_give_source(TeguStep *step, const char *source, const char *kind);
// Renders the steps that have no kernel yet, and orders the new kernels, all together.
void tegu_give_kernels(TeguStep *const *steps, int count);

#endif
