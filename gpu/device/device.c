// Opening the device, its memory and its stream.
#include "base/report.h"
#include "gpu/device/current.h"
#include "gpu/device/host.h"
#include "gpu/device/pool.h"
#include "gpu/device/select.h"
#include "gpu/device/warm.h"
#include "gpu/profile.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHARED_BYTES_OF_ANY_GPU = 64 << 10 };

TeguCurrent tegu_current;

static TeguBytes *pinned_blocks;
static size_t pinned_count;

// A GPU takes a while to open, which a thread does while the first kernels compile.
static struct {
  int index;
  pthread_t thread;
  bool running;
  TeguFailure failure;
} opening;

void tegu_device_check(TeguFailure failure, const char *action, const char *subject) {
  if (!failure)
    return;
  const char *kernel = tegu_current.info.is_host ? NULL : tegu_current.last_kernel;
  tegu_fatal("cannot %s%s%s on %s: %s%s%s", action, subject ? " " : "", subject ? subject : "",
             tegu_current.info.description, failure, kernel ? "; the last kernel was " : "",
             kernel ? kernel : "");
}

static bool shapes_are(const char *kind) {
  const char *setting = getenv("TEGU_SHAPES");
  if (setting && *setting && strcmp(setting, "gpu") != 0 && strcmp(setting, "marching") != 0)
    tegu_fatal("TEGU_SHAPES is '%s'; it takes gpu or marching", setting);
  return setting && strcmp(setting, kind) == 0;
}

static bool is_switched_off(const char *variable) {
  const char *setting = getenv(variable);
  return setting && strcmp(setting, "0") == 0;
}

static void fill_info(const TeguChoice *choice) {
  static char description[600];
  const TeguHardware *hardware = &tegu_current.hardware;
  snprintf(description, sizeof description, "%s:%d (%s)", choice->backend->name, choice->index,
           hardware->name);
  bool is_host = choice->backend == &tegu_host_backend;
  bool as_another = shapes_are("gpu") || shapes_are("marching") || tegu_is_warming();
  size_t shared_bytes = hardware->shared_bytes;
  if (as_another && shared_bytes > SHARED_BYTES_OF_ANY_GPU)
    shared_bytes = SHARED_BYTES_OF_ANY_GPU;
  int warm_count = 0;
  const TeguTarget *warm = tegu_warm_targets(&warm_count);
  tegu_current.info = (TeguDeviceInfo){.name = choice->backend->name,
                                       .description = description,
                                       .is_host = is_host,
                                       .gpu_shapes = !is_host || as_another,
                                       .always_marches = shapes_are("marching"),
                                       .polls = !is_switched_off("TEGU_POLL"),
                                       .multiprocessors = hardware->multiprocessors,
                                       .shared_bytes = shared_bytes,
                                       .target = warm_count ? warm->name : hardware->target,
                                       .lanes = hardware->lanes,
                                       .double_ratio = hardware->double_ratio,
                                       .shared_per_processor = hardware->shared_per_processor,
                                       .l2_bytes = hardware->l2_bytes};
}

static void *open_device(void *unused) {
  opening.failure = tegu_current.backend->open(opening.index);
  return unused;
}

static void finish_opening(void) {
  if (opening.running)
    pthread_join(opening.thread, NULL);
  opening.running = false;
}

static void choose_device(void) {
  TeguChoice choice = tegu_choose_device(getenv("TEGU_DEVICE"));
  if (!choice.backend)
    tegu_fatal("%s", choice.problem);
  tegu_current.info.description = choice.backend->name;
  tegu_device_check(choice.backend->describe(choice.index, &tegu_current.hardware),
                    "describe the device", NULL);
  fill_info(&choice);
  tegu_current.backend = choice.backend;
  tegu_current.has_side_stream = choice.backend->launch_pair && !is_switched_off("TEGU_STREAMS");
  opening.index = choice.index;
  opening.running =
      !tegu_current.info.is_host && tegu_start_thread(&opening.thread, open_device, NULL) == 0;
  if (!opening.running)
    open_device(NULL);
  tegu_at_exit(finish_opening);
  if (choice.for_lack_of_gpu && tegu_node.rank == 0)
    tegu_notice("no GPU was found, so kernels run on the host");
  if (tegu_is_verbose())
    tegu_notice("rank %d of %d on this node uses %s", tegu_node.rank, tegu_node.count,
                tegu_current.info.description);
}

const TeguBackend *tegu_enter_device(void) {
  static _Thread_local bool entered;
  if (!entered) {
    tegu_device();
    finish_opening();
    tegu_exit_handlers_first();
    tegu_device_check(opening.failure ? opening.failure : tegu_current.backend->enter(), "start",
                      NULL);
    entered = true;
  }
  return tegu_current.backend;
}

const TeguBackend *tegu_stream(void) {
  const TeguBackend *backend = tegu_enter_device();
  tegu_submit_held_launches();
  return backend;
}

const TeguDeviceInfo *tegu_device(void) {
  if (!tegu_current.backend)
    choose_device();
  return &tegu_current.info;
}

const char *tegu_device_name(void) {
  return tegu_device()->name;
}

void *tegu_device_allocate(size_t bytes) {
  void *memory = NULL;
  tegu_device_check(tegu_enter_device()->allocate(&memory, bytes ? bytes : 1, false),
                    "allocate memory", NULL);
  return memory;
}

void tegu_device_release(void *memory) {
  if (memory)
    tegu_device_check(tegu_stream()->release(memory, false), "release memory", NULL);
}

size_t tegu_device_free_bytes(void) {
  size_t bytes = 0;
  tegu_device_check(tegu_enter_device()->free_bytes(&bytes), "measure free memory", NULL);
  return bytes;
}

void *tegu_device_allocate_pinned(size_t bytes) {
  void *memory = NULL;
  tegu_device_check(tegu_enter_device()->allocate(&memory, bytes ? bytes : 1, true),
                    "allocate pinned memory", NULL);
  if (!memory)
    tegu_fatal("out of pinned host memory: %.1f MiB wanted", (double)bytes / (1 << 20));
  pinned_blocks = tegu_reallocate(pinned_blocks, pinned_count + 1, sizeof *pinned_blocks);
  pinned_blocks[pinned_count++] = (TeguBytes){memory, bytes ? bytes : 1};
  return memory;
}

static TeguBytes *find_pinned(const void *address) {
  for (size_t i = 0; i < pinned_count; i++)
    if ((uintptr_t)address - (uintptr_t)pinned_blocks[i].bytes < pinned_blocks[i].size)
      return &pinned_blocks[i];
  return NULL;
}

void tegu_device_release_pinned(void *memory) {
  TeguBytes *block = find_pinned(memory);
  if (!block)
    return;
  *block = pinned_blocks[--pinned_count];
  tegu_device_check(tegu_stream()->release(memory, true), "release pinned memory", NULL);
}

void tegu_device_copy(void *to, const void *from, size_t bytes, TeguCopyKind kind,
                      const char *subject) {
  static const char *const actions[] = {
      [TEGU_TO_DEVICE] = "upload", [TEGU_TO_HOST] = "download", [TEGU_WITHIN_DEVICE] = "copy"};
  if (bytes == 0)
    return;
  const TeguBackend *backend = tegu_stream();
  tegu_device_check(backend->copy(to, from, bytes, kind), actions[kind], subject);
  if (kind == TEGU_WITHIN_DEVICE)
    return;
  tegu_stats.copies_to_host += kind == TEGU_TO_HOST;
  *(kind == TEGU_TO_HOST ? &tegu_stats.bytes_to_host : &tegu_stats.bytes_to_device) += bytes;
  if (!find_pinned(kind == TEGU_TO_HOST ? to : from))
    tegu_device_check(backend->wait(), actions[kind], subject);
}

void tegu_device_clear(void *memory, size_t bytes, const char *subject) {
  if (bytes > 0)
    tegu_device_check(tegu_stream()->clear(memory, bytes), "clear", subject);
}

void tegu_device_wait(void) {
  if (tegu_current.backend)
    tegu_device_check(tegu_stream()->wait(), "finish the work", NULL);
}

bool tegu_device_is_idle(void) {
  bool idle = true;
  if (tegu_current.backend)
    tegu_device_check(tegu_stream()->query(&idle), "finish the work", NULL);
  return idle;
}

// A number that is used again before it is waited for only makes that wait longer.
int tegu_device_fence(void) {
  static unsigned fences;
  const int fence = (int)(fences++ % TEGU_FENCES);
  tegu_device_check(tegu_stream()->fence(fence), "mark the work", NULL);
  return fence;
}

void tegu_device_wait_for_fence(int fence) {
  tegu_device_check(tegu_stream()->wait_for_fence(fence), "finish the work", NULL);
}

static double time_copy(void *to, const void *from, size_t bytes) {
  const TeguBackend *backend = tegu_stream();
  double seconds = 0;
  tegu_device_check(backend->mark(0), "time a copy", NULL);
  tegu_device_copy(to, from, bytes, TEGU_WITHIN_DEVICE, "a test pattern");
  tegu_device_check(backend->mark(1), "time a copy", NULL);
  tegu_device_wait();
  tegu_device_check(backend->seconds_between(0, 1, &seconds), "time a copy", NULL);
  return seconds;
}

static int by_value(const void *first, const void *second) {
  double a = *(const double *)first, b = *(const double *)second;
  return (a > b) - (a < b);
}

// Zeros can move faster than data.
static void fill_with_noise(char *memory, size_t bytes) {
  uint32_t noise[1024], state = 1;
  for (size_t i = 0; i < sizeof noise / sizeof *noise; i++)
    noise[i] = state = state * 1664525U + 1013904223U;
  tegu_device_check(tegu_stream()->copy(memory, noise, sizeof noise, TEGU_TO_DEVICE), "upload",
                    "a test pattern");
  tegu_device_wait();
  for (size_t filled = sizeof noise; filled < bytes; filled *= 2)
    tegu_device_copy(memory + filled, memory, filled, TEGU_WITHIN_DEVICE, "a test pattern");
}

double tegu_device_copy_speed(void) {
  enum { REPEATS = 7, SMALLEST = 1 << 20 };
  size_t bytes = tegu_device()->is_host ? 1 << 27 : 1 << 30; // well beyond the caches
  char *memory = NULL;
  while (bytes >= SMALLEST && !(memory = tegu_device_allocate(2 * bytes)))
    bytes /= 2;
  if (!memory)
    return 0;
  fill_with_noise(memory, 2 * bytes);
  double seconds[REPEATS];
  for (int i = 0; i < REPEATS; i++)
    seconds[i] = time_copy(memory + bytes, memory, bytes);
  tegu_device_release(memory);
  qsort(seconds, REPEATS, sizeof *seconds, by_value);
  return seconds[REPEATS / 2] > 0 ? 2 * (double)bytes / seconds[REPEATS / 2] : 0;
}
