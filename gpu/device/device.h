// What the engine asks of the device in use. Work runs in order, on one stream. A failure is fatal
// and names the operation and `subject` (a field or a kernel).
#ifndef TEGU_GPU_DEVICE_DEVICE_H
#define TEGU_GPU_DEVICE_DEVICE_H

#include "gpu/sharing.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  const char *name; // "hip", "cuda" or "host"
  const char *description;
  bool is_host;
  // Plan as for a GPU: true on one, while warming for one, and with TEGU_SHAPES=gpu. On the host
  // shared_bytes is then 64 KiB.
  bool gpu_shapes;
  bool always_marches; // TEGU_SHAPES=marching: on levels of any size, for tests
  // Whether the host may watch pinned memory for a result, without waiting for the device. That
  // assumes that a kernel's aligned store of 8 bytes arrives whole. TEGU_POLL=0 forbids it.
  bool polls;
  int multiprocessors; // threads of the pool, on the host
  size_t shared_bytes; // the most that one block can have
  // What to plan for: the first target of `tegu warm`, or else this device's, such as
  // "gfx90a:sramecc+:xnack-", "sm_90" or "native".
  const char *target;
  // Of this device, whatever the target. They are 0 on the host.
  int lanes;        // threads in a warp or wavefront
  int double_ratio; // how many times slower arithmetic is in double precision than in single
  size_t shared_per_processor, l2_bytes;
} TeguDeviceInfo;

// Opens the device that TEGU_DEVICE names, on the first call.
const TeguDeviceInfo *tegu_device(void);

size_t tegu_device_free_bytes(void);

typedef enum { TEGU_TO_DEVICE, TEGU_TO_HOST, TEGU_WITHIN_DEVICE } TeguCopyKind;
// Asynchronous if the host side is pinned or there is none; else done with host memory on return.
void tegu_device_copy(void *to, const void *from, size_t bytes, TeguCopyKind kind,
                      const char *subject);
void tegu_device_clear(void *memory, size_t bytes, const char *subject);
// Whether all work is done. Never blocks.
bool tegu_device_is_idle(void);
// Marks the work so far, and waits for the work up to such a mark.
int tegu_device_fence(void);
void tegu_device_wait_for_fence(int fence);

// One source serves every device. It tests TEGU_HOST, TEGU_CUDA or TEGU_HIP, of which the compiler
// is given one, and defines one entry point:
//   GPU:   extern "C" __global__ void NAME(Arguments arguments), with dynamic shared memory
//   host:  void NAME(const void *arguments, const int block[3], void *shared), called once per
//          block, from threads with 8 MiB of stack; `shared` is aligned to 64 bytes
// Where graphs are fixed (see graphs.c), the compiler is also given TEGU_KEPT_ARGUMENTS. A kernel
// that `takes_kept_arguments` then has a second parameter, `const Arguments *kept`: unless that is
// null, it points to the arguments in device memory, and the first parameter is out of date.
// TG_KERNEL and TG_ENTER of gpu/render/common.inc do all this.
typedef struct {
  const char *source, *name; // borrowed for as long as the program runs
  bool single_precision;     // allows approximate division and roots, and flushed denormals
  bool takes_kept_arguments; // without it, a fixed graph serves only while its arguments stay
  size_t shared_bytes;
  void *handle;                 // set by tegu_kernels_load()
  int registers, spilled_bytes; // likewise; 0 where unknown
} TeguKernel;

// Takes each kernel from the cache or compiles it, all of them in parallel, and loads it.
void tegu_kernels_load(TeguKernel *const *kernels, int count);

enum { TEGU_MAX_ARGUMENT_BYTES = 4000 };
// `arguments` is copied.
void tegu_device_launch(const TeguKernel *kernel, const int blocks[3], int threads,
                        const void *arguments, size_t bytes);

typedef struct {
  const TeguKernel *kernel;
  int blocks[3], threads;
  const void *arguments;
} TeguLaunch;

// Two launches that do not depend on each other, so that one with few blocks wastes no time.
void tegu_device_launch_pair(const TeguLaunch *few, const TeguLaunch *many);

// Launches between these calls may be held back until the second, or until any other call that
// uses the stream. A sequence of kernels that recurs then replays as one graph. That is cheapest
// when blocks and arguments, padding included, are the same each time.
void tegu_device_begin_batch(void);
void tegu_device_end_batch(void);

// Bytes read plus bytes written per second by a large copy within the device.
double tegu_device_copy_speed(void);

#endif
