#include "gpu/plan/layered.h"
#include "gpu/launch/launch.h"
#include "gpu/launch/views.h"

#include <string.h>

enum {
  WARP_SHIFT = 5,
  BUSY_THREADS = 1 << 18, // with fewer, a GPU mostly waits for memory
  MOST_IN_SLICE = 4,      // so that the cache still holds them for the next loop, or the next part
  FEWEST_ALIGNED = 128,
  MOST_PARTIALS = 2048,
  HOST_BLOCK_TILES = 64,
  MOST_HOST_BLOCKS = 256
};

// Gives the variable its memory. Returns a snapshot that was taken of it, or NULL.
static TeguBlock *place(TeguLayeredView *to, const TeguLayered *layered, int n, const TeguOp *ops) {
  const TeguLayeredVariable *variable = &layered->uses[n];
  TeguStorage *storage = ops->storages[variable->position];
  bool clears = !storage->block && tegu_can_clear(layered, variable);
  if (clears)
    storage->block = tegu_storage_spare(storage);
  tegu_storage_materialise(storage);
  *to = (TeguLayeredView){tegu_view_of(storage), clears ? storage->layers : 0};
  TeguBlock *snapshot = variable->copied ? tegu_snapshot_of(storage) : NULL;
  to->view.other = (intptr_t)tegu_origin_in(storage, snapshot);
  return snapshot;
}

static void cover(TeguRange *range, const TeguBox *box) {
  for (int axis = 0; axis < 3; axis++) {
    range->low[axis] = tegu_least(range->low[axis], box->low[axis]);
    range->end[axis] = tegu_most(range->end[axis], box->high[axis]);
  }
}

// A warp that writes part of a line of the cache is a third slower, which is worth one more warp
// in a long row.
static void align_with_rows(TeguRange *range, const TeguLayout *layout) {
  if (range->end[1] - range->low[1] >= FEWEST_ALIGNED)
    range->low[1] = layout->stored.low[1];
}

static void divide_into_tiles(TeguLayeredHeader *header, bool in_pairs) {
  const TeguRange *range = &header->range;
  int width = range->end[1] - range->low[1], rows = range->end[0] - range->low[0];
  while (header->width_shift < WARP_SHIFT && 1 << header->width_shift < width)
    header->width_shift++;
  int tile_rows = (TEGU_LOOP_THREADS >> header->width_shift) * (1 + in_pairs);
  header->tiles_across = ((width - 1) >> header->width_shift) + 1;
  header->tiles = header->tiles_across * ((rows - 1) / tile_rows + 1);
}

static int loop_blocks(const TeguStep *step, int tiles) {
  int blocks = tiles;
  if (tegu_device()->is_host)
    blocks = tegu_least((tiles - 1) / HOST_BLOCK_TILES + 1, MOST_HOST_BLOCKS);
  return step->result_count ? tegu_least(blocks, MOST_PARTIALS / step->result_count + 1) : blocks;
}

// As many as fill the GPU, and then as few as give none of them more layers.
static int slices_for(const TeguLayered *layered, int layers, int tiles) {
  if (!layered->has_slices || !tegu_device()->gpu_shapes)
    return 1;
  int wanted = layered->of_fills ? layers : BUSY_THREADS / TEGU_LOOP_THREADS / tiles + 1;
  int each = tegu_least((layers - 1) / wanted + 1, MOST_IN_SLICE);
  return (layers - 1) / each + 1;
}

void tegu_launch_layered(const TeguStep *step, const TeguOp *ops) {
  const TeguLayered *layered = step->layered;
  TeguArguments arguments;
  TeguLayeredHeader *header = (TeguLayeredHeader *)&arguments;
  TeguRange *ranges = (TeguRange *)(header + 1);
  TeguLayeredView *views = (TeguLayeredView *)(ranges + step->op_count);
  char *uniforms = (char *)(views + layered->variable_count);
  size_t uniform_bytes = tegu_uniform_bytes(ops, step->op_count), traffic = 0;
  memcpy(uniforms, ops->uniforms, uniform_bytes);
  *header = (TeguLayeredHeader){.range = tegu_range_of(ops)};
  for (int n = 0; n < step->op_count; n++) {
    TeguBox points = tegu_op_points(&ops[n]);
    ranges[n] = tegu_range_of(&ops[n]);
    cover(&header->range, &points);
  }
  TeguBlock *snapshots[layered->variable_count];
  int layers = 1;
  for (int n = 0; n < layered->variable_count; n++) {
    const TeguStorage *storage = ops->storages[layered->uses[n].position];
    snapshots[n] = place(&views[n], layered, n, ops);
    if (views[n].blank_layers)
      cover(&header->range, &storage->extent->layout.stored);
    layers = tegu_most(layers, storage->layers);
    traffic += layered->of_fills ? 0 : tegu_storage_bytes(storage);
  }
  align_with_rows(&header->range, &ops->extent->layout);
  divide_into_tiles(header, layered->in_pairs);
  header->range.blocks =
      layered->of_fills ? layered->chain_count : loop_blocks(step, header->tiles);
  header->slices = slices_for(layered, layers, header->tiles);
  header->report = tegu_results_report(step, ops, header->range.blocks);
  tegu_start_kernel(step, (int[]){header->range.blocks, header->slices, 1},
                    layered->of_fills ? TEGU_FILL_THREADS : TEGU_LOOP_THREADS, &arguments,
                    (size_t)(uniforms - (char *)header) + uniform_bytes, traffic);
  for (int n = 0; n < layered->variable_count; n++)
    tegu_arena_give(snapshots[n]);
}
