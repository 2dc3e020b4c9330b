// The launches of groups and passes. They wait in a queue, so that new kernels are compiled
// together and recurring sequences are replayed as graphs.
#include "base/map.h"
#include "gpu/launch/kernels.h"
#include "gpu/launch/results.h"
#include "gpu/launch/views.h"
#include "gpu/plan/step.h"
#include "gpu/sparse/group.h"

#include <stdlib.h>
#include <string.h>

enum {
  // The device starts on this many launches while the host prepares more. While kernels wait to be
  // compiled, it is better to find as many of them as possible.
  USUAL_BATCH = 32,
  LONGEST_BATCH = 1024,
  // One block takes a step this small sooner than a launch of its own would.
  FEW_CELLS = 2 * TEGU_CELL_THREADS,
  HOST_BLOCK_CELLS = 4096,
  BLOCKS_PER_PROCESSOR = 32,
  REDUCING_BLOCKS_PER_PROCESSOR = 4
};

typedef struct {
  const TeguStep *step;
  int blocks, first_result;
  bool reports;
  size_t bytes, large_bytes;
  void *large_inputs; // on the heap, if they do not fit the arguments
  _Alignas(8) char arguments[TEGU_MAX_ARGUMENT_BYTES];
} Queued;

static Queued queue[LONGEST_BATCH];
static int queued_count;
static bool has_new_kernels;

static void launch(Queued *queued) {
  TeguBlock *inputs = NULL;
  if (queued->large_inputs) {
    inputs = tegu_arena_take(queued->large_bytes, "a loop's inputs");
    tegu_device_copy(inputs->memory, queued->large_inputs, queued->large_bytes, TEGU_TO_DEVICE,
                     "a loop's inputs");
    memcpy(queued->arguments + sizeof(TeguCellHeader), &inputs->memory, sizeof inputs->memory);
    free(queued->large_inputs);
  }
  const TeguStep *step = queued->step;
  if (queued->reports) {
    const TeguTraits *const *first = step->bodies;
    while (step->result_count && !(*first)->result_count)
      first++;
    TeguOp op = {.traits = *first, .first_result = queued->first_result};
    TeguReport report = tegu_results_report(step, &op, queued->blocks);
    memcpy(queued->arguments, &report, sizeof report);
  }
  tegu_start_kernel(step, (int[]){queued->blocks, 1, 1}, TEGU_CELL_THREADS, queued->arguments,
                    queued->bytes, 0);
  tegu_arena_give(inputs);
}

void tegu_launch_queued(void) {
  static bool running; // a fatal error in here must not come back through the handlers at exit
  if (running || queued_count == 0)
    return;
  running = true;
  tegu_give_kernels(NULL, 0);
  tegu_device_begin_batch();
  for (int n = 0; n < queued_count; n++)
    launch(&queue[n]);
  tegu_device_end_batch();
  queued_count = 0;
  has_new_kernels = running = false;
}

static Queued *next_launch(const TeguStep *step, int blocks) {
  if (queued_count >= (has_new_kernels ? LONGEST_BATCH : USUAL_BATCH))
    tegu_launch_queued();
  Queued *queued = &queue[queued_count++];
  queued->step = step;
  queued->blocks = blocks;
  queued->reports = false;
  queued->large_inputs = NULL;
  return queued;
}

// A power of two, so that a mesh which changes a little keeps its launches.
static int blocks_within(int64_t items, int most_per_processor) {
  const TeguDeviceInfo *device = tegu_device();
  const int64_t each = device->is_host ? HOST_BLOCK_CELLS : TEGU_CELL_THREADS;
  const int most = most_per_processor * device->multiprocessors;
  int blocks = 1;
  while (blocks * each < items && blocks < most)
    blocks *= 2;
  return blocks < most ? blocks : most;
}

int tegu_pass_workers(void) {
  return tegu_device()->is_host ? 1 : TEGU_CELL_THREADS;
}

int tegu_blocks_for(int64_t items) {
  return blocks_within(items, BLOCKS_PER_PROCESSOR);
}

static void give_source(TeguStep *step, char *source, const char *kind) {
  tegu_give_source(step, source, kind);
  free(source);
  has_new_kernels = true;
}

void tegu_enqueue_pass(TeguPass *pass, int blocks, const void *arguments, size_t bytes) {
  tegu_close_group();
  if (!pass->step) {
    TeguBody *body = tegu_allocate(1, sizeof *body);
    body->file = pass->name;
    pass->step = tegu_step_new(TEGU_PLAIN, &(TeguOp){.traits = tegu_traits(body)}, 1,
                               "it is a pass over the tree");
    give_source(pass->step, tegu_render_pass(pass), "pass");
  }
  Queued *queued = next_launch(pass->step, blocks);
  memcpy(queued->arguments, arguments, queued->bytes = bytes);
}

// ---- Groups -------------------------------------------------------------------------------------

static TeguStep *new_step(const TeguGroup *group, const TeguCellTables *tables) {
  TeguOp *ops = tegu_allocate((size_t)group->phase_count, sizeof *ops);
  for (int n = 0; n < group->phase_count; n++)
    ops[n].traits = group->phases[n].traits;
  TeguStep *step = tegu_step_new(TEGU_PLAIN, ops, group->phase_count,
                                 group->is_cascade ? "it is repeated on each level"
                                                   : "the next loop has other cells, or needs its "
                                                     "neighbours' results");
  free(ops);
  step->dimension = tables->dimension;
  give_source(step, tegu_render_group(group, step, tables->level_count),
              group->is_cascade ? "cascade" : "cells");
  return step;
}

// A kernel depends on the bodies and on which of their slots share arrays, and on nothing else.
static const TeguStep *step_for(const TeguGroup *group, const TeguCellTables *tables) {
  static TeguMap steps;
  int key[1 + group->stage_count + 4 * group->phase_count + 2 * group->slot_count +
          group->array_count];
  int *at = key;
  *at++ = group->is_cascade;
  for (const TeguCellStage *stage = group->stages; stage < group->stages + group->stage_count;
       stage++)
    *at++ = -stage->phase_count;
  for (const TeguPhase *phase = group->phases; phase < group->phases + group->phase_count;
       phase++) {
    *at++ = (int)phase->traits->id;
    for (int part = 0; part < 3; part++)
      *at++ = (int)phase->guards[part];
  }
  for (int n = 0; n < group->slot_count; n++)
    *at++ = group->slots[n].own, *at++ = group->slots[n].others;
  for (int n = 0; n < group->array_count; n++)
    *at++ = group->arrays[n].array->holds_ints;
  void **place = tegu_map_place(&steps, key, sizeof key);
  return *place ? *place : (*place = new_step(group, tables));
}

static void write_inputs(char *to, const TeguGroup *group) {
  for (int n = 0; n < group->array_count; n++)
    to = mempcpy(to, &group->arrays[n].address, sizeof(void *));
  for (int n = 0; n < group->stage_count; n++)
    to = mempcpy(to, group->stages[n].spans, sizeof group->stages[n].spans);
  if (group->is_cascade) {
    memcpy(memset(to, 0, TEGU_MOST_TURNS), group->turns, (size_t)group->turn_count);
    to += TEGU_MOST_TURNS;
  }
  memcpy(to, group->uniforms, (size_t)group->byte_count);
}

static void queue_steps(const TeguGroup *group, const TeguStep *step,
                        const TeguCellHeader *header) {
  Queued *queued = next_launch(step, header->blocks);
  queued->reports = true;
  queued->first_result = group->first_result;
  memcpy(queued->arguments, header, sizeof *header);
  const size_t bytes = tegu_input_bytes(group);
  if (!tegu_inputs_fit(group))
    queued->large_inputs = tegu_allocate(queued->large_bytes = bytes, 1);
  write_inputs(queued->large_inputs ? queued->large_inputs : queued->arguments + sizeof *header,
               group);
  queued->bytes = sizeof *header + (queued->large_inputs ? sizeof(void *) : bytes);
}

static int64_t expected_cells(const TeguCellTables *tables, const TeguSpan spans[2], int level) {
  int64_t count = 0;
  for (const TeguSpan *span = spans; span < spans + 2 && span->set >= 0; span++) {
    const int *expected = tables->expected + span->set * (tables->level_count + 1);
    for (int at = level + span->first_level > 0 ? level + span->first_level : 0;
         at <= level + span->last_level && at < tables->level_count; at++)
      count += expected[at];
  }
  return count;
}

static TeguCellHeader header_for(const TeguGroup *group, const TeguCellTables *tables, int level,
                                 int last) {
  TeguArray *const arrays[] = {tables->neighbours, tables->homes, tables->parents, tables->children,
                               tables->guards,     tables->lists, tables->starts};
  TeguCellHeader header = {.layer_stride = tables->layer_stride,
                           .turn_count = group->turn_count,
                           .level = level,
                           .direction = last < level ? -1 : 1};
  for (size_t n = 0; n < sizeof arrays / sizeof(TeguArray *); n++)
    header.tables[n] = tegu_array_device(arrays[n], TEGU_READ);
  return header;
}

// A large step has a launch to itself. One block takes the small steps between, with barriers.
void tegu_launch_group(const TeguGroup *group, const TeguCellTables *tables, int level, int last) {
  const TeguStep *step = step_for(group, tables);
  TeguCellHeader header = header_for(group, tables, level, last);
  const int count = group->turn_count * (abs(last - level) + 1);
  for (int at = 0; at < count; at++) {
    const int64_t cells =
        expected_cells(tables, group->stages[group->turns[at % group->turn_count]].spans,
                       level + header.direction * (at / group->turn_count));
    if (cells == 0 && !group->result_count)
      continue;
    const int blocks = cells <= FEW_CELLS    ? 1
                       : group->result_count ? blocks_within(cells, REDUCING_BLOCKS_PER_PROCESSOR)
                                             : tegu_blocks_for(cells);
    if (header.blocks && (blocks > 1 || header.blocks > 1)) {
      queue_steps(group, step, &header);
      header.blocks = 0;
    }
    if (!header.blocks)
      header.first_step = at;
    header.blocks = blocks;
    header.end_step = at + 1;
  }
  if (header.blocks)
    queue_steps(group, step, &header);
}
