// A graph is made for a sequence of kernels that recurs. Its arguments change from one replay to
// the next, with the time step or when buffers swap, and there are two ways to bring it up to date.
//
// - Changing graphs get new blocks and arguments in the nodes that differ.
// - Fixed graphs are never changed. Each node points to its arguments, which are kept in a table in
//   device memory, and what differs is copied there, in the stream, before the replay. Other
//   blocks, or other arguments for a kernel that cannot read the table, make another sequence.
#include "gpu/device/graphs.h"

#include "base/report.h"
#include "gpu/device/current.h"
#include "gpu/profile.h"

#include <stdlib.h>
#include <string.h>

enum {
  MIN_GRAPH_LAUNCHES = 3, // a replay costs as much as a launch or two
  MAX_SEQUENCES = 512,
  // Buffers swap, so the arguments of a sequence often go round a short cycle.
  MAX_VARIANTS = 4,
  SIGHTINGS_PER_VARIANT = 3,
  STAGING_BYTES = 4 << 20
};
_Static_assert(STAGING_BYTES >= sizeof(TeguBatch), "a whole table must fit in the staging ring");

// A graph, and what it would run now.
typedef struct {
  TeguGraph *graph;
  TeguLaunch *launches;
  char *arguments;
  char *table; // in device memory, for a fixed graph
} Variant;

typedef struct {
  uint64_t hash, last_seen;
  int count, sightings, variant_count;
  size_t argument_bytes;
  Variant variants[MAX_VARIANTS];
} Sequence;

static Sequence sequences[MAX_SEQUENCES];

static bool graphs_are_fixed(void) {
  return tegu_current.hardware.fixes_graphs;
}

static bool has_other_shape(const Variant *variant, const TeguBatch *batch, int i) {
  const TeguLaunch *was = &variant->launches[i], *is = &batch->launches[i];
  return was->threads != is->threads || memcmp(was->blocks, is->blocks, sizeof is->blocks) != 0;
}

static bool has_other_arguments(const Variant *variant, const TeguBatch *batch, int i) {
  size_t start = tegu_batch_start(batch, i);
  return memcmp(variant->arguments + start, batch->arguments + start, batch->ends[i] - start) != 0;
}

static bool differs(const Variant *variant, const TeguBatch *batch, int i) {
  return has_other_shape(variant, batch, i) || has_other_arguments(variant, batch, i);
}

// ---- Sequences ----------------------------------------------------------------------------------

static uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
  return hash ^ hash >> 29;
}

// What a fixed graph cannot change. Fletcher's sums take a cycle for each word of the arguments.
static uint64_t hash_fixed_part(const TeguBatch *batch, int i) {
  const TeguLaunch *launch = &batch->launches[i];
  uint64_t sum = (uint64_t)launch->threads, sum_of_sums = 0;
  for (int axis = 0; axis < 3; axis++)
    sum = sum << 16 ^ (uint64_t)launch->blocks[axis];
  size_t end = launch->kernel->takes_kept_arguments ? 0 : batch->ends[i];
  for (size_t at = tegu_batch_start(batch, i); at < end; at += sizeof sum) {
    uint64_t word;
    memcpy(&word, batch->arguments + at, sizeof word);
    sum += word;
    sum_of_sums += sum;
  }
  return mix(sum, sum_of_sums << 1);
}

static uint64_t hash_sequence(const TeguBatch *batch) {
  uint64_t hash = 0;
  for (int i = 0; i < batch->count; i++) {
    uint64_t launch = (uintptr_t)batch->launches[i].kernel->handle ^ batch->ends[i] << 48;
    hash = mix(hash, graphs_are_fixed() ? launch ^ hash_fixed_part(batch, i) : launch);
  }
  return hash;
}

static bool can_become(const Variant *variant, const TeguBatch *batch, int i) {
  const TeguKernel *kernel = batch->launches[i].kernel;
  if (variant->launches[i].kernel != kernel)
    return false;
  if (!graphs_are_fixed())
    return true;
  return kernel->takes_kept_arguments ? !has_other_shape(variant, batch, i)
                                      : !differs(variant, batch, i);
}

static bool can_run(const Sequence *sequence, const TeguBatch *batch) {
  if (sequence->count != batch->count ||
      sequence->argument_bytes != tegu_batch_start(batch, batch->count))
    return false;
  for (int i = 0; sequence->variant_count > 0 && i < batch->count; i++)
    if (!can_become(&sequence->variants[0], batch, i))
      return false;
  return true;
}

static void forget(Sequence *sequence) {
  const TeguBackend *backend = tegu_current.backend;
  if (sequence->variant_count > 0)
    tegu_device_check(backend->wait(), "finish the work", NULL);
  for (int i = 0; i < sequence->variant_count; i++) {
    Variant *variant = &sequence->variants[i];
    backend->graph_free(variant->graph);
    if (variant->table)
      tegu_device_check(backend->release(variant->table, false), "release memory", NULL);
    free(variant->launches);
    free(variant->arguments);
  }
}

static Sequence *find_sequence(const TeguBatch *batch) {
  static uint64_t clock;
  uint64_t hash = hash_sequence(batch);
  Sequence *found = NULL, *oldest = sequences;
  for (Sequence *sequence = sequences; !found && sequence < sequences + MAX_SEQUENCES; sequence++) {
    if (sequence->hash == hash && can_run(sequence, batch))
      found = sequence;
    if (sequence->last_seen < oldest->last_seen)
      oldest = sequence;
  }
  if (!found) {
    found = oldest;
    forget(found);
    *found = (Sequence){.hash = hash,
                        .count = batch->count,
                        .argument_bytes = tegu_batch_start(batch, batch->count)};
  }
  found->last_seen = ++clock;
  found->sightings += found->sightings < MAX_VARIANTS * SIGHTINGS_PER_VARIANT;
  return found;
}

// ---- Bringing a graph up to date ----------------------------------------------------------------

// Pinned memory that no copy in the stream still reads.
static char *take_staging(size_t bytes) {
  static char *ring;
  static size_t used;
  if (!ring)
    ring = tegu_device_allocate_pinned(STAGING_BYTES);
  if (used + bytes > STAGING_BYTES) {
    tegu_device_check(tegu_current.backend->wait(), "finish the work", NULL);
    used = 0;
  }
  used += bytes;
  return ring + used - bytes;
}

// One copy, for the launches from `first` up to `end`. Earlier replays finish before it starts.
static void fill_table(const Variant *variant, const TeguBatch *batch, int first, int end) {
  size_t start = tegu_batch_start(batch, first), bytes = tegu_batch_start(batch, end) - start;
  const char *staged = memcpy(take_staging(bytes), batch->arguments + start, bytes);
  tegu_device_check(
      tegu_current.backend->copy(variant->table + start, staged, bytes, TEGU_TO_DEVICE),
      "upload the arguments of", batch->launches[first].kernel->name);
}

static void update_table(const Variant *variant, const TeguBatch *batch) {
  int first = 0, end = batch->count;
  while (!has_other_arguments(variant, batch, first))
    first++;
  while (!has_other_arguments(variant, batch, end - 1))
    end--;
  fill_table(variant, batch, first, end);
}

static void update_nodes(const Variant *variant, const TeguBatch *batch) {
  for (int i = 0; i < batch->count; i++)
    if (differs(variant, batch, i)) {
      tegu_device_check(tegu_current.backend->graph_change(variant->graph, i, &batch->launches[i]),
                        "change the arguments of", batch->launches[i].kernel->name);
      tegu_stats.graph_changes++;
    }
}

static void remember(Variant *variant, const TeguBatch *batch) {
  memcpy(variant->launches, batch->launches, (size_t)batch->count * sizeof *batch->launches);
  memcpy(variant->arguments, batch->arguments, tegu_batch_start(batch, batch->count));
}

// ---- Variants -----------------------------------------------------------------------------------

static Variant *nearest_variant(Sequence *sequence, const TeguBatch *batch, int *fewest_changes) {
  Variant *nearest = NULL;
  int fewest = batch->count + 1;
  for (int v = 0; v < sequence->variant_count && fewest != 0; v++) {
    int changes = 0;
    for (int i = 0; i < batch->count && changes < fewest; i++)
      changes += differs(&sequence->variants[v], batch, i);
    if (changes < fewest)
      nearest = &sequence->variants[v], fewest = changes;
  }
  *fewest_changes = fewest;
  return nearest;
}

// NULL if the device has no room for the table.
static Variant *add_variant(Sequence *sequence, const TeguBatch *batch) {
  Variant variant = {0};
  void *kept[TEGU_BATCH_LAUNCHES] = {0};
  if (graphs_are_fixed()) {
    variant.table = tegu_device_allocate(sequence->argument_bytes);
    if (!variant.table)
      return NULL;
    fill_table(&variant, batch, 0, batch->count);
    for (int i = 0; i < batch->count; i++)
      if (batch->launches[i].kernel->takes_kept_arguments)
        kept[i] = variant.table + tegu_batch_start(batch, i);
  }
  tegu_device_check(
      tegu_current.backend->graph_new(&variant.graph, batch->launches, kept, batch->count),
      "make a graph that starts with", batch->launches[0].kernel->name);
  variant.launches = tegu_allocate((size_t)batch->count, sizeof *variant.launches);
  variant.arguments = tegu_allocate(sequence->argument_bytes, 1);
  remember(&variant, batch);
  tegu_stats.graphs++;
  sequence->variants[sequence->variant_count] = variant;
  return &sequence->variants[sequence->variant_count++];
}

static Variant *graph_for(const TeguBatch *batch) {
  Sequence *sequence = find_sequence(batch);
  int changes = 0;
  Variant *variant = nearest_variant(sequence, batch, &changes);
  int most_variants = graphs_are_fixed() ? 1 : MAX_VARIANTS; // a table takes one copy at most
  if (changes > batch->count / 8 && sequence->variant_count < most_variants &&
      sequence->sightings >= SIGHTINGS_PER_VARIANT + sequence->variant_count)
    return add_variant(sequence, batch);
  if (variant && changes > 0) {
    (graphs_are_fixed() ? update_table : update_nodes)(variant, batch);
    remember(variant, batch);
  }
  return variant;
}

bool tegu_replay_batch(const TeguBatch *batch) {
  const Variant *variant = batch->count >= MIN_GRAPH_LAUNCHES ? graph_for(batch) : NULL;
  if (!variant)
    return false;
  tegu_device_check(tegu_current.backend->graph_replay(variant->graph),
                    "replay a graph that starts with", batch->launches[0].kernel->name);
  tegu_current.last_kernel = batch->launches[batch->count - 1].kernel->name;
  tegu_stats.replays++;
  return true;
}
