#include "gpu/launch/launch.h"
#include "gpu/launch/views.h"
#include "gpu/plan/march.h"

#include <string.h>

// Returns the block that the variable has given up, or NULL.
static TeguBlock *place_variable(TeguBufferView *view, const TeguVariable *variable,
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
    reals += cells * (size_t)(tegu_reads_old_cells(tile, n) + tegu_is_stored_everywhere(variable));
  }
  return reals * tegu_real_size;
}

static void set_level(TeguTileHeader *header, const TeguOp *ops, const int tiles[3]) {
  const TeguBox *cells = &ops->extent->layout.cells;
  *header = (TeguTileHeader){0};
  for (int axis = 0; axis < 3; axis++) {
    header->low[axis] = cells->low[axis];
    header->high[axis] = cells->high[axis];
    header->tiles[axis] = tiles[axis];
  }
}

static void set_inside(TeguTileHeader *header, const TeguBox *box) {
  for (int axis = 0; axis < 3; axis++)
    header->inside[axis][0] = box->low[axis], header->inside[axis][1] = box->high[axis];
}

// A block for each tile. The last axis is the first direction.
static TeguLaunch launch_of(const TeguStep *step, const TeguArguments *arguments) {
  TeguLaunch launch = {
      &step->compiled->kernel, {1, 1, 1}, tegu_thread_count(&step->tile->shape), arguments};
  for (int axis = 0; axis < step->tile->dimension; axis++)
    launch.blocks[step->tile->dimension - 1 - axis] = arguments->tile.tiles[axis];
  return launch;
}

static void start(const TeguStep *step, const TeguLaunch *launch, size_t bytes, const TeguOp *ops,
                  double share) {
  size_t traffic = tegu_profiling ? (size_t)(share * (double)tile_traffic(step->tile, ops)) : 0;
  tegu_start_kernel(step, launch->blocks, launch->threads, launch->arguments, bytes, traffic);
}

static void start_whole(const TeguStep *step, const TeguOp *ops, TeguArguments *arguments,
                        size_t bytes) {
  const TeguBox *cells = &ops->extent->layout.cells;
  int tiles[3] = {1, 1, 1};
  for (int axis = 0; axis < step->tile->dimension; axis++)
    tiles[axis] = tegu_tiles_along(step->tile, &step->tile->shape, axis,
                                   cells->high[axis] - cells->low[axis]);
  set_level(&arguments->tile, ops, tiles);
  arguments->tile.report = tegu_results_report(step, ops, tegu_product(tiles));
  TeguLaunch launch = launch_of(step, arguments);
  start(step, &launch, bytes, ops, 1);
}

static void start_shell_and_inside(const TeguStep *step, const TeguOp *ops, TeguArguments *outer,
                                   size_t bytes) {
  TeguMarchSplit split =
      tegu_march_split(step->tile, step->marching->tile, &ops->extent->layout.cells);
  int64_t shell_blocks = tegu_product(split.shell_tiles) - tegu_box_count(&split.tiles);
  TeguArguments inner;
  memcpy(&inner, outer, bytes);
  set_level(&outer->tile, ops, split.shell_tiles);
  set_inside(&outer->tile, &split.tiles);
  set_level(&inner.tile, ops, split.marching_tiles);
  set_inside(&inner.tile, &split.cells);
  inner.tile.segment_rows = split.segment_rows;
  inner.tile.report = outer->tile.report =
      tegu_results_report(step, ops, shell_blocks + tegu_product(split.marching_tiles));
  if (step->result_count)
    inner.tile.report.partials += shell_blocks * step->result_count;
  TeguLaunch shell = launch_of(step, outer), inside = launch_of(step->marching, &inner);
  shell.blocks[0] = (int)shell_blocks, shell.blocks[1] = shell.blocks[2] = 1;
  if (split.segment_rows && !tegu_profiling) {
    tegu_device_launch_pair(&shell, &inside);
    return;
  }
  double share = (double)tegu_box_count(&split.cells) / (double)ops->extent->cells;
  start(step, &shell, bytes, ops, 1 - share);
  if (split.segment_rows)
    start(step->marching, &inside, bytes, ops, share);
}

void tegu_launch_tile(const TeguStep *step, const TeguOp *ops) {
  const TeguTile *tile = step->tile;
  TeguArguments arguments;
  TeguBufferView *views = (TeguBufferView *)(&arguments.tile + 1);
  TeguBlock *given_up[tile->variable_count + 1];
  for (int n = 0; n < tile->variable_count; n++)
    given_up[n] =
        place_variable(&views[n], &tile->variables[n], ops->storages[tile->variables[n].position]);
  char *uniforms = (char *)(views + tile->variable_count);
  size_t uniform_bytes = tegu_uniform_bytes(ops, step->op_count);
  memcpy(uniforms, ops->uniforms, uniform_bytes);
  size_t bytes = (size_t)(uniforms - arguments.bytes) + uniform_bytes;
  (step->marching ? start_shell_and_inside : start_whole)(step, ops, &arguments, bytes);
  for (int n = 0; n < tile->variable_count; n++)
    tegu_arena_give(given_up[n]);
}
