#include "gpu/plan/list.h"

#include "gpu/plan/novelty.h"
#include "gpu/plan/step.h"
#include "gpu/plan/store.h"

#include <stdlib.h>
#include <string.h>

enum {
  WARP_SHIFT = 5,
  CHUNK_ELEMENTS = 128,
  MOST_UNIFORM_BYTES = 16 << 10,
  MOST_WEIGHT = 20000,
  NEAR_OPS = 48 // older ones are taken to conflict, which keeps planning linear
};

typedef struct {
  int count, shift; // each command has 1 << shift threads
  bool deferred;
} Round;

typedef struct {
  const TeguStretch *stretch;
  TeguStep *step;
  int count;      // of the ops taken
  int *rounds_of; // by op
  int *records_of;
  Round *rounds;
  int round_count;
  char *records;
  int record_bytes;
} Script;

bool tegu_starts_layered_list(const TeguOp *ops, int available) {
  for (const TeguOp *op = ops; op < ops + available; op++) {
    if (op->extent != ops->extent || !tegu_can_join_list(op))
      return false;
    if (op->traits->in_place)
      return true;
  }
  return false;
}

int tegu_listable_ops(const TeguOp *ops, int available) {
  const bool with_layers = tegu_starts_layered_list(ops, available);
  int count = 0, weight = 0;
  while (count < available &&
         (with_layers ? tegu_can_join_list(&ops[count]) : ops[count].route == TEGU_LISTED) &&
         weight < MOST_WEIGHT && ops[count].uniforms - ops->uniforms < MOST_UNIFORM_BYTES)
    weight += ops[count++].traits->body->weight;
  return count;
}

static int thread_shift(const TeguOp *op) {
  TeguBox points = tegu_op_points(op);
  int shift = WARP_SHIFT;
  while (1 << shift < tegu_list_threads() && 1 << shift < tegu_box_count(&points))
    shift++;
  return shift;
}

static void schedule(Script *script) {
  const TeguOp *ops = script->stretch->ops;
  for (int n = 0, earliest = 0; n < script->count; n++) {
    if (n > NEAR_OPS)
      earliest = tegu_most(earliest, script->rounds_of[n - NEAR_OPS - 1] + 1);
    int at = earliest, shift = thread_shift(&ops[n]);
    for (int earlier = n - 1; earlier >= tegu_most(0, n - NEAR_OPS); earlier--)
      if (script->rounds_of[earlier] >= at && tegu_ops_conflict(&ops[earlier], &ops[n]))
        at = script->rounds_of[earlier] + 1;
    Round *round = &script->rounds[at];
    while ((round->count + 1) << tegu_most(round->shift, shift) > tegu_list_threads())
      round++;
    round->count++;
    round->shift = tegu_most(round->shift, shift);
    round->deferred |= ops[n].traits->contested_count > 0;
    script->rounds_of[n] = (int)(round - script->rounds);
    script->round_count = tegu_most(script->round_count, script->rounds_of[n] + 1);
  }
}

static int by_id(const void *a, const void *b) {
  uint32_t first = (*(const TeguTraits *const *)a)->id,
           second = (*(const TeguTraits *const *)b)->id;
  return (first > second) - (first < second);
}

// The source depends on which bodies occur, and not on their order or number.
static void keep_distinct_bodies(TeguStep *step) {
  qsort(step->bodies, (size_t)step->body_count, sizeof *step->bodies, by_id);
  int kept = 0;
  for (int n = 0; n < step->body_count; n++)
    if (!kept || step->bodies[n] != step->bodies[kept - 1])
      step->bodies[kept++] = step->bodies[n];
  step->body_count = kept;
}

static int record_size(const TeguOp *op) {
  return (int)(sizeof(TeguRecord) + (size_t)op->traits->body->slot_count * sizeof(int));
}

static void write_record(char *to, const Script *script, const TeguOp *op) {
  TeguRecord record = {.range = tegu_range_of(op)};
  const TeguRange *range = &record.range;
  int across = range->end[2] - range->low[2], slice = across * (range->end[1] - range->low[1]);
  record.points = slice * (range->end[0] - range->low[0]);
  record.inverse[0] = 1.f / (float)slice;
  record.inverse[1] = 1.f / (float)across;
  while (script->step->bodies[record.body] != op->traits)
    record.body++;
  memcpy(to, &record, sizeof record);
  memcpy(to + sizeof record,
         script->stretch->variables + (op->storages - script->stretch->ops->storages),
         (size_t)record_size(op) - sizeof record);
}

// Sweeps repeat their commands, so most records are shared.
static void write_records(Script *script) {
  const TeguOp *ops = script->stretch->ops;
  for (int n = 0; n < script->count; n++) {
    char *record = script->records + script->record_bytes;
    write_record(record, script, &ops[n]);
    int same = n - 1;
    while (same >= 0 &&
           (ops[same].traits != ops[n].traits || memcmp(script->records + script->records_of[same],
                                                        record, (size_t)record_size(&ops[n])) != 0))
      same--;
    script->records_of[n] = same >= 0 ? script->records_of[same] : script->record_bytes;
    if (same < 0)
      script->record_bytes += record_size(&ops[n]);
  }
}

static const TeguStorage *storage_of(const TeguStretch *stretch, int variable) {
  return stretch->ops->storages[stretch->positions[variable]];
}

// With `by_sweeps`, only red-black sweeps of layers count.
static bool *find_written(const TeguStretch *stretch, bool by_sweeps) {
  bool *written = tegu_allocate((size_t)stretch->variable_count + 1, sizeof *written);
  const int *variable = stretch->variables;
  for (const TeguOp *op = stretch->ops; op < stretch->ops + stretch->count; op++)
    for (int slot = 0; slot < op->traits->body->slot_count; slot++)
      written[*variable++] |= op->traits->written[slot] && (op->traits->in_place || !by_sweeps);
  return written;
}

// Written variables gain most from shared memory, so they come first. One with layers takes so long
// to copy that only sweeps make up for it. Places count from the end of shared memory. Returns the
// number of chunks.
static int stage(TeguListVariable *variables, const TeguStretch *stretch, int script_bytes) {
  bool *written = find_written(stretch, false), *swept = find_written(stretch, true);
  int top = tegu_device_profile()->block_shared_bytes, chunks = 0;
  for (int pass = 0; pass < 2; pass++)
    for (int n = 0; n < stretch->variable_count; n++) {
      const TeguStorage *storage = storage_of(stretch, n);
      variables[n].position = stretch->positions[n];
      if (written[n] != (pass == 0) || !tegu_is_tiny(storage->extent) ||
          (storage->layers > 1 && !swept[n]))
        continue;
      int64_t bytes = (int64_t)tegu_storage_bytes(storage);
      int64_t count = (bytes / (int64_t)tegu_real_size + CHUNK_ELEMENTS - 1) / CHUNK_ELEMENTS;
      if (script_bytes + (chunks + count) * (int64_t)sizeof(TeguChunk) > top - bytes)
        continue;
      top -= (int)bytes;
      variables[n] = (TeguListVariable){
          stretch->positions[n], true, written[n] && stretch->outlives[n], top, chunks, (int)count};
      chunks += (int)count;
    }
  free(written);
  free(swept);
  return chunks;
}

static void write_chunks(TeguChunk *chunks, const TeguListVariable *variable, size_t bytes) {
  int elements = (int)(bytes / tegu_real_size);
  for (int n = 0; n < variable->chunk_count; n++)
    chunks[variable->first_chunk + n] =
        (TeguChunk){.place = variable->place + n * CHUNK_ELEMENTS * (int)tegu_real_size,
                    .count = tegu_least(CHUNK_ELEMENTS, elements - n * CHUNK_ELEMENTS)};
}

// A round is its first command | count << 16 | shift << 24 | deferred << 28. A command is the
// offsets of its record | of its uniforms << 16.
static void write_rounds(char *bytes, const TeguList *list, const Script *script, int records) {
  uint32_t *rounds = (uint32_t *)(bytes + list->header.rounds);
  uint32_t *commands = (uint32_t *)(bytes + list->header.commands);
  for (int n = 0, first = 0; n < script->round_count; first += script->rounds[n++].count)
    rounds[n] =
        (uint32_t)(first | script->rounds[n].shift << 24 | script->rounds[n].deferred << 28);
  const TeguOp *ops = script->stretch->ops;
  for (int n = 0; n < script->count; n++) {
    uint32_t *round = &rounds[script->rounds_of[n]];
    uint32_t uniforms = (uint32_t)(list->uniforms + (ops[n].uniforms - ops->uniforms));
    commands[(*round & 0xffff) + (*round >> 16 & 0xff)] =
        (uint32_t)(records + script->records_of[n]) | uniforms << 16;
    *round += 1 << 16;
  }
}

// NULL if the script is too long for shared memory.
static TeguList *assemble(const Script *script) {
  const TeguStretch *stretch = script->stretch;
  int uniform_bytes = (int)tegu_uniform_bytes(stretch->ops, script->count);
  TeguListHeader header = {.view_count = stretch->variable_count,
                           .round_count = script->round_count};
  header.rounds = header.view_count * (int)sizeof(TeguBufferView);
  header.commands = header.rounds + (header.round_count + 1) * (int)sizeof(uint32_t);
  int records = header.commands + script->count * (int)sizeof(uint32_t);
  header.chunks = (int)tegu_round_up(records + script->record_bytes, 8);
  if (header.chunks + uniform_bytes >= tegu_device_profile()->block_shared_bytes)
    return NULL;
  TeguListVariable *variables = tegu_plan_memory((size_t)header.view_count + 1, sizeof *variables);
  header.chunk_count = stage(variables, stretch, header.chunks + uniform_bytes);
  int uniforms = header.chunks + header.chunk_count * (int)sizeof(TeguChunk);
  header.bytes = uniforms + uniform_bytes;

  char *bytes = tegu_plan_memory((size_t)uniforms, 1);
  TeguList *list = tegu_plan_memory(1, sizeof *list);
  *list = (TeguList){header, bytes, uniforms, variables};
  write_rounds(bytes, list, script, records);
  memcpy(bytes + records, script->records, (size_t)script->record_bytes);
  for (int n = 0; n < header.view_count; n++)
    write_chunks((TeguChunk *)(bytes + header.chunks), &variables[n],
                 tegu_storage_bytes(storage_of(stretch, n)));
  return list;
}

static const TeguList *write_script(const TeguStretch *stretch, TeguStep *step) {
  size_t count = (size_t)stretch->count, record_bytes = 0;
  for (size_t n = 0; n < count; n++)
    record_bytes += (size_t)record_size(&stretch->ops[n]);
  Script script = {.stretch = stretch,
                   .step = step,
                   .count = stretch->count,
                   .rounds_of = tegu_allocate(count, sizeof(int)),
                   .records_of = tegu_allocate(count, sizeof(int)),
                   .rounds = tegu_allocate(count + 1, sizeof(Round)),
                   .records = tegu_allocate(record_bytes, 1)};
  schedule(&script);
  write_records(&script);
  const TeguList *list = assemble(&script);
  free(script.rounds_of);
  free(script.records_of);
  free(script.rounds);
  free(script.records);
  return list;
}

TeguStep *tegu_plan_list(const TeguStretch *stretch) {
  const TeguOp *ops = stretch->ops;
  TeguStep *step = tegu_step_new(TEGU_LISTED, ops, stretch->count,
                                 "a list holds the loops of tiny levels, and no others");
  keep_distinct_bodies(step);
  if (!tegu_claim_list_kernel(step))
    return step;
  step->list = write_script(stretch, step);
  if (!step->list) {
    TeguStretch half = tegu_describe(ops, stretch->count / 2, 0, 0);
    return tegu_plan_list(&half);
  }
  return step;
}
