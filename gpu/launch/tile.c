#include "gpu/launch/launch.h"
#include "gpu/launch/views.h"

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

void tegu_launch_tile(const TeguStep *step, const TeguOp *ops) {
  const TeguTile *tile = step->tile;
  const TeguBox *cells = &ops->extent->layout.cells;
  TeguArguments arguments;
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
  memcpy(uniforms, ops->uniforms, tegu_uniform_bytes(step, ops));
  tegu_start_kernel(step, blocks, tegu_thread_count(&tile->shape), &arguments,
                    (size_t)(uniforms - arguments.bytes) + tegu_uniform_bytes(step, ops),
                    tegu_profiling ? tile_traffic(tile, ops) : 0);
  for (int n = 0; n < tile->variable_count; n++)
    tegu_arena_give(given_up[n]);
}
