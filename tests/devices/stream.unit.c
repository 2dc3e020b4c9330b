// Memory, copies, launches and batches, on whichever device is here.
#include "gpu/profile.h"
#include "tests/check.h"
#include "tests/devices/kernels.h"

#include <string.h>

enum { WIDTH = 7, HEIGHT = 5, DEPTH = 3, COUNT = WIDTH * HEIGHT * DEPTH, SHARED = 60 << 10 };

static TeguKernel affine = {.source = KERNEL_SOURCE("*value = a.factor * *value + a.term;"),
                            .name = "step",
                            .takes_kept_arguments = true};
static TeguKernel through_shared = {
    .source = KERNEL_SOURCE("shared[15000] = *value ^ a.term; *value = shared[14999 + a.factor];"),
    .name = "step",
    .single_precision = true,
    .takes_kept_arguments = true,
    .shared_bytes = SHARED};

static void launch(const TeguKernel *kernel, unsigned *values, unsigned factor, unsigned term,
                   int depth) {
  Arguments arguments = {values, factor, term, WIDTH, HEIGHT};
  tegu_device_launch(kernel, (const int[]){WIDTH, HEIGHT, depth}, 64, &arguments, sizeof arguments);
}

static void test_copies(void) {
  enum { BYTES = 1000003 };
  char *device = tegu_device_allocate(BYTES), *other = tegu_device_allocate(BYTES);
  static char sent[BYTES], received[BYTES];
  CHECK(device && other && (uintptr_t)device % 256 == 0);
  for (int i = 0; i < BYTES; i++)
    sent[i] = (char)(i % 127 + 1);
  tegu_device_copy(device, sent, BYTES, TEGU_TO_DEVICE, "a");
  tegu_device_clear(device + 5, 300000, "a");
  tegu_device_copy(other, device, BYTES, TEGU_WITHIN_DEVICE, "a");
  tegu_device_copy(received, other, BYTES, TEGU_TO_HOST, "a");
  memset(sent + 5, 0, 300000);
  CHECK(memcmp(sent, received, BYTES) == 0);
  CHECK(tegu_stats.bytes_to_device == BYTES && tegu_stats.bytes_to_host == BYTES);
  tegu_device_release(device);
  tegu_device_release(other);
}

static void test_too_much_memory_is_refused(void) {
  CHECK(tegu_device_free_bytes() > 0);
  CHECK(tegu_device_allocate((size_t)1 << 46) == NULL);
}

// Arguments that stay, alternate, change in one launch and change in all, as a solver's do.
static void run_batch(int step, unsigned *values, unsigned expected[2 * COUNT]) {
  int offset = step % 2 * COUNT, depth = step % 50 == 49 ? 1 : DEPTH;
  tegu_device_begin_batch();
  for (unsigned i = 0; i < (step % 97 == 0 ? 300U : 9U); i++) {
    unsigned term = step > 200 || (step > 100 && i == 4) ? (unsigned)step + i : i;
    launch(i % 3 ? &affine : &through_shared, values + offset, i % 3 ? 3 : 1, term, depth);
    for (int k = offset; k < offset + WIDTH * HEIGHT * depth; k++)
      expected[k] = i % 3 ? 3 * expected[k] + term : expected[k] ^ term;
  }
  tegu_device_end_batch();
}

static void test_batches_run_in_order_with_their_own_arguments(void) {
  unsigned expected[2 * COUNT] = {0};
  unsigned *values = tegu_device_allocate_pinned(sizeof expected);
  memset(values, 0, sizeof expected);
  for (int step = 0; step < 300; step++)
    run_batch(step, values, expected);
  while (!tegu_device_is_idle())
    continue;
  CHECK(memcmp(values, expected, sizeof expected) == 0);
  tegu_device_release_pinned(values);
}

// More sequences than are remembered, each often enough to get a graph. Only the arguments tell
// them apart, and those are beyond a fixed graph's reach.
static void test_kernels_that_do_not_take_kept_arguments(void) {
  static TeguKernel plain;
  plain = affine;
  plain.takes_kept_arguments = false;
  unsigned *values = tegu_device_allocate(COUNT * sizeof *values), expected = 0, last = 0;
  tegu_device_clear(values, COUNT * sizeof *values, "a");
  for (unsigned step = 0; step < 600; step++) {
    tegu_device_begin_batch();
    for (unsigned i = 0; i < 4; i++) {
      unsigned term = i == 2 ? step / 4 : step;
      launch(i == 2 ? &plain : &affine, values, 3, term, 1);
      expected = 3 * expected + term;
    }
    tegu_device_end_batch();
  }
  tegu_device_copy(&last, values, sizeof last, TEGU_TO_HOST, "a");
  CHECK(last == expected);
  tegu_device_release(values);
}

static void test_copy_within_a_batch_sees_earlier_launches(void) {
  unsigned *values = tegu_device_allocate(COUNT * sizeof *values), last = 0;
  tegu_device_begin_batch();
  tegu_device_clear(values, COUNT * sizeof *values, "a");
  launch(&affine, values, 1, 42, DEPTH);
  launch(&affine, values, 1, 1, 0);
  tegu_device_copy(&last, values + COUNT - 1, sizeof last, TEGU_TO_HOST, "a");
  tegu_device_end_batch();
  CHECK(last == 42);
  tegu_device_release(values);
}

int main(void) {
  setenv("OMP_NUM_THREADS", "5", 1);
  tegu_profile_start(false);
  test_copies();
  test_too_much_memory_is_refused();
  tegu_kernels_load((TeguKernel *[]){&affine, &through_shared}, 2);
  CHECK(tegu_stats.compiled + tegu_stats.cache_hits == 2);
  test_batches_run_in_order_with_their_own_arguments();
  test_kernels_that_do_not_take_kept_arguments();
  test_copy_within_a_batch_sees_earlier_launches();
  return 0;
}
