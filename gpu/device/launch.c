// Launches, and the replay of recurring batches of them as graphs.
#include "base/report.h"
#include "gpu/device/current.h"
#include "gpu/profile.h"

#include <stdlib.h>
#include <string.h>

enum {
  MIN_GRAPH_LAUNCHES = 3, // a replay costs as much as a launch or two
  MAX_HELD_LAUNCHES = 256,
  MAX_SEQUENCES = 128,
  // Buffers swap, so the arguments of a sequence often go round a short cycle.
  MAX_VARIANTS = 4,
  SIGHTINGS_PER_VARIANT = 3,
  ARGUMENT_ALIGNMENT = 16
};

typedef struct {
  int count;
  TeguLaunch launches[MAX_HELD_LAUNCHES];
  size_t ends[MAX_HELD_LAUNCHES]; // of each launch's arguments
  // With room for a driver to read the padding at the end of the last kernel's parameter.
  _Alignas(ARGUMENT_ALIGNMENT) char arguments[(MAX_HELD_LAUNCHES + 1) * TEGU_MAX_ARGUMENT_BYTES];
} Batch;

// A graph, and what its nodes hold now.
typedef struct {
  TeguGraph *graph;
  TeguLaunch *launches;
  char *arguments;
} Variant;

typedef struct {
  uint64_t hash, last_seen;
  int count, sightings, variant_count;
  size_t argument_bytes;
  Variant variants[MAX_VARIANTS];
} Sequence;

static bool holding;
static Batch held;
static Sequence sequences[MAX_SEQUENCES];

static void launch_now(const TeguLaunch *launch) {
  tegu_device_check(tegu_current.backend->launch(launch), "launch", launch->kernel->name);
  tegu_current.last_kernel = launch->kernel->name;
}

static size_t start_of(int launch) {
  return launch > 0 ? held.ends[launch - 1] : 0;
}

static uint64_t hash_kernels(void) {
  uint64_t hash = 0;
  for (int i = 0; i < held.count; i++) {
    hash = (hash ^ (uintptr_t)held.launches[i].kernel->handle ^ held.ends[i] << 48) *
           0x9E3779B97F4A7C15U;
    hash ^= hash >> 29;
  }
  return hash;
}

static bool has_held_kernels(const Sequence *sequence) {
  if (sequence->count != held.count || sequence->argument_bytes != start_of(held.count))
    return false;
  for (int i = 0; sequence->variant_count > 0 && i < held.count; i++)
    if (sequence->variants[0].launches[i].kernel != held.launches[i].kernel)
      return false;
  return true;
}

static void forget(Sequence *sequence) {
  if (sequence->variant_count > 0)
    tegu_device_check(tegu_current.backend->wait(), "finish the work", NULL);
  for (int i = 0; i < sequence->variant_count; i++) {
    tegu_current.backend->graph_free(sequence->variants[i].graph);
    free(sequence->variants[i].launches);
    free(sequence->variants[i].arguments);
  }
}

static Sequence *find_sequence(void) {
  static uint64_t clock;
  uint64_t hash = hash_kernels();
  Sequence *found = NULL, *oldest = sequences;
  for (Sequence *sequence = sequences; !found && sequence < sequences + MAX_SEQUENCES; sequence++) {
    if (sequence->hash == hash && has_held_kernels(sequence))
      found = sequence;
    if (sequence->last_seen < oldest->last_seen)
      oldest = sequence;
  }
  if (!found) {
    found = oldest;
    forget(found);
    *found = (Sequence){.hash = hash, .count = held.count, .argument_bytes = start_of(held.count)};
  }
  found->last_seen = ++clock;
  found->sightings += found->sightings < MAX_VARIANTS * SIGHTINGS_PER_VARIANT;
  return found;
}

static bool differs(const Variant *variant, int i) {
  const TeguLaunch *was = &variant->launches[i], *is = &held.launches[i];
  size_t start = start_of(i);
  return was->threads != is->threads || memcmp(was->blocks, is->blocks, sizeof is->blocks) != 0 ||
         memcmp(variant->arguments + start, held.arguments + start, held.ends[i] - start) != 0;
}

static Variant *nearest_variant(Sequence *sequence, int *fewest_changes) {
  Variant *nearest = NULL;
  *fewest_changes = held.count + 1;
  for (int v = 0; v<sequence->variant_count && * fewest_changes> 0; v++) {
    int changes = 0;
    for (int i = 0; i < held.count && changes < *fewest_changes; i++)
      changes += differs(&sequence->variants[v], i);
    if (changes < *fewest_changes)
      nearest = &sequence->variants[v], *fewest_changes = changes;
  }
  return nearest;
}

static void remember_held(Variant *variant) {
  memcpy(variant->launches, held.launches, (size_t)held.count * sizeof *held.launches);
  memcpy(variant->arguments, held.arguments, start_of(held.count));
}

static Variant *add_variant(Sequence *sequence) {
  Variant *variant = &sequence->variants[sequence->variant_count++];
  tegu_device_check(tegu_current.backend->graph_new(&variant->graph, held.launches, held.count),
                    "make a graph that starts with", held.launches[0].kernel->name);
  variant->launches = tegu_allocate((size_t)held.count, sizeof *variant->launches);
  variant->arguments = tegu_allocate(sequence->argument_bytes, 1);
  remember_held(variant);
  tegu_stats.graphs++;
  return variant;
}

static void update_variant(Variant *variant) {
  for (int i = 0; i < held.count; i++)
    if (differs(variant, i)) {
      tegu_device_check(tegu_current.backend->graph_change(variant->graph, i, &held.launches[i]),
                        "change the arguments of", held.launches[i].kernel->name);
      tegu_stats.graph_changes++;
    }
  remember_held(variant);
}

// NULL while the batch has been too rare to pay for a graph.
static Variant *graph_for_held(void) {
  Sequence *sequence = find_sequence();
  int changes = 0;
  Variant *variant = nearest_variant(sequence, &changes);
  if (changes > held.count / 8 && sequence->variant_count < MAX_VARIANTS &&
      sequence->sightings >= SIGHTINGS_PER_VARIANT + sequence->variant_count)
    return add_variant(sequence);
  if (variant && changes > 0)
    update_variant(variant);
  return variant;
}

void tegu_submit_held_launches(void) {
  if (held.count == 0)
    return;
  Variant *variant = held.count >= MIN_GRAPH_LAUNCHES ? graph_for_held() : NULL;
  int count = held.count;
  held.count = 0;
  if (!variant) {
    for (int i = 0; i < count; i++)
      launch_now(&held.launches[i]);
    return;
  }
  tegu_device_check(tegu_current.backend->graph_replay(variant->graph),
                    "replay a graph that starts with", held.launches[0].kernel->name);
  tegu_current.last_kernel = held.launches[count - 1].kernel->name;
  tegu_stats.replays++;
}

static void hold(TeguLaunch launch, size_t bytes) {
  if (held.count == MAX_HELD_LAUNCHES)
    tegu_submit_held_launches();
  size_t start = start_of(held.count), padding = -bytes % ARGUMENT_ALIGNMENT;
  launch.arguments = memcpy(held.arguments + start, launch.arguments, bytes);
  memset(held.arguments + start + bytes, 0, padding);
  held.ends[held.count] = start + bytes + padding;
  held.launches[held.count++] = launch;
}

void tegu_device_launch(const TeguKernel *kernel, const int blocks[3], int threads,
                        const void *arguments, size_t bytes) {
  if (blocks[0] <= 0 || blocks[1] <= 0 || blocks[2] <= 0)
    return;
  tegu_enter_device();
  if (bytes > TEGU_MAX_ARGUMENT_BYTES)
    tegu_device_check("its arguments are too large", "launch", kernel->name);
  tegu_stats.launches++;
  TeguLaunch launch = {kernel, {blocks[0], blocks[1], blocks[2]}, threads, arguments};
  if (holding)
    hold(launch, bytes);
  else
    launch_now(&launch);
}

void tegu_device_launch_pair(const TeguLaunch *few, const TeguLaunch *many) {
  tegu_enter_device();
  tegu_submit_held_launches();
  tegu_stats.launches += 2;
  if (!tegu_current.backend->launch_pair) {
    launch_now(few);
    launch_now(many);
    return;
  }
  tegu_device_check(tegu_current.backend->launch_pair(few, many), "launch", many->kernel->name);
  tegu_current.last_kernel = many->kernel->name;
}

static bool graphs_are_allowed(void) {
  static enum { UNKNOWN, ALLOWED, FORBIDDEN } graphs;
  if (graphs == UNKNOWN) {
    const char *setting = getenv("TEGU_GRAPHS");
    graphs = setting && strcmp(setting, "0") == 0 ? FORBIDDEN : ALLOWED;
  }
  return graphs == ALLOWED;
}

void tegu_device_begin_batch(void) {
  holding = tegu_current.hardware.has_graphs && !tegu_profiling && graphs_are_allowed();
}

void tegu_device_end_batch(void) {
  tegu_submit_held_launches();
  holding = false;
}
