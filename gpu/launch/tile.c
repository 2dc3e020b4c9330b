#include "gpu/launch/launch.h"
#include "gpu/launch/views.h"
#include "gpu/plan/march.h"
#include "gpu/plan/parting.h"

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

// A step whose variables have their memory.
typedef struct {
  const TeguStep *step;
  const TeguOp *ops;
  TeguArguments arguments;
  size_t bytes, traffic;
} Placed;

// One launch of a step, with its share of the cells.
typedef struct {
  const TeguStep *step; // NULL if there is nothing to launch
  TeguLaunch launch;
  double share;
} Part;

// Fills `given_up`, by variable, with blocks that are free once the step is launched.
static void place(Placed *placed, const TeguStep *step, const TeguOp *ops, TeguBlock **given_up) {
  const TeguTile *tile = step->tile;
  TeguBufferView *views = (TeguBufferView *)(&placed->arguments.tile + 1);
  for (int n = 0; n < tile->variable_count; n++)
    given_up[n] =
        place_variable(&views[n], &tile->variables[n], ops->storages[tile->variables[n].position]);
  char *uniforms = (char *)(views + tile->variable_count);
  size_t uniform_bytes = tegu_uniform_bytes(ops, step->op_count);
  memcpy(uniforms, ops->uniforms, uniform_bytes);
  placed->step = step, placed->ops = ops;
  placed->bytes = (size_t)(uniforms - placed->arguments.bytes) + uniform_bytes;
  placed->traffic = tegu_profiling ? tile_traffic(tile, ops) : 0;
}

static void start(const Placed *placed, const Part *part) {
  if (part->step)
    tegu_start_kernel(part->step, part->launch.blocks, part->launch.threads, part->launch.arguments,
                      placed->bytes, (size_t)(part->share * (double)placed->traffic));
}

static void start_whole(Placed *placed) {
  const TeguStep *step = placed->step;
  const TeguBox tiles = tegu_tiles_of(step->tile, &placed->ops->extent->layout.cells);
  set_level(&placed->arguments.tile, placed->ops, tiles.high);
  placed->arguments.tile.report = tegu_results_report(step, placed->ops, tegu_product(tiles.high));
  start(placed, &(Part){step, launch_of(step, &placed->arguments), 1});
}

// The tiles around a box of them.
static Part shell_around(Placed *placed, const TeguBox *inside, double share) {
  const TeguBox tiles = tegu_tiles_of(placed->step->tile, &placed->ops->extent->layout.cells);
  set_level(&placed->arguments.tile, placed->ops, tiles.high);
  set_inside(&placed->arguments.tile, inside);
  TeguLaunch launch = launch_of(placed->step, &placed->arguments);
  launch.blocks[0] = (int)(tegu_box_count(&tiles) - tegu_box_count(inside));
  launch.blocks[1] = launch.blocks[2] = 1;
  return (Part){launch.blocks[0] ? placed->step : NULL, launch, share};
}

// `parts` are the shell, and the inside, whose arguments go to `inner`.
static void part_for_marching(Placed *placed, const TeguBox *limit, TeguArguments *inner,
                              Part parts[2]) {
  const TeguStep *step = placed->step;
  const TeguOp *ops = placed->ops;
  const TeguMarchSplit split =
      tegu_march_split(step->tile, step->marching->tile, &ops->extent->layout.cells, limit);
  const double share = (double)tegu_box_count(&split.cells) / (double)ops->extent->cells;
  parts[0] = shell_around(placed, &split.tiles, 1 - share);
  const int64_t shell_blocks = parts[0].launch.blocks[0];
  memcpy(inner, &placed->arguments, placed->bytes);
  set_level(&inner->tile, ops, split.marching_tiles);
  set_inside(&inner->tile, &split.cells);
  inner->tile.segment_rows = split.segment_rows;
  inner->tile.report = placed->arguments.tile.report =
      tegu_results_report(step, ops, shell_blocks + tegu_product(split.marching_tiles));
  if (step->result_count)
    inner->tile.report.partials += shell_blocks * tegu_partials_per_block(step);
  parts[1] =
      (Part){split.segment_rows ? step->marching : NULL, launch_of(step->marching, inner), share};
}

static void part_tiles(Placed *placed, const TeguBox *inside, TeguArguments *inner, Part parts[2]) {
  const TeguStep *step = placed->step;
  const TeguBox tiles = tegu_tiles_of(step->tile, &placed->ops->extent->layout.cells);
  const double share = (double)tegu_box_count(inside) / (double)tegu_box_count(&tiles);
  parts[0] = shell_around(placed, inside, 1 - share);
  placed->arguments.tile.report = tegu_results_report(step, placed->ops, 0);
  memcpy(inner, &placed->arguments, placed->bytes);
  parts[1] = (Part){step, launch_of(step, inner), share};
  for (int axis = 0; axis < step->tile->dimension; axis++) {
    inner->tile.inside[axis][1] = 0;
    parts[1].launch.blocks[step->tile->dimension - 1 - axis] =
        inside->high[axis] - inside->low[axis];
  }
}

static void start_shell_and_inside(Placed *placed) {
  TeguArguments inner;
  Part parts[2];
  part_for_marching(placed, NULL, &inner, parts);
  if (parts[1].step && !tegu_profiling) {
    tegu_device_launch_pair(&parts[0].launch, &parts[1].launch);
    return;
  }
  start(placed, &parts[0]);
  start(placed, &parts[1]);
}

void tegu_launch_tile(const TeguStep *step, const TeguOp *ops) {
  Placed placed;
  TeguBlock *given_up[step->tile->variable_count + 1];
  place(&placed, step, ops, given_up);
  (step->marching ? start_shell_and_inside : start_whole)(&placed);
  for (int n = 0; n < step->tile->variable_count; n++)
    tegu_arena_give(given_up[n]);
}

// ---- In two parts, with copies between them -----------------------------------------------------

static struct {
  Placed placed;
  TeguArguments inner;
  Part parts[2];
  TeguBlock *given_up[TEGU_MAX_ARGUMENT_BYTES / sizeof(TeguBufferView)];
} parted;

bool tegu_launch_urgent_tiles(const TeguStep *step, const TeguOp *ops, int later_count) {
  if (step->route != TEGU_TILED || !tegu_can_part(step->tile))
    return false;
  const TeguBox inside =
      tegu_tiles_that_can_wait(step->tile, ops, ops + step->op_count, later_count);
  if (!tegu_box_count(&inside))
    return false;
  place(&parted.placed, step, ops, parted.given_up);
  (step->marching ? part_for_marching : part_tiles)(&parted.placed, &inside, &parted.inner,
                                                    parted.parts);
  start(&parted.placed, &parted.parts[0]);
  return true;
}

void tegu_launch_other_tiles(void) {
  start(&parted.placed, &parted.parts[1]);
  for (int n = 0; n < parted.placed.step->tile->variable_count; n++)
    tegu_arena_give(parted.given_up[n]);
}
