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
    if (tile->wrapping >> axis & 1)
      continue;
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

TeguBox tegu_uncopied_tiles(const TeguTile *tile, const TeguOp *ops, const TeguOp *copies,
                            int copy_count) {
  const TeguBox *cells = &ops->extent->layout.cells;
  const TeguBox all = tegu_tiles_of(tile, cells);
  TeguBox tiles = all;
  for (const TeguOp *copy = copies; copy < copies + copy_count; copy++)
    if (stores(tile, ops, copy->storages[1]))
      tiles = copy->storages[1]->extent == ops->extent ? beside(tile, cells, tiles, copy->box)
                                                       : (TeguBox){0};
  return SMALLEST_SHARE * tegu_box_count(&tiles) >= tegu_box_count(&all) ? tiles : (TeguBox){0};
}
