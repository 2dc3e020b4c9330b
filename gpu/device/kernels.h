// Loading kernels into the open device.
#ifndef TEGU_GPU_DEVICE_KERNELS_H
#define TEGU_GPU_DEVICE_KERNELS_H

#include "gpu/device/build.h"

// What the open device's kernels are compiled for.
TeguTarget *tegu_own_target(void);
// Takes over the code of a finished build, and sets the kernel's handle.
void tegu_load_built(TeguKernel *kernel, const TeguBuild *build);

#endif
