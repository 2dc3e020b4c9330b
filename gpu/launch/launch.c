#include "gpu/launch/launch.h"

#include "gpu/plan/list.h"
#include "gpu/plan/tile.h"
#include "gpu/queue/results.h"
#include "gpu/render/render.h"

#include <stdlib.h>
#include <string.h>

enum {
  MOST_PLAIN_BLOCKS = 1 << 20,
  MOST_PLAIN_PARTIALS = 1 << 14,
  HOST_BLOCK_POINTS = 8192,
  MOST_HOST_BLOCKS = 256,
  RING_BYTES = 4 << 20
};

typedef union {
  char bytes[TEGU_MAX_ARGUMENT_BYTES];
  TeguReport report;
  TeguTileHeader tile;
} Arguments;

static void start(const TeguStep *step, const int blocks[3], int threads, const void *arguments,
                  size_t argument_bytes, size_t traffic) {
  if (tegu_profiling)
    tegu_profile_begin(&step->compiled->activity);
  tegu_device_launch(&step->compiled->kernel, blocks, threads, arguments, argument_bytes);
  if (tegu_profiling)
    tegu_profile_end(&step->compiled->activity, traffic);
}

static uintptr_t origin_in(const TeguStorage *storage, const TeguBlock *block) {
  uintptr_t offset = (uintptr_t)storage->extent->layout.origin * tegu_real_size;
  return block ? (uintptr_t)tegu_storage_start(storage, block) + offset : 0;
}

static TeguView view_of(const TeguStorage *storage) {
  const TeguLayout *layout = &storage->extent->layout;
  return (TeguView){.base = origin_in(storage, storage->block),
                    .stride = {layout->stride[0], layout->stride[1]},
                    .layer_stride = layout->layer_stride};
}

static size_t uniform_bytes(const TeguStep *step, const TeguOp *ops) {
  const TeguOp *last = &ops[step->op_count - 1];
  return (size_t)(last->uniforms - ops->uniforms) + (size_t)last->traits->uniform_bytes;
}

// ---- Tiles --------------------------------------------------------------------------------------

// Returns the block that the variable has given up, or NULL.
static TeguBlock *place_variable(TeguView *view, const TeguVariable *variable,
                                 TeguStorage *storage) {
  if (variable->from_memory || (variable->stored && variable->edges_only))
    tegu_storage_materialise(storage);
  *view = view_of(storage);
  TeguBlock *old = NULL;
  if (variable->stored && (variable->swaps || !storage->block)) {
    old = storage->block;
    storage->block = tegu_storage_spare(storage);
  }
  view->other = (intptr_t)origin_in(storage, storage->block);
  return old;
}

static size_t tile_traffic(const TeguTile *tile, const TeguOp *ops) {
  size_t reals = 0;
  for (int n = 0; n < tile->variable_count; n++) {
    const TeguVariable *variable = &tile->variables[n];
    size_t cells = (size_t)tegu_box_count(&ops->storages[variable->position]->extent->layout.cells);
    reals += cells *
             (size_t)(tegu_reads_old_cells(tile, n) + (variable->stored && !variable->edges_only));
  }
  return reals * tegu_real_size;
}

static void launch_tile(const TeguStep *step, const TeguOp *ops) {
  const TeguTile *tile = step->tile;
  const TeguBox *cells = &ops->extent->layout.cells;
  Arguments arguments;
  arguments.tile = (TeguTileHeader){0};
  int blocks[3] = {1, 1, 1};
  for (int axis = 0; axis < tile->dimension; axis++) {
    arguments.tile.low[axis] = cells->low[axis];
    arguments.tile.high[axis] = cells->high[axis];
    arguments.tile.tiles[axis] = blocks[tile->dimension - 1 - axis] =
        tegu_tiles_along(tile, &tile->shape, axis, cells->high[axis] - cells->low[axis]);
  }
  arguments.tile.report =
      tegu_results_report(step, ops, (int64_t)blocks[0] * blocks[1] * blocks[2]);
  TeguView *views = (TeguView *)(&arguments.tile + 1);
  TeguBlock *given_up[tile->variable_count + 1];
  for (int n = 0; n < tile->variable_count; n++)
    given_up[n] =
        place_variable(&views[n], &tile->variables[n], ops->storages[tile->variables[n].position]);
  char *uniforms = (char *)(views + tile->variable_count);
  memcpy(uniforms, ops->uniforms, uniform_bytes(step, ops));
  start(step, blocks, tegu_thread_count(&tile->shape), &arguments,
        (size_t)(uniforms - arguments.bytes) + uniform_bytes(step, ops),
        tegu_profiling ? tile_traffic(tile, ops) : 0);
  for (int n = 0; n < tile->variable_count; n++)
    tegu_arena_give(given_up[n]);
}

// ---- Lists --------------------------------------------------------------------------------------

// Pinned memory that no launched kernel still reads.
static char *take_from_ring(size_t bytes) {
  static char *ring;
  static size_t used;
  if (!ring)
    ring = tegu_device_allocate_pinned(RING_BYTES);
  if (used + bytes > RING_BYTES) {
    tegu_device_wait();
    used = 0;
  }
  char *taken = ring + used;
  used += (size_t)tegu_round_up((int64_t)bytes, 256);
  return taken;
}

static void stage_variable(TeguView *view, TeguChunk *chunks, const TeguListVariable *variable,
                           TeguStorage *storage) {
  uintptr_t from = (uintptr_t)tegu_storage_start(storage, storage->block);
  if (variable->returned && !storage->block)
    storage->block = tegu_storage_spare(storage);
  uintptr_t to = variable->returned ? (uintptr_t)tegu_storage_start(storage, storage->block) : 0;
  *view = view_of(storage);
  view->base = 0;
  view->other = variable->place + storage->extent->layout.origin * (int64_t)tegu_real_size;
  for (TeguChunk *chunk = chunks; chunk < chunks + variable->chunk_count; chunk++) {
    uintptr_t offset = (uintptr_t)(chunk->place - variable->place);
    chunk->from = from ? from + offset : 0;
    chunk->to = to ? to + offset : 0;
  }
}

static void launch_list(const TeguStep *step, const TeguOp *ops) {
  const TeguList *list = step->list;
  TeguListHeader header = list->header;
  char *script = take_from_ring((size_t)header.bytes);
  memcpy(script, list->script, (size_t)list->uniforms);
  memcpy(script + list->uniforms, ops->uniforms, uniform_bytes(step, ops));
  TeguView *views = (TeguView *)script;
  TeguChunk *chunks = (TeguChunk *)(script + header.chunks);
  size_t traffic = 0;
  for (int n = 0; n < header.view_count; n++) {
    const TeguListVariable *variable = &list->variables[n];
    TeguStorage *storage = ops->storages[variable->position];
    if (variable->staged) {
      stage_variable(&views[n], chunks + variable->first_chunk, variable, storage);
    } else {
      tegu_storage_materialise(storage);
      views[n] = view_of(storage);
    }
    traffic += tegu_storage_bytes(storage);
  }
  header.report = tegu_results_report(step, ops, 1);
  header.script = script;
  start(step, (int[]){1, 1, 1}, tegu_list_threads(), &header, sizeof header, traffic);
}

// ---- Plain kernels ------------------------------------------------------------------------------

static TeguBlock *snapshot_of(const TeguStorage *storage) {
  TeguBlock *block = tegu_storage_spare(storage);
  tegu_device_copy(tegu_storage_start(storage, block), tegu_storage_start(storage, storage->block),
                   tegu_storage_bytes(storage), TEGU_WITHIN_DEVICE, storage->name);
  return block;
}

// Returns a snapshot that was taken for the slot, or NULL.
static TeguBlock *place_slot(TeguView *view, const TeguOp *op, int slot) {
  TeguStorage *storage = op->storages[slot];
  tegu_storage_materialise(storage);
  *view = view_of(storage);
  bool aliased = tegu_op_aliases(op, slot);
  if (!aliased && !op->traits->contested[slot])
    return NULL;
  TeguBlock *snapshot = snapshot_of(storage);
  view->other = (intptr_t)origin_in(storage, snapshot);
  if (aliased)
    view->base = origin_in(storage, snapshot);
  return snapshot;
}

static int plain_blocks(const TeguStep *step, int64_t points) {
  bool on_host = tegu_device()->is_host;
  int64_t each = on_host ? HOST_BLOCK_POINTS : TEGU_PLAIN_THREADS;
  int most = on_host ? MOST_HOST_BLOCKS : MOST_PLAIN_BLOCKS;
  if (step->result_count)
    most = tegu_least(most, MOST_PLAIN_PARTIALS / step->result_count + 1);
  return points / each < most ? (int)((points + each - 1) / each) : most;
}

static void launch_plain(const TeguStep *step, const TeguOp *ops) {
  const TeguOp *last = &ops[step->op_count - 1];
  int slots = (int)(last->storages - ops->storages) + last->traits->body->slot_count;
  size_t bytes = tegu_plain_input_bytes(step), traffic = 0;
  bool by_value = tegu_plain_fits_arguments(step);
  Arguments arguments;
  TeguRange *ranges = by_value ? (void *)(&arguments.report + 1) : tegu_allocate(bytes, 1);
  TeguView *views = (TeguView *)(ranges + step->op_count);
  TeguBlock *held[slots + 1]; // snapshots, then the inputs
  int64_t most_points = 0;
  for (int n = 0, at = 0; n < step->op_count; n++) {
    TeguBox box = tegu_op_points(&ops[n]);
    int64_t points = tegu_box_count(&box);
    most_points = points > most_points ? points : most_points;
    ranges[n] = tegu_range_of(&ops[n]);
    for (int slot = 0; slot < ops[n].traits->body->slot_count; slot++, at++) {
      held[at] = place_slot(&views[at], &ops[n], slot);
      traffic += (size_t)points * (size_t)ops[n].storages[slot]->layers * tegu_real_size;
    }
  }
  int blocks[3] = {plain_blocks(step, most_points), step->op_count, 1};
  ranges->blocks = blocks[0];
  memcpy(views + slots, ops->uniforms, uniform_bytes(step, ops));
  held[slots] = by_value ? NULL : tegu_arena_take(bytes, "a loop's inputs");
  if (!by_value) {
    tegu_device_copy(held[slots]->memory, ranges, bytes, TEGU_TO_DEVICE, "a loop's inputs");
    free(ranges);
    bytes = sizeof held[slots]->memory;
    memcpy(&arguments.report + 1, &held[slots]->memory, bytes);
  }
  arguments.report = tegu_results_report(step, ops, blocks[0]);
  start(step, blocks, TEGU_PLAIN_THREADS, &arguments, sizeof arguments.report + bytes, traffic);
  for (int n = 0; n <= slots; n++)
    tegu_arena_give(held[n]);
}

void tegu_launch(const TeguStep *step, const TeguOp *ops) {
  if (step->route == TEGU_TILED)
    launch_tile(step, ops);
  else if (step->route == TEGU_LISTED)
    launch_list(step, ops);
  else
    launch_plain(step, ops);
}
