// Compiling for GPUs that are not here, on the way through a run.
#ifndef TEGU_GPU_DEVICE_WARM_H
#define TEGU_GPU_DEVICE_WARM_H

#include "gpu/device/build.h"

// How `tegu warm` tells the program its targets, separated by commas.
#define TEGU_WARM_VARIABLE "TEGU_WARM_TARGETS"
enum { TEGU_MAX_WARM_TARGETS = 16 };

bool tegu_is_warming(void);
// The targets, their plugins loaded.
TeguTarget *tegu_warm_targets(int *count);
// As tegu_kernels_load(), where kernel N was planned for the target `planned_for[N]` alone, unless
// that is TEGU_ANY_TARGET. Of such kernels, only the first target's are also loaded here.
enum { TEGU_ANY_TARGET = -1 };
void tegu_kernels_load_for(TeguKernel *const *kernels, const int *planned_for, int count);
// Counts a finished build towards the summary at exit, reports its spills, and frees its code.
void tegu_warm_finish(TeguBuild *build);

#endif
