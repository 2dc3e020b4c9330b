#include "gpu/launch/launch.h"
#include "gpu/launch/views.h"
#include "gpu/plan/march.h"

#include <string.h>

// Returns the block that the variable has given up, or NULL.
static TeguBlock *place_variable(TeguView *view, const TeguVariable *variable,
                                 TeguStorage *storage) {
  if (variable->from_memory || (variable->stored && variable->edges_only))
    tegu_storage_materialise(storage);
  *view = tegu_view_of(storage);
  TeguBlock *old = NULL;
  if (variable->stored && (variable->swaps || !storage->block)) {
    old = storage->block;
    storage->block = tegu_storage_spare(storage);
  }
  view->other = (intptr_t)tegu_origin_in(storage, storage->block);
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

// Sets the tiles along each axis, with `along_first` on axis 0, and returns how many there are.
static int64_t count_tiles(TeguTileHeader *header, const TeguTile *tile, int along_first) {
  int64_t count = header->tiles[0] = along_first;
  for (int axis = 1; axis < tile->dimension; axis++)
    count *= header->tiles[axis] =
        tegu_tiles_along(tile, &tile->shape, axis, header->high[axis] - header->low[axis]);
  return count;
}

static void start_tiles(const TeguStep *step, const TeguArguments *arguments, size_t bytes,
                        int skipped, size_t traffic) {
  int blocks[3] = {1, 1, 1}, last = step->tile->dimension - 1;
  for (int axis = 0; axis <= last; axis++)
    blocks[last - axis] = arguments->tile.tiles[axis] - (axis == 0 ? skipped : 0);
  tegu_start_kernel(step, blocks, tegu_thread_count(&step->tile->shape), arguments, bytes, traffic);
}

// Fills in the header of the arguments, and launches the step's one or two kernels.
static void start_kernels(const TeguStep *step, const TeguOp *ops, TeguArguments *arguments,
                          size_t bytes) {
  const TeguTile *tile = step->tile;
  const TeguBox *cells = &ops->extent->layout.cells;
  int length = cells->high[0] - cells->low[0];
  TeguMarchSplit split =
      step->marching ? tegu_march_split(tile, step->marching->tile, cells) : (TeguMarchSplit){0};
  TeguTileHeader tiled = {.marched = {split.first_tile, split.first_tile + split.tiles}};
  memcpy(tiled.low, cells->low, sizeof tiled.low);
  memcpy(tiled.high, cells->high, sizeof tiled.high);
  TeguTileHeader marched = tiled;
  int along_first = tegu_tiles_along(tile, &tile->shape, 0, length);
  int64_t tiles =
      count_tiles(&tiled, tile, along_first) / along_first * (along_first - split.tiles);
  int64_t segments = split.tiles ? count_tiles(&marched, step->marching->tile, split.segments) : 0;
  marched.report = tiled.report = tegu_results_report(step, ops, tiles + segments);
  size_t traffic = tegu_profiling ? tile_traffic(tile, ops) : 0;
  size_t marched_traffic = traffic / (size_t)length * (size_t)(split.end_row - split.first_row);
  arguments->tile = tiled;
  start_tiles(step, arguments, bytes, split.tiles, traffic - marched_traffic);
  if (!split.tiles)
    return;
  if (step->result_count)
    marched.report.partials += tiles * step->result_count;
  marched.marched[0] = split.first_row, marched.marched[1] = split.end_row;
  marched.segment_rows = split.segment_rows;
  arguments->tile = marched;
  start_tiles(step->marching, arguments, bytes, 0, marched_traffic);
}

void tegu_launch_tile(const TeguStep *step, const TeguOp *ops) {
  const TeguTile *tile = step->tile;
  TeguArguments arguments;
  TeguView *views = (TeguView *)(&arguments.tile + 1);
  TeguBlock *given_up[tile->variable_count + 1];
  for (int n = 0; n < tile->variable_count; n++)
    given_up[n] =
        place_variable(&views[n], &tile->variables[n], ops->storages[tile->variables[n].position]);
  char *uniforms = (char *)(views + tile->variable_count);
  size_t uniform_bytes = tegu_uniform_bytes(ops, step->op_count);
  memcpy(uniforms, ops->uniforms, uniform_bytes);
  start_kernels(step, ops, &arguments, (size_t)(uniforms - arguments.bytes) + uniform_bytes);
  for (int n = 0; n < tile->variable_count; n++)
    tegu_arena_give(given_up[n]);
}
