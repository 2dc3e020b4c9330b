// Kernels that are compiled while the program runs on. Only the program's own thread calls these.
#ifndef TEGU_GPU_DEVICE_BACKGROUND_H
#define TEGU_GPU_DEVICE_BACKGROUND_H

#include "gpu/device/device.h"

// As TEGU_COMPILE says. Profiles and `tegu warm` are about compiled kernels, so they wait.
typedef enum {
  TEGU_COMPILE_IN_BACKGROUND,
  TEGU_COMPILE_AND_WAIT,
  TEGU_COMPILE_NEVER
} TeguCompiling;
TeguCompiling tegu_compiling(void);

// Loads the kernel if the cache has it, and otherwise has it compiled. With TEGU_COMPILE_NEVER,
// neither happens until it is waited for.
void tegu_order_kernel(TeguKernel *kernel);
// Whether this run has had to compile a kernel in the background.
bool tegu_cache_was_cold(void);

// These take kernels that have been ordered, and load them once they are compiled. A kernel that
// does not compile is fatal.
bool tegu_kernel_has_arrived(const TeguKernel *kernel); // never blocks
// Has `kernel` compiled at once, and waits until it or `other`, which may be NULL, has arrived.
void tegu_await_either(const TeguKernel *kernel, const TeguKernel *other);

static inline void tegu_await_kernel(const TeguKernel *kernel) {
  if (!kernel->handle)
    tegu_await_either(kernel, NULL);
}

#endif
