// Launches, and holding them back in batches that may be replayed as graphs.
#include "gpu/device/background.h"
#include "gpu/device/current.h"
#include "gpu/device/graphs.h"
#include "gpu/profile.h"

#include <string.h>

static bool holding;
static bool submitting; // a failure there ends the program, whose handlers may launch more
static TeguBatch held;

static void launch_now(const TeguLaunch *launch) {
  tegu_device_check(tegu_current.backend->launch(launch), "launch", launch->kernel->name);
  tegu_current.last_kernel = launch->kernel->name;
}

void tegu_submit_held_launches(void) {
  if (held.count == 0 || submitting)
    return;
  submitting = true;
  if (!tegu_replay_batch(&held))
    for (int i = 0; i < held.count; i++)
      launch_now(&held.launches[i]);
  held.count = 0;
  submitting = false;
}

static void hold(TeguLaunch launch, size_t bytes) {
  if (held.count == TEGU_BATCH_LAUNCHES)
    tegu_submit_held_launches();
  size_t start = tegu_batch_start(&held, held.count), padding = -bytes % TEGU_BATCH_ALIGNMENT;
  launch.arguments = memcpy(held.arguments + start, launch.arguments, bytes);
  memset(held.arguments + start + bytes, 0, padding);
  held.ends[held.count] = start + bytes + padding;
  held.launches[held.count++] = launch;
}

void tegu_device_launch(const TeguKernel *kernel, const int blocks[3], int threads,
                        const void *arguments, size_t bytes) {
  if (blocks[0] <= 0 || blocks[1] <= 0 || blocks[2] <= 0)
    return;
  tegu_await_kernel(kernel);
  tegu_enter_device();
  if (bytes > TEGU_MAX_ARGUMENT_BYTES)
    tegu_device_check("its arguments are too large", "launch", kernel->name);
  tegu_stats.launches++;
  TeguLaunch launch = {kernel, {blocks[0], blocks[1], blocks[2]}, threads, arguments};
  if (holding && !submitting)
    hold(launch, bytes);
  else
    launch_now(&launch);
}

void tegu_device_launch_pair(const TeguLaunch *few, const TeguLaunch *many) {
  tegu_await_kernel(few->kernel);
  tegu_await_kernel(many->kernel);
  tegu_enter_device();
  tegu_submit_held_launches();
  tegu_stats.launches += 2;
  if (!tegu_current.has_side_stream) {
    launch_now(few);
    launch_now(many);
    return;
  }
  tegu_device_check(tegu_current.backend->launch_pair(few, many), "launch", many->kernel->name);
  tegu_current.last_kernel = many->kernel->name;
}

void tegu_device_begin_batch(void) {
  holding = tegu_current.hardware.has_graphs && !tegu_profiling;
}

void tegu_device_end_batch(void) {
  tegu_submit_held_launches();
  holding = false;
}
