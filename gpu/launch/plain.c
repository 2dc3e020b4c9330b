#include "gpu/launch/launch.h"
#include "gpu/launch/views.h"

#include <stdlib.h>
#include <string.h>

enum {
  MOST_PLAIN_BLOCKS = 1 << 20,
  MOST_PLAIN_PARTIALS = 1 << 14,
  HOST_BLOCK_POINTS = 8192,
  MOST_HOST_BLOCKS = 256
};

TeguBlock *tegu_place_plain_slot(TeguBufferView *view, const TeguOp *op, int slot) {
  TeguStorage *storage = op->storages[slot];
  tegu_storage_materialise(storage);
  *view = tegu_view_of(storage);
  bool aliased = tegu_op_aliases(op, slot);
  if (!aliased && !op->traits->contested[slot])
    return NULL;
  TeguBlock *snapshot = tegu_snapshot_of(storage);
  view->other = (intptr_t)tegu_origin_in(storage, snapshot);
  if (aliased)
    view->base = tegu_origin_in(storage, snapshot);
  return snapshot;
}

int tegu_plain_blocks(int result_count, int64_t points) {
  bool on_host = tegu_device()->is_host;
  int64_t each = on_host ? HOST_BLOCK_POINTS : TEGU_PLAIN_THREADS;
  int most = on_host ? MOST_HOST_BLOCKS : MOST_PLAIN_BLOCKS;
  if (result_count)
    most = tegu_least(most, MOST_PLAIN_PARTIALS / result_count + 1);
  return points / each < most ? (int)((points + each - 1) / each) : most;
}

void tegu_launch_plain(const TeguStep *step, const TeguOp *ops) {
  const TeguOp *last = &ops[step->op_count - 1];
  int slots = (int)(last->storages - ops->storages) + last->traits->body->slot_count;
  size_t bytes = tegu_plain_input_bytes(step), traffic = 0;
  bool by_value = tegu_plain_fits_arguments(step);
  TeguArguments arguments;
  TeguRange *ranges = by_value ? (void *)(&arguments.report + 1) : tegu_allocate(bytes, 1);
  TeguBufferView *views = (TeguBufferView *)(ranges + step->op_count);
  TeguBlock *held[slots + 1]; // snapshots, then the inputs
  int64_t most_points = 0;
  for (int n = 0, at = 0; n < step->op_count; n++) {
    TeguBox box = tegu_op_points(&ops[n]);
    int64_t points = tegu_box_count(&box);
    most_points = points > most_points ? points : most_points;
    ranges[n] = tegu_range_of(&ops[n]);
    for (int slot = 0; slot < ops[n].traits->body->slot_count; slot++, at++) {
      held[at] = tegu_place_plain_slot(&views[at], &ops[n], slot);
      traffic += (size_t)points * (size_t)ops[n].storages[slot]->layers * tegu_real_size;
    }
  }
  int blocks[3] = {tegu_plain_blocks(step->result_count, most_points), step->op_count, 1};
  ranges->blocks = blocks[0];
  memcpy(views + slots, ops->uniforms, tegu_uniform_bytes(ops, step->op_count));
  held[slots] = by_value ? NULL : tegu_arena_take(bytes, "a loop's inputs");
  if (!by_value) {
    tegu_device_copy(held[slots]->memory, ranges, bytes, TEGU_TO_DEVICE, "a loop's inputs");
    free(ranges);
    bytes = sizeof held[slots]->memory;
    memcpy(&arguments.report + 1, &held[slots]->memory, bytes);
  }
  arguments.report = tegu_results_report(step, ops, blocks[0]);
  tegu_start_kernel(step, blocks, TEGU_PLAIN_THREADS, &arguments, sizeof arguments.report + bytes,
                    traffic);
  for (int n = 0; n <= slots; n++)
    tegu_arena_give(held[n]);
}
