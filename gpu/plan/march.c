#include "gpu/plan/march.h"

#include "gpu/plan/cost.h"

#include <string.h>

enum { MOST_LEAD = 16 }; // with the rows of a stride, they fit the bits of a mask

static bool stays_at_an_end(const TeguItem *item) {
  const TeguSide *side = item->traits->body->side;
  return item->traits->wrap_axis == 0 || (side && side->axis == 0);
}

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
    if (use->reads && !stays_at_an_end(item) && tegu_sees_resident(tile, index, slot))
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
  if (tegu_is_fill(item->traits))
    return (TeguRows){0, 0};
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
static bool pass_lead_back(TeguTile *tile, int index, int *wanted) {
  const TeguItem *item = &tile->items[index];
  TeguMarch *march = &tile->march;
  for (int slot = 0; item->live && slot < item->traits->body->slot_count; slot++) {
    TeguRows rows = rows_used(tile, index, slot);
    if (rows.low > rows.high)
      continue;
    // The conditions of a run work on the same rows, in place.
    if (tegu_is_fill(item->traits) && (rows.low || rows.high))
      return false;
    int *lead = &wanted[item->variables[slot]];
    *lead = tegu_most(*lead, item->lead + rows.high);
    march->behind = tegu_most(march->behind, -item->lead - rows.low);
    TeguRows sideways = tegu_sideways_rows(item, item->variables[slot]);
    if (tegu_sees_resident(tile, index, slot))
      march->spread = tegu_most(march->spread, sideways.high - sideways.low);
  }
  return true;
}

static void note_reach(TeguMarch *march, const TeguItem *item) {
  march->ahead = tegu_most(march->ahead, item->lead);
  for (int part = 0; part < item->traits->body->part_count; part++)
    if (item->needs[part].live)
      march->warm_up = tegu_most(march->warm_up, item->lead + item->needs[part].low[0]);
  for (int high = 0; item->live && high < 2; high++) {
    TeguBound bound = tegu_bound(item->bounds, 0, high);
    march->uneven = tegu_most(march->uneven, bound.from_high ? -bound.offset : bound.offset);
  }
}

static int all_carried_rows(const TeguTile *tile) {
  int rows = 0;
  for (int run = 0; run < tile->count; run = tile->items[run].end)
    for (int variable = 0; variable < tile->variable_count; variable++)
      rows += tegu_carried_rows(tile, run, variable);
  return rows;
}

bool tegu_march_analyse(TeguTile *tile) {
  int wanted[tile->variable_count + 1];
  memset(wanted, 0, sizeof wanted);
  tile->march = (TeguMarch){.uneven = 1};
  for (int end = tile->count; end > 0; end = tile->items[end - 1].first) {
    const TeguItem *run = &tile->items[tile->items[end - 1].first];
    int lead = lead_of_run(tile, run, wanted);
    for (int n = run->first; n < end; n++) {
      tile->items[n].lead = lead;
      note_reach(&tile->march, &tile->items[n]);
      if (!pass_lead_back(tile, n, wanted))
        return false;
    }
  }
  tile->march.carried = all_carried_rows(tile);
  return tile->dimension > 1 && tile->march.ahead <= MOST_LEAD;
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

// Marching blocks must neither depend on a row that an end affects, nor load one that is not there.
static TeguRows rows_left_at_ends(const TeguTile *marching) {
  const TeguMarch *march = &marching->march;
  int low = tegu_most(march->uneven + marching->rim.low[0], march->warm_up);
  int high = tegu_most(march->uneven + marching->rim.high[0], march->ahead + marching->shape.rows);
  return (TeguRows){low, tegu_most(high, marching->depth[0] + 1)};
}

TeguMarchSplit tegu_march_split(const TeguTile *tile, const TeguTile *marching,
                                const TeguBox *cells) {
  int length = cells->high[0] - cells->low[0], owned = tegu_owned_span(tile, &tile->shape, 0);
  TeguRows left = rows_left_at_ends(marching);
  int first = (TEGU_GHOSTS_LOW + left.low + owned - 1) / owned;
  int end = tegu_least((TEGU_GHOSTS_LOW + length - left.high) / owned,
                       tegu_tiles_along(tile, &tile->shape, 0, length) - 1);
  if (end <= first)
    return (TeguMarchSplit){0};
  int start = cells->low[0] - TEGU_GHOSTS_LOW, rows = (end - first) * owned;
  int segment_rows = tegu_segment_rows(marching, cells, rows);
  return (TeguMarchSplit){.first_tile = first,
                          .tiles = end - first,
                          .first_row = start + first * owned,
                          .end_row = start + end * owned,
                          .segments = (rows + segment_rows - 1) / segment_rows,
                          .segment_rows = segment_rows};
}
