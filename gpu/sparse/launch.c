// The launches of stages and passes. They wait in a queue, so that new kernels are compiled
// together and recurring sequences are replayed as graphs.
#include "base/map.h"
#include "gpu/device/background.h"
#include "gpu/launch/kernels.h"
#include "gpu/launch/results.h"
#include "gpu/launch/views.h"
#include "gpu/plan/step.h"
#include "gpu/sparse/stage.h"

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
  const TeguStages *stages; // NULL for a pass
  int blocks, first_result;
  size_t bytes, large_bytes;
  void *large_inputs; // on the heap, if they do not fit the arguments
  _Alignas(8) char arguments[TEGU_MAX_ARGUMENT_BYTES];
} Queued;

static Queued queue[LONGEST_BATCH];
static int queued_count;
static bool has_new_kernels;

static bool interpret(const Queued *queued) {
  const TeguCellHeader *header = (const TeguCellHeader *)queued->arguments;
  const void *records = queued->large_inputs ? queued->large_inputs : header + 1;
  return queued->stages &&
         tegu_interpret_stages(queued->stages, *header, records, queued->first_result);
}

static void launch(Queued *queued) {
  if (interpret(queued)) {
    free(queued->large_inputs);
    return;
  }
  TeguBlock *inputs = NULL;
  if (queued->large_inputs) {
    inputs = tegu_arena_take(queued->large_bytes, "a loop's inputs");
    tegu_device_copy(inputs->memory, queued->large_inputs, queued->large_bytes, TEGU_TO_DEVICE,
                     "a loop's inputs");
    memcpy(queued->arguments + sizeof(TeguCellHeader), &inputs->memory, sizeof inputs->memory);
    free(queued->large_inputs);
  }
  const TeguStep *step = queued->step;
  if (queued->stages) {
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
  queued->stages = NULL;
  queued->large_inputs = NULL;
  return queued;
}

int tegu_cells_per_block(void) {
  return tegu_device()->is_host ? HOST_BLOCK_CELLS : TEGU_CELL_THREADS;
}

// A power of two, so that a mesh which changes a little keeps its launches.
static int blocks_within(int64_t items, int most_per_processor) {
  const TeguDeviceInfo *device = tegu_device();
  const int64_t each = tegu_cells_per_block();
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

static void give_kernel(TeguPass *pass) {
  if (pass->step)
    return;
  TeguBody *body = tegu_allocate(1, sizeof *body);
  body->file = pass->name;
  pass->step = tegu_step_new(TEGU_PLAIN, &(TeguOp){.traits = tegu_traits(body)}, 1,
                             "it is a pass over the tree");
  give_source(pass->step, tegu_render_pass(pass), "pass");
  if (tegu_compiling() == TEGU_COMPILE_IN_BACKGROUND)
    tegu_give_kernels(NULL, 0);
}

bool tegu_foresee_pass(TeguPass *pass) {
  const bool is_worthwhile =
      tegu_compiling() == TEGU_COMPILE_IN_BACKGROUND && tegu_cache_was_cold();
  if (is_worthwhile)
    give_kernel(pass);
  return is_worthwhile;
}

void tegu_enqueue_pass(TeguPass *pass, int blocks, const void *arguments, size_t bytes) {
  tegu_close_sequence();
  give_kernel(pass);
  Queued *queued = next_launch(pass->step, blocks);
  memcpy(queued->arguments, arguments, queued->bytes = bytes);
}

// ---- Stages -------------------------------------------------------------------------------------

int tegu_stage_blocks(int64_t cells, bool reduces) {
  return cells <= FEW_CELLS
             ? 1
             : blocks_within(cells, reduces ? REDUCING_BLOCKS_PER_PROCESSOR : BLOCKS_PER_PROCESSOR);
}

static TeguStep *new_step(TeguStageCode *const *codes, int count, int room) {
  TeguOp *ops = NULL;
  int op_count = 0;
  for (int n = 0; n < count; n++) {
    ops = tegu_reallocate(ops, (size_t)op_count + (size_t)codes[n]->phase_count, sizeof *ops);
    for (int phase = 0; phase < codes[n]->phase_count; phase++)
      ops[op_count++] = (TeguOp){.traits = codes[n]->phases[phase].traits};
  }
  TeguStep *step = tegu_step_new(TEGU_PLAIN, ops, op_count,
                                 room ? "it is repeated on several levels"
                                      : "the next loop has other cells, or needs its neighbours' "
                                        "results");
  free(ops);
  step->dimension = tegu_cell_tables->dimension;
  give_source(step, tegu_render_stages(codes, count, room, step), room ? "levels" : "cells");
  return step;
}

static TeguStages *new_stages(TeguStageCode *const *codes, int count, int room) {
  TeguStages *stages = tegu_allocate(1, sizeof *stages);
  const size_t bytes = (size_t)count * sizeof(TeguStageCode *);
  *stages = (TeguStages){new_step(codes, count, room),
                         memcpy(tegu_allocate(bytes, 1), codes, bytes), count, !room};
  return stages;
}

const TeguStages *tegu_stages_kernel(TeguStageCode *const *codes, int count, int room) {
  static TeguMap steps;
  uintptr_t key[count + 1];
  for (int n = 0; n < count; n++)
    key[n] = (uintptr_t)codes[n];
  key[count] = (uintptr_t)room;
  void **place = tegu_map_place(&steps, key, sizeof key);
  return *place ? *place : (*place = new_stages(codes, count, room));
}

void tegu_queue_records(const TeguStages *stages, TeguCellHeader header, const void *records,
                        int first_result) {
  const TeguCellTables *tables = tegu_cell_tables;
  TeguArray *const arrays[] = {tables->neighbours, tables->homes, tables->parents, tables->children,
                               tables->guards,     tables->lists, tables->starts};
  for (size_t n = 0; n < sizeof arrays / sizeof(TeguArray *); n++)
    header.tables[n] = tegu_array_device(arrays[n], TEGU_READ);
  header.layer_stride = tables->layer_stride;
  Queued *queued = next_launch(stages->step, header.blocks);
  queued->stages = stages;
  queued->first_result = first_result;
  memcpy(queued->arguments, &header, sizeof header);
  const size_t bytes = (size_t)header.end;
  if (!tegu_records_fit(header.end))
    queued->large_inputs = tegu_allocate(queued->large_bytes = bytes, 1);
  memcpy(queued->large_inputs ? queued->large_inputs : queued->arguments + sizeof header, records,
         bytes);
  queued->bytes = sizeof header + (queued->large_inputs ? sizeof(void *) : bytes);
}
