// Checks of what the engine asks of a driver, one feature at a time and with one small kernel.
#include "cli/commands.h"
#include "cli/selftest/selftest.h"
#include "gpu/device/current.h"
#include "gpu/profile.h"

#include <inttypes.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 8, ROWS = 4, THREADS = 64 };
// Odd, and with both halves in use.
static const uint64_t FACTOR = 0x9E3779B97F4A7C15U;

typedef struct {
  uint64_t *to;
  const uint64_t *from;
  uint64_t factor, term;
} Arguments;

static TeguKernel kernel = {
    .name = "selftest",
    .takes_kept_arguments = true,
    .source = "typedef unsigned long long word;\n"
              "typedef struct { volatile word *to; const word *from; word factor, term; } Args;\n"
              "#ifdef TEGU_HOST\n"
              "void selftest(const void *packed, const int block[3], void *shared) {\n"
              "  const Args a = *(const Args *)packed;\n"
              "  const int i = block[0];\n"
              "#else\n"
              "#ifdef TEGU_KEPT_ARGUMENTS\n"
              "extern \"C\" __global__ void selftest(Args given, const Args *kept) {\n"
              "  const Args a = kept ? *kept : given;\n"
              "#else\n"
              "extern \"C\" __global__ void selftest(Args a) {\n"
              "#endif\n"
              "  const int i = blockIdx.x;\n"
              "  if (threadIdx.x != blockDim.x - 1) return;\n"
              "#endif\n"
              "  a.to[i] = a.factor * a.from[i] + a.term + i;\n"
              "}\n"};

// Rows of numbers on the device, and what they should be.
static uint64_t *rows, expected[ROWS * COUNT];

static void *allocate(size_t bytes) {
  void *memory = tegu_device_allocate(bytes);
  if (!memory)
    tegu_fatal("the device cannot spare %zu bytes", bytes);
  return memory;
}

static void prepare_rows(void) {
  tegu_kernels_load((TeguKernel *[]){&kernel}, 1);
  rows = allocate(sizeof expected);
  tegu_device_clear(rows, sizeof expected, "the rows");
}

// Does the kernel's work on the host, and returns the arguments for the device to do the same.
static Arguments advance(int to, int from, uint64_t term) {
  for (int i = 0; i < COUNT; i++)
    expected[to * COUNT + i] = FACTOR * expected[from * COUNT + i] + term + (uint64_t)i;
  return (Arguments){rows + to * COUNT, rows + from * COUNT, FACTOR, term};
}

static void launch(Arguments arguments) {
  tegu_device_launch(&kernel, (const int[]){COUNT, 1, 1}, THREADS, &arguments, sizeof arguments);
}

static void expect(const char *what, uint64_t found, uint64_t wanted) {
  if (found != wanted)
    tegu_fatal("%s is %016" PRIx64 ", and should be %016" PRIx64, what, found, wanted);
}

static int compare_rows(void) {
  uint64_t found[ROWS * COUNT];
  tegu_device_copy(found, rows, sizeof found, TEGU_TO_HOST, "the rows");
  for (int i = 0; i < ROWS * COUNT; i++)
    expect("a result", found[i], expected[i]);
  return EXIT_SUCCESS;
}

// Odd sizes and offsets, from ordinary memory and into pinned memory.
static int check_copies(void) {
  enum { BYTES = 70001, GAP_START = 5, GAP = 3003 };
  static unsigned char sent[BYTES];
  char *first = allocate(BYTES), *second = allocate(BYTES + 1);
  unsigned char *received = tegu_device_allocate_pinned(BYTES);
  for (int i = 0; i < BYTES; i++)
    sent[i] = (unsigned char)(i % 251 + 1);
  tegu_device_copy(first, sent, BYTES, TEGU_TO_DEVICE, "a pattern");
  tegu_device_clear(first + GAP_START, GAP, "a pattern");
  tegu_device_copy(second + 1, first, BYTES, TEGU_WITHIN_DEVICE, "a pattern");
  tegu_device_copy(received, second + 1, BYTES, TEGU_TO_HOST, "a pattern");
  tegu_device_wait();
  memset(sent + GAP_START, 0, GAP);
  for (int i = 0; i < BYTES; i++)
    expect("a copied byte", received[i], sent[i]);
  tegu_device_release_pinned(received);
  tegu_device_release(first);
  tegu_device_release(second);
  return EXIT_SUCCESS;
}

static int check_launches(void) {
  prepare_rows();
  for (int step = 0; step < 2 * ROWS; step++)
    launch(advance((step + 1) % ROWS, step % ROWS, FACTOR >> step));
  return compare_rows();
}

static uint64_t first_change(const uint64_t *place, uint64_t mark) {
  uint64_t value = mark;
  for (unsigned spins = 1; (value = __atomic_load_n(place, __ATOMIC_ACQUIRE)) == mark; spins++)
    if (spins % (1 << 16) == 0) {
      if (tegu_device_is_idle())
        return __atomic_load_n(place, __ATOMIC_ACQUIRE);
      sched_yield();
    }
  return value;
}

// As reductions are read: the first value that differs from a mark must be the whole result.
static int check_polling(void) {
  const uint64_t mark = 0x7ff5a5c3e1d2b497U;
  prepare_rows();
  uint64_t *mailbox = tegu_device_allocate_pinned(COUNT * sizeof *mailbox);
  for (uint64_t round = 1; round <= 100; round++) {
    for (int i = 0; i < COUNT; i++)
      mailbox[i] = mark;
    launch((Arguments){mailbox, rows, 0, round * FACTOR});
    if (!tegu_device()->polls)
      tegu_device_wait();
    for (int i = 0; i < COUNT; i++)
      expect("a polled result", first_change(&mailbox[i], mark), round * FACTOR + (uint64_t)i);
  }
  tegu_device_release_pinned(mailbox);
  return EXIT_SUCCESS;
}

// Both launches of a pair need the one before, and the one after needs either.
static int check_streams(void) {
  prepare_rows();
  if (!tegu_current.has_side_stream) {
    puts("this device has one stream, or the second is switched off");
    return EXIT_SKIPPED;
  }
  for (int step = 0; step < 10; step++) {
    launch(advance(0, 1 + step % 2, FACTOR >> step));
    Arguments few = advance(1, 0, 1), many = advance(2, 0, 2);
    tegu_device_launch_pair(&(TeguLaunch){&kernel, {COUNT, 1, 1}, THREADS, &few},
                            &(TeguLaunch){&kernel, {COUNT, 1, 1}, THREADS, &many});
  }
  return compare_rows();
}

// Replays follow one another without a wait, with arguments that stay, change in one launch and
// change in all.
static int check_graphs(void) {
  prepare_rows();
  if (!tegu_current.hardware.has_graphs) {
    puts("this device has no graphs, or they are switched off");
    return EXIT_SKIPPED;
  }
  for (uint64_t step = 0; step < 18; step++) {
    tegu_device_begin_batch();
    for (int i = 0; i < ROWS; i++)
      launch(advance((i + 1) % ROWS, i, step >= 12 || (step >= 6 && i == 2) ? step : 1));
    tegu_device_end_batch();
  }
  if (tegu_stats.replays == 0)
    tegu_fatal("no graph was replayed");
  printf("%s graphs, replays: %" PRIu64 "\n",
         tegu_current.hardware.fixes_graphs ? "fixed" : "changing", tegu_stats.replays);
  return compare_rows();
}

int check_driver(const char *feature) {
  static const struct {
    const char *name;
    int (*run)(void);
  } features[] = {{"copies", check_copies},
                  {"launches", check_launches},
                  {"polling", check_polling},
                  {"streams", check_streams},
                  {"graphs", check_graphs}};
  for (size_t i = 0; i < sizeof features / sizeof *features; i++)
    if (strcmp(feature, features[i].name) == 0)
      return features[i].run();
  return EXIT_USAGE;
}
