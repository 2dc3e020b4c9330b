#include "gpu/plan/march.h"

#include "gpu/plan/cost.h"

#include <string.h>

// The offsets along axis 0 at which an item needs the resident values of a slot. A write keeps
// the values outside its box, so it needs them too. Empty if it needs none.
static TeguRows rows_used(const TeguTile *tile, int index, int slot) {
  const TeguItem *item = &tile->items[index];
  TeguRows rows = TEGU_NO_ROWS;
  for (int part = 0; part < item->traits->body->part_count; part++) {
    const TeguUse *use = &item->traits->uses[part][slot];
    if (!item->needs[part].live)
      continue;
    if (use->writes || use->cell)
      rows = tegu_rows_with(rows, 0, 0);
    if (use->reads && !tegu_is_fill(item->traits) && tegu_sees_resident(tile, index, slot))
      rows = tegu_rows_with(rows, use->low[0], use->high[0]);
  }
  return rows;
}

static TeguRows with_sideways_rows(TeguRows rows, const TeguItem *item, int part, int slot) {
  const TeguBody *body = item->traits->body;
  const TeguUse *use = &item->traits->uses[part][slot];
  if (use->dynamic)
    return tegu_rows_with(rows, use->low[0], use->high[0]);
  for (int n = 0; n < body->tap_count; n++) {
    const int *offset = body->taps[n].offset;
    if (item->traits->taps[part][n] && body->taps[n].slot == slot && (offset[1] || offset[2]))
      rows = tegu_rows_with(rows, offset[0], offset[0]);
  }
  return rows;
}

TeguRows tegu_sideways_rows(const TeguItem *item, int variable) {
  TeguRows rows = TEGU_NO_ROWS;
  for (int part = 0; part < item->traits->body->part_count; part++)
    for (int slot = 0; item->needs[part].live && slot < item->traits->body->slot_count; slot++)
      if (item->variables[slot] == variable)
        rows = with_sideways_rows(rows, item, part, slot);
  return rows;
}

static int lead_of_run(const TeguTile *tile, const TeguItem *run, const int *wanted) {
  int lead = 0;
  for (const TeguItem *item = run; item < tile->items + run->end; item++)
    for (int slot = 0; item->live && slot < item->traits->body->slot_count; slot++)
      if (item->traits->written[slot])
        lead = tegu_most(lead, wanted[item->variables[slot]]);
  return lead;
}

// `wanted` is, by variable, the lead that the items after this one need.
static void pass_lead_back(TeguTile *tile, int index, int *wanted) {
  const TeguItem *item = &tile->items[index];
  TeguMarch *march = &tile->march;
  for (int slot = 0; item->live && slot < item->traits->body->slot_count; slot++) {
    TeguRows rows = rows_used(tile, index, slot);
    if (rows.low > rows.high)
      continue;
    int *lead = &wanted[item->variables[slot]];
    *lead = tegu_most(*lead, item->lead + rows.high);
    march->behind = tegu_most(march->behind, -item->lead - rows.low);
    TeguRows sideways = tegu_sideways_rows(item, item->variables[slot]);
    if (!tegu_is_fill(item->traits) && tegu_sees_resident(tile, index, slot))
      march->spread = tegu_most(march->spread, sideways.high - sideways.low);
  }
}

static void note_reach(TeguMarch *march, const TeguItem *item) {
  march->ahead = tegu_most(march->ahead, item->lead);
  for (int part = 0; part < item->traits->body->part_count; part++)
    if (item->needs[part].live)
      march->warm_up = tegu_most(march->warm_up, item->lead + item->needs[part].low[0]);
  for (int side = 0; item->live && side < 6; side++) {
    TeguBound bound = tegu_bound(item->bounds, side / 2, side % 2);
    int *uneven = &march->uneven[side / 2];
    *uneven = tegu_most(*uneven, bound.from_high ? -bound.offset : bound.offset);
  }
}

static int all_carried_rows(const TeguTile *tile) {
  int rows = 0;
  for (int run = 0; run < tile->count; run = tile->items[run].end)
    for (int variable = 0; variable < tile->variable_count; variable++)
      rows += tegu_carried_rows(tile, run, variable);
  return rows;
}

// Relaxation sweeps do so little between barriers that short strides are no quicker than tiles.
static bool relaxes(const TeguTile *tile) {
  for (const TeguItem *item = tile->items; item < tile->items + tile->count; item++)
    for (int part = 0; part < item->traits->body->part_count; part++)
      if (item->needs[part].live && item->traits->body->parts[part].colour)
        return true;
  return false;
}

bool tegu_march_analyse(TeguTile *tile) {
  if (tile->dimension == 1 || relaxes(tile))
    return false;
  int wanted[tile->variable_count + 1];
  memset(wanted, 0, sizeof wanted);
  tile->march = (TeguMarch){.uneven = {1, 1, 1}};
  for (int end = tile->count; end > 0; end = tile->items[end - 1].first) {
    const TeguItem *run = &tile->items[tile->items[end - 1].first];
    int lead = lead_of_run(tile, run, wanted);
    for (int n = run->first; n < end; n++) {
      tile->items[n].lead = lead;
      note_reach(&tile->march, &tile->items[n]);
      pass_lead_back(tile, n, wanted);
    }
  }
  tile->march.carried = all_carried_rows(tile);
  return true;
}

int tegu_carried_rows(const TeguTile *tile, int run, int variable) {
  const TeguVariable *it = &tile->variables[variable];
  if (run < it->first_write || run > it->last_write || !tegu_run_writes(tile, run, variable))
    return 0;
  int lowest = tile->items[run].lead;
  for (int next = tile->items[run].end; next <= it->last_use; next = tile->items[next].end) {
    for (int n = next; n < tile->items[next].end; n++)
      for (int slot = 0; slot < tile->items[n].traits->body->slot_count; slot++)
        if (tile->items[n].variables[slot] == variable)
          lowest = tegu_least(lowest, tile->items[n].lead + rows_used(tile, n, slot).low);
    if (tegu_run_writes(tile, next, variable))
      break;
  }
  return tile->items[run].lead - lowest;
}

// Marching blocks must neither depend on a cell that a side affects, nor load one that is not
// there.
static TeguRows cells_left_at_sides(const TeguTile *marching, int axis) {
  const TeguMarch *march = &marching->march;
  int low = march->uneven[axis] + marching->rim.low[axis];
  int high = tegu_most(march->uneven[axis] + marching->rim.high[axis], marching->depth[axis] + 1);
  if (axis > 0)
    return (TeguRows){low, high};
  return (TeguRows){tegu_most(low, march->warm_up),
                    tegu_most(high, march->ahead + marching->shape.rows)};
}

// Returns whether there is an inside along the axis.
static bool split_axis(TeguMarchSplit *split, const TeguTile *shell, const TeguTile *marching,
                       const TeguBox *cells, const TeguBox *limit, int axis) {
  int length = cells->high[axis] - cells->low[axis];
  int owned = tegu_owned_span(shell, &shell->shape, axis);
  TeguRows left = cells_left_at_sides(marching, axis);
  split->shell_tiles[axis] = tegu_tiles_along(shell, &shell->shape, axis, length);
  int first = (TEGU_GHOSTS_LOW + left.low + owned - 1) / owned;
  int end =
      tegu_least((TEGU_GHOSTS_LOW + length - left.high) / owned, split->shell_tiles[axis] - 1);
  if (limit)
    first = tegu_most(first, limit->low[axis]), end = tegu_least(end, limit->high[axis]);
  split->tiles.low[axis] = first, split->tiles.high[axis] = end;
  split->cells.low[axis] = cells->low[axis] - TEGU_GHOSTS_LOW + first * owned;
  split->cells.high[axis] = cells->low[axis] - TEGU_GHOSTS_LOW + end * owned;
  return first < end;
}

static int pieces_along(const TeguBox *box, int axis, int length) {
  return (box->high[axis] - box->low[axis] + length - 1) / length;
}

TeguMarchSplit tegu_march_split(const TeguTile *shell, const TeguTile *marching,
                                const TeguBox *cells, const TeguBox *limit) {
  TeguMarchSplit split = {.tiles.high = {1, 1, 1},
                          .cells.high = {1, 1, 1},
                          .shell_tiles = {1, 1, 1},
                          .marching_tiles = {1, 1, 1}};
  bool has_inside = true;
  for (int axis = 0; axis < shell->dimension; axis++)
    has_inside &= split_axis(&split, shell, marching, cells, limit, axis);
  if (!has_inside) {
    split.tiles = split.cells = (TeguBox){0};
    split.marching_tiles[0] = 0;
    return split;
  }
  int *counts = split.marching_tiles;
  for (int axis = 1; axis < shell->dimension; axis++)
    counts[axis] =
        pieces_along(&split.cells, axis, tegu_owned_span(marching, &marching->shape, axis));
  split.segment_rows =
      tegu_segment_rows(marching, split.cells.high[0] - split.cells.low[0], counts[1] * counts[2]);
  counts[0] = pieces_along(&split.cells, 0, split.segment_rows);
  return split;
}
