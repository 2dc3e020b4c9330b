// The launch of a run over items. It fuses with nothing, so it waits in no queue.
#include "gpu/sparse/items.h"

#include "gpu/launch/kernels.h"
#include "gpu/launch/results.h"
#include "gpu/launch/views.h"
#include "gpu/queue/queue.h"
#include "gpu/sparse/stage.h"

#include <stdlib.h>
#include <string.h>

static TeguBufferView view_of(const TeguItemRun *run, int n) {
  const TeguItemSlot *slot = &run->slots[n];
  if (slot->buffer)
    return tegu_view_of(tegu_buffer_storage(slot->buffer));
  const TeguIntent intent = tegu_traits(run->body)->written[n] ? TEGU_WRITE : TEGU_READ;
  return (TeguBufferView){.base = (uintptr_t)tegu_array_device(slot->array, intent),
                          .layer_stride = run->finder ? run->finder->layer_stride : 0};
}

static void pack_inputs(char *to, const TeguItemRun *run) {
  const TeguTraits *traits = tegu_traits(run->body);
  for (int n = 0; n < run->body->slot_count; n++) {
    const TeguBufferView view = view_of(run, n);
    to = mempcpy(to, &view, sizeof view);
  }
  tegu_pack_uniforms(to, traits, run->numbers);
  if (run->finder)
    memcpy(to + traits->uniform_bytes, run->finder->mesh, run->finder->bytes);
}

// Returns the block that holds the inputs, or NULL if they stand in the arguments.
static TeguBlock *place_inputs(char *after_header, const TeguItemRun *run) {
  if (tegu_item_inputs_fit(run)) {
    pack_inputs(after_header, run);
    return NULL;
  }
  const size_t bytes = tegu_item_input_bytes(run);
  char *inputs = tegu_allocate(bytes, 1);
  pack_inputs(inputs, run);
  TeguBlock *block = tegu_arena_take(bytes, "a loop's inputs");
  tegu_device_copy(block->memory, inputs, bytes, TEGU_TO_DEVICE, "a loop's inputs");
  memcpy(after_header, &block->memory, sizeof block->memory);
  free(inputs);
  return block;
}

void tegu_launch_items(const TeguItemRun *run) {
  if (run->count == 0)
    return;
  const TeguTraits *traits = tegu_traits(run->body);
  if (traits->result_count && !tegu_results_have_room(run->body))
    tegu_wait_for_results();
  const TeguStep *step = tegu_item_kernel(run);
  tegu_queue_run();
  tegu_give_kernels(NULL, 0);
  struct {
    TeguItemHeader header;
    char inputs[TEGU_MAX_ARGUMENT_BYTES - sizeof(TeguItemHeader)];
  } arguments = {.header = {.count = run->count,
                            .blocks = tegu_stage_blocks(run->count, traits->result_count > 0)}};
  TeguBlock *inputs = place_inputs(arguments.inputs, run);
  TeguOp op = {.traits = traits};
  if (traits->result_count)
    op.first_result = tegu_results_expect(traits, run->results);
  arguments.header.report = tegu_results_report(step, &op, arguments.header.blocks);
  tegu_start_kernel(
      step, (int[]){arguments.header.blocks, 1, 1}, TEGU_CELL_THREADS, &arguments,
      sizeof arguments.header + (inputs ? sizeof inputs->memory : tegu_item_input_bytes(run)), 0);
  tegu_arena_give(inputs);
}
