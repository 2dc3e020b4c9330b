#include "gpu/plan/parting.h"

enum { SMALLEST_SHARE = 4 }; // the inside has at least one in so many tiles

bool tegu_can_part(const TeguTile *tile) {
  bool guarded = false;
  for (const TeguItem *item = tile->items; item < tile->items + tile->count; item++) {
    if (item->traits->result_count)
      return false;
    guarded |= item->traits->body->guarded_axes > 0;
  }
  return guarded && !tile->shape.marches;
}

bool tegu_fills_in_place(const TeguStep *step) {
  for (int n = 0; n < step->body_count; n++)
    if (!tegu_is_fill(step->bodies[n]))
      return false;
  for (int n = 0; step->route == TEGU_TILED && n < step->tile->variable_count; n++) {
    const TeguVariable *variable = &step->tile->variables[n];
    if (variable->stored && (variable->swaps || !variable->edges_only))
      return false;
  }
  return step->route != TEGU_LISTED;
}

// As tg_place() decides it: the last tile also owns the cells that its conditions read.
static int owner_along(const TeguTile *tile, const TeguBox *cells, int axis, int index) {
  const int last = tegu_tiles_of(tile, cells).high[axis] - 1;
  if (tile->depth[axis] >= 0 && index >= cells->high[axis] - 1 - tile->depth[axis])
    return last;
  const int from_start = index - (cells->low[axis] - TEGU_GHOSTS_LOW);
  return tegu_least(from_start / tegu_owned_span(tile, &tile->shape, axis), last);
}

// The largest part of `tiles` that lies to one side of the owners of `copied`.
static TeguBox beside(const TeguTile *tile, const TeguBox *cells, TeguBox tiles, TeguBox copied) {
  TeguBox best = {0};
  for (int axis = 0; axis < tile->dimension; axis++) {
    TeguBox before = tiles, after = tiles;
    before.high[axis] =
        tegu_least(tiles.high[axis], owner_along(tile, cells, axis, copied.low[axis]));
    after.low[axis] =
        tegu_most(tiles.low[axis], owner_along(tile, cells, axis, copied.high[axis] - 1) + 1);
    best = tegu_box_count(&before) > tegu_box_count(&best) ? before : best;
    best = tegu_box_count(&after) > tegu_box_count(&best) ? after : best;
  }
  return best;
}

static bool stores(const TeguTile *tile, const TeguOp *ops, const TeguStorage *storage) {
  for (int n = 0; n < tile->variable_count; n++)
    if (tile->variables[n].stored && ops->storages[tile->variables[n].position] == storage)
      return true;
  return false;
}

// A fill touches nothing further from a side than a stencil reaches, and a tile reads nothing
// further from its rim.
static TeguBox clear_of_sides(const TeguTile *tile, const TeguBox *cells, TeguBox tiles) {
  const int reach = 2 * TEGU_GHOSTS_HIGH;
  for (int axis = 0; axis < tile->dimension; axis++) {
    const int low = cells->low[axis] + reach + tile->rim.low[axis];
    const int high = tegu_most(cells->high[axis] - 1 - reach - tile->rim.high[axis], low);
    tiles.low[axis] = tegu_most(tiles.low[axis], owner_along(tile, cells, axis, low) + 1);
    tiles.high[axis] = tegu_least(tiles.high[axis], owner_along(tile, cells, axis, high));
  }
  return tiles;
}

static bool stays_on_level(const TeguOp *op, const TeguExtent *extent) {
  for (int slot = 0; slot < op->traits->body->slot_count; slot++)
    if (op->storages[slot]->extent != extent ||
        op->traits->body->slots[slot].anchor != TEGU_FROM_POINT)
      return false;
  return true;
}

TeguBox tegu_tiles_that_can_wait(const TeguTile *tile, const TeguOp *ops, const TeguOp *later,
                                 int later_count) {
  const TeguBox *cells = &ops->extent->layout.cells, none = {0};
  const TeguBox all = tegu_tiles_of(tile, cells);
  TeguBox tiles = all;
  for (const TeguOp *op = later; op < later + later_count; op++)
    if (tegu_is_fill(op->traits))
      tiles = stays_on_level(op, ops->extent) ? clear_of_sides(tile, cells, tiles) : none;
    else if (stores(tile, ops, op->storages[1]))
      tiles = op->storages[1]->extent == ops->extent ? beside(tile, cells, tiles, op->box) : none;
  return SMALLEST_SHARE * tegu_box_count(&tiles) >= tegu_box_count(&all) ? tiles : none;
}
