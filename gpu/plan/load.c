#include "gpu/plan/load.h"

#include <stdlib.h>
#include <string.h>

enum { TEST_COST = 4, PAIR_COST = 6, LOAD_COST = 2, STORE_COST = 3, DYNAMIC_COST = 12 };

// The columns of a variable that are loaded ahead: a bit for each offset across the rows.
typedef struct {
  uint32_t offsets;
  int first, last;
  double share; // of a level's bytes that reading the variable moves
} Columns;

static uint32_t column_bit(const int offset[3]) {
  return 1u << ((offset[1] + 2) * 5 + offset[2] + 2);
}

static bool hold_column(Columns *columns, int item, const int offset[3]) {
  bool fresh = !(columns->offsets & column_bit(offset));
  if (!columns->offsets)
    columns->first = item;
  columns->offsets |= column_bit(offset);
  columns->last = item;
  return fresh;
}

// Returns whether the value has to come from memory.
static bool count_read(TeguLoad *load, const TeguTile *tile, int index, TeguTap read,
                       Columns *columns, int *loose) {
  const TeguItem *item = &tile->items[index];
  TeguAnchor anchor = item->traits->body->slots[read.slot].anchor;
  if (tegu_sees_resident(tile, index, read.slot)) {
    load->instructions += read.offset[1] || read.offset[2];
    return false;
  }
  Columns *own = &columns[item->variables[read.slot]];
  double cells = 1 << tile->dimension;
  own->share = anchor == TEGU_FROM_POINT ? 1 : anchor == TEGU_FROM_CHILD ? cells : 1 / cells;
  if (anchor == TEGU_FROM_POINT && tegu_loads_ahead(item) && !hold_column(own, index, read.offset))
    return false;
  load->instructions += LOAD_COST;
  *loose += anchor != TEGU_FROM_POINT || !tegu_loads_ahead(item);
  return true;
}

static void count_loop(TeguLoad *load, const TeguTile *tile, int index, Columns *columns) {
  const TeguItem *item = &tile->items[index];
  const TeguBody *body = item->traits->body;
  bool fetches = false, exchanges = false;
  for (int part = 0; part < body->part_count; part++) {
    if (!item->needs[part].live)
      continue;
    int weight = body->weight / body->part_count, loose = 0;
    int likely = body->likely_weight ? body->likely_weight / body->part_count : weight;
    load->instructions += likely + (item->traits->harmless ? 1 : TEST_COST);
    load->code += weight + TEST_COST;
    if (body->parts[part].colour && !(tile->wrapping & 1))
      load->coloured += tegu_most(0, likely - PAIR_COST);
    load->heaviest = tegu_most(load->heaviest, weight);
    for (int slot = 0; slot < body->slot_count; slot++) {
      const TeguUse *use = &item->traits->uses[part][slot];
      if ((use->cell && use->reads) || use->dynamic)
        fetches |= count_read(load, tile, index, (TeguTap){.slot = slot}, columns, &loose);
      bool exchanged = use->neighbours && tegu_sees_resident(tile, index, slot);
      load->instructions += exchanged + use->dynamic * DYNAMIC_COST;
      exchanges |= exchanged;
    }
    for (int tap = 0; tap < body->tap_count; tap++)
      if (item->traits->taps[part][tap])
        fetches |= count_read(load, tile, index, body->taps[tap], columns, &loose);
    if (2 * likely > weight)
      load->loose = tegu_most(load->loose, loose);
    load->late_parts += loose && !tegu_loads_ahead(item);
  }
  load->loops++;
  load->fetches += fetches;
  load->exchanges += exchanges;
}

static int most_held(const TeguTile *tile, const Columns *columns) {
  int changes[tile->count + 1];
  memset(changes, 0, sizeof changes);
  for (int n = 0; n < tile->variable_count; n++) {
    const TeguVariable *variable = &tile->variables[n];
    if (variable->first_write != TEGU_NEVER)
      changes[variable->first_write]++, changes[variable->last_use + 1]--;
    changes[columns[n].first] += __builtin_popcount(columns[n].offsets);
    changes[columns[n].last + 1] -= __builtin_popcount(columns[n].offsets);
  }
  int most = 0;
  for (int n = 0, held = 0; n < tile->count; n++)
    most = tegu_most(most, held += changes[n]);
  return most;
}

static void count_columns(TeguLoad *load, const TeguTile *tile, const Columns *columns) {
  for (const Columns *own = columns; own < columns + tile->variable_count; own++) {
    int count = __builtin_popcount(own->offsets);
    load->columns += count;
    load->lagging += count * abs(tile->items[own->first].lead - tile->items[own->last].lead);
  }
}

TeguLoad tegu_tile_load(const TeguTile *tile) {
  TeguLoad load = {0};
  Columns columns[tile->variable_count + 1];
  memset(columns, 0, sizeof columns);
  for (int n = 0, last_run = -1; n < tile->count; n++) {
    const TeguItem *item = &tile->items[n];
    if (item->live && !tegu_is_fill(item->traits))
      count_loop(&load, tile, n, columns);
    if (item->live && item->traits->body->side) {
      load.fills++;
      load.fill_runs += item->first != last_run;
      last_run = item->first;
    }
  }
  for (int n = 0; n < tile->variable_count; n++) {
    const TeguVariable *variable = &tile->variables[n];
    bool filled_first = variable->first_write != TEGU_NEVER &&
                        tegu_is_fill(tile->items[variable->first_write].traits);
    bool everywhere = !variable->edges_only || variable->last_use > variable->last_write;
    load.reads += columns[n].share > 0 ? columns[n].share : filled_first && everywhere;
    load.writes += tegu_is_stored_everywhere(variable);
  }
  load.instructions += STORE_COST * load.writes;
  load.held = most_held(tile, columns);
  count_columns(&load, tile, columns);
  return load;
}

int tegu_fewest_planes(const TeguTile *tile, const TeguShape *shape) {
  int counted_in[tile->variable_count + 1]; // the run that last counted it, plus one
  memset(counted_in, 0, sizeof counted_in);
  int most = 0;
  for (int n = 0, planes = 0; n < tile->count; n++) {
    const TeguItem *item = &tile->items[n];
    if (item->first == n)
      planes = 0;
    for (int slot = 0; slot < item->traits->body->slot_count; slot++)
      if (counted_in[item->variables[slot]] != item->first + 1 &&
          tegu_needs_plane(tile, shape, n, slot)) {
        counted_in[item->variables[slot]] = item->first + 1;
        most = tegu_most(most, ++planes);
      }
  }
  return most;
}
