#include "gpu/plan/tile.h"

#include "gpu/plan/arguments.h"

enum { MOST_TAPS_AHEAD = 40, HEAVIEST_AHEAD = 600 };

TeguBound tegu_part_bound(const TeguItem *item, int part, int axis, bool high) {
  TeguBound bound = tegu_bound(item->bounds, axis, high);
  if (high && !(item->bounds >> (TEGU_OPEN_SHIFT + axis) & 1))
    bound.offset += item->traits->body->parts[part].extra[axis];
  return bound;
}

static void include(TeguNeed *need, const TeguNeed *other) {
  for (int axis = 0; axis < 3; axis++) {
    need->low[axis] = tegu_most(need->low[axis], other->low[axis]);
    need->high[axis] = tegu_most(need->high[axis], other->high[axis]);
  }
  need->live = true;
}

// What a phase needs of a slot. A tile that needs a ghost always holds the cells just inside it
// (see `depth`), so a condition costs rim only along its side and outwards.
static TeguNeed need_of_use(TeguNeed need, const TeguUse *use, const TeguSide *side) {
  for (int axis = 0; axis < 3; axis++) {
    if (!side || side->axis != axis) {
      need.low[axis] -= use->low[axis];
      need.high[axis] += use->high[axis];
    } else if (side->high) {
      need.high[axis] += tegu_most(0, use->high[axis] - side->shift);
    } else {
      need.low[axis] += tegu_most(0, side->shift - use->low[axis]);
    }
  }
  return need;
}

static TeguNeed need_of_part(const TeguTile *tile, const TeguItem *item, int part) {
  const TeguBody *body = item->traits->body;
  TeguNeed need = {.live = body->reduction_count || body->assertion_count};
  for (int slot = 0; slot < body->slot_count; slot++) {
    const TeguNeed *wanted = &tile->variables[item->variables[slot]].need;
    if (item->traits->uses[part][slot].writes && wanted->live)
      include(&need, wanted);
  }
  return need;
}

static void pass_needs_back(TeguTile *tile, TeguItem *item) {
  const TeguBody *body = item->traits->body;
  item->live = false;
  for (int part = body->part_count - 1; part >= 0; part--) {
    item->needs[part] = need_of_part(tile, item, part);
    item->live |= item->needs[part].live;
    for (int slot = 0; item->needs[part].live && slot < body->slot_count; slot++) {
      const TeguUse *use = &item->traits->uses[part][slot];
      if (!use->reads || body->slots[slot].anchor != TEGU_FROM_POINT)
        continue;
      TeguNeed need = need_of_use(item->needs[part], use, body->side);
      include(&tile->variables[item->variables[slot]].need, &need);
    }
  }
  if (item->live && item->traits->wrap_axis >= 0)
    tile->wrapping |= 1u << item->traits->wrap_axis;
  tile->wide |= item->bounds & TEGU_WIDE;
}

static void find_runs_of_fills(TeguTile *tile) {
  for (int first = 0, end; first < tile->count; first = end) {
    end = first + 1;
    while (end < tile->count && tegu_is_fill(tile->items[first].traits) &&
           tegu_is_fill(tile->items[end].traits))
      end++;
    for (int n = first; n < end; n++)
      tile->items[n].first = first, tile->items[n].end = end;
  }
}

static void note_lifetimes(TeguTile *tile, const TeguItem *item) {
  const TeguBody *body = item->traits->body;
  for (int part = 0; part < body->part_count; part++)
    for (int slot = 0; item->needs[part].live && slot < body->slot_count; slot++) {
      const TeguUse *use = &item->traits->uses[part][slot];
      TeguVariable *variable = &tile->variables[item->variables[slot]];
      if (use->reads || use->writes)
        variable->last_use = item->end - 1;
      if (!use->writes)
        continue;
      if (variable->first_write == TEGU_NEVER) {
        variable->first_write = item->first;
        variable->edges_only = tegu_is_fill(item->traits);
      }
      variable->edges_only &= variable->first_write == item->first;
      variable->last_write = item->end - 1;
    }
}

// Whether a condition could see, in place of the old ghost, one that another tile has stored.
static bool may_read_ghosts(const TeguSide *side, const TeguUse *use, int slot) {
  int outward = side->high ? use->high[side->axis] : use->low[side->axis];
  bool reaches_target = side->high ? outward >= side->shift : outward <= side->shift;
  return use->reads && (slot != side->slot || reaches_target);
}

static void note_reads(TeguTile *tile, int index, int part) {
  const TeguItem *item = &tile->items[index];
  const TeguBody *body = item->traits->body;
  include(&tile->rim, &item->needs[part]);
  for (int slot = 0; slot < body->slot_count; slot++) {
    const TeguUse *use = &item->traits->uses[part][slot];
    TeguVariable *variable = &tile->variables[item->variables[slot]];
    if (tegu_sees_resident(tile, index, slot)) {
      TeguNeed need = need_of_use(item->needs[part], use, body->side);
      include(&tile->rim, &need);
    } else if (use->neighbours || (use->reads && variable->first_write > index)) {
      variable->from_memory = true;
    }
    if (!body->side)
      continue;
    int axis = body->side->axis, row = tegu_bound(item->bounds, axis, false).offset;
    int depth = body->side->high ? -1 - row - use->low[axis] : row + use->high[axis];
    tile->depth[axis] = tegu_most(tile->depth[axis], tegu_most(depth, 0));
    if (may_read_ghosts(body->side, use, slot))
      variable->edges_only = false;
  }
}

// Along a wrapping axis, a point beyond the cells stands for its image. That is exact if each
// phase covers all cells, and only reads neighbours whose ghosts are fresh copies.
static bool part_can_wrap(TeguTile *tile, int index, int part, int axis) {
  const TeguItem *item = &tile->items[index];
  const TeguBody *body = item->traits->body;
  TeguBound low = tegu_part_bound(item, part, axis, false);
  TeguBound high = tegu_part_bound(item, part, axis, true);
  bool beyond = low.offset || high.offset;
  if (low.from_high || low.offset > 0 || !high.from_high || high.offset < 0 ||
      (beyond && body->reduction_count))
    return false;
  for (int slot = 0; slot < body->slot_count; slot++) {
    const TeguUse *use = &item->traits->uses[part][slot];
    TeguVariable *variable = &tile->variables[item->variables[slot]];
    if ((use->low[axis] || use->high[axis]) && tegu_sees_resident(tile, index, slot) &&
        !(variable->wrapped >> axis & 1))
      return false;
    if (use->writes && beyond)
      variable->ghosts_changed |= 1u << axis;
  }
  return true;
}

static bool item_can_wrap(TeguTile *tile, int index) {
  const TeguItem *item = &tile->items[index];
  const TeguTraits *traits = item->traits;
  if (traits->wrap_axis >= 0) {
    tile->variables[item->variables[0]].wrapped |= 1u << traits->wrap_axis;
    tile->variables[item->variables[0]].ghosts_changed |= 1u << traits->wrap_axis;
    return true;
  }
  for (int part = 0; part < traits->body->part_count; part++)
    for (int axis = 0; item->needs[part].live && axis < tile->dimension; axis++)
      if ((tile->wrapping >> axis & 1) && !part_can_wrap(tile, index, part, axis))
        return false;
  for (int slot = 0; slot < traits->body->slot_count; slot++)
    if (traits->written[slot])
      tile->variables[item->variables[slot]].wrapped = 0;
  return true;
}

static bool can_wrap(TeguTile *tile) {
  for (int n = 0; n < tile->count; n++)
    if (tile->items[n].live && !item_can_wrap(tile, n))
      return false;
  for (int n = 0; n < tile->variable_count; n++)
    if (tile->variables[n].stored &&
        tile->variables[n].ghosts_changed & ~tile->variables[n].wrapped)
      return false;
  return true;
}

static void decide_storage(const TeguTile *tile, TeguVariable *variable) {
  bool shared_between_tiles = tile->wrapping;
  for (int axis = 0; axis < 3; axis++)
    shared_between_tiles |= variable->need.low[axis] || variable->need.high[axis];
  variable->stored = variable->outlives && variable->first_write != TEGU_NEVER;
  variable->edges_only &= !variable->from_memory;
  variable->swaps = variable->stored && shared_between_tiles && !variable->edges_only;
}

static void start(TeguTile *tile) {
  for (int n = 0; n < tile->variable_count; n++) {
    TeguVariable *variable = &tile->variables[n];
    *variable = (TeguVariable){.position = variable->position,
                               .outlives = variable->outlives,
                               .overwritten = variable->overwritten,
                               .fresh = variable->fresh,
                               .need.live = variable->outlives,
                               .first_write = TEGU_NEVER,
                               .last_write = -1,
                               .last_use = -1};
  }
  tile->rim = (TeguNeed){0};
  tile->depth[0] = tile->depth[1] = tile->depth[2] = -1;
  tile->wrapping = 0;
  tile->wide = false;
  find_runs_of_fills(tile);
}

const char *tegu_tile_analyse(TeguTile *tile) {
  start(tile);
  for (int n = tile->count - 1; n >= 0; n--)
    pass_needs_back(tile, &tile->items[n]);
  for (int n = 0; n < tile->count; n++)
    note_lifetimes(tile, &tile->items[n]);
  for (int n = 0; n < tile->count; n++)
    for (int part = 0; part < tile->items[n].traits->body->part_count; part++)
      if (tile->items[n].needs[part].live)
        note_reads(tile, n, part);
  for (int n = 0; n < tile->variable_count; n++)
    decide_storage(tile, &tile->variables[n]);
  if (tile->wrapping && !can_wrap(tile))
    return "a periodic copy comes between the loops";
  return NULL;
}

size_t tegu_tile_argument_bytes(const TeguTile *tile) {
  size_t bytes = sizeof(TeguTileHeader) + (size_t)tile->variable_count * sizeof(TeguBufferView);
  for (int n = 0; n < tile->count; n++)
    bytes += (size_t)tile->items[n].traits->uniform_bytes;
  return bytes;
}

bool tegu_run_writes(const TeguTile *tile, int run, int variable) {
  for (const TeguItem *item = &tile->items[run]; item < tile->items + tile->items[run].end; item++)
    for (int slot = 0; item->live && slot < item->traits->body->slot_count; slot++)
      if (item->variables[slot] == variable && item->traits->written[slot])
        return true;
  return false;
}

bool tegu_needs_plane(const TeguTile *tile, const TeguShape *shape, int item, int slot) {
  const TeguItem *at = &tile->items[item];
  if (!at->live || at->traits->wrap_axis >= 0 || (shape->marches && at->traits->body->side) ||
      !tegu_sees_resident(tile, item, slot))
    return false;
  if (shape->for_host && !at->traits->contested[slot])
    return false;
  for (int part = 0; part < at->traits->body->part_count; part++) {
    const TeguUse *use = &at->traits->uses[part][slot];
    bool sideways = use->low[1] || use->high[1] || use->low[2] || use->high[2] || use->dynamic;
    bool other_threads = sideways || shape->threads[0] > 1 || shape->for_host;
    if (at->needs[part].live &&
        (at->traits->body->side ? use->reads || use->writes : use->neighbours && other_threads))
      return true;
  }
  return false;
}

bool tegu_loads_ahead(const TeguItem *item) {
  const TeguBody *body = item->traits->body;
  return !tegu_is_fill(item->traits) && body->tap_count <= MOST_TAPS_AHEAD &&
         body->weight <= HEAVIEST_AHEAD;
}

bool tegu_runs_in_pairs(const TeguTile *tile, const TeguShape *shape, int item, int part) {
  const TeguBody *body = tile->items[item].traits->body;
  return body->parts[part].colour && !body->reduction_count && !shape->for_host &&
         shape->rows % 2 == 0 && !(tile->wrapping & 1);
}

// The padding of rows spreads the cells of one colour, and those along a side, over the banks.
int tegu_plane_stride(const TeguShape *shape, int dimension, int axis) {
  int stride = 1;
  for (int later = dimension - 1; later > axis; later--)
    stride *= tegu_span(shape, later) + (later == 0 ? shape->spread : 0) +
              (later == dimension - 1 && !shape->for_host ? 2 : 0);
  return stride;
}

int tegu_plane_margin(const TeguTile *tile, const TeguShape *shape) {
  int margin = 0;
  for (int axis = shape->marches; !shape->for_host && axis < tile->dimension; axis++)
    margin += tegu_least(2, tegu_most(tile->rim.low[axis], tile->rim.high[axis])) *
              tegu_plane_stride(shape, tile->dimension, axis);
  return margin;
}

int tegu_shared_bytes(const TeguTile *tile, const TeguShape *shape, int planes) {
  int margin = tegu_plane_margin(tile, shape), size = tegu_plane_stride(shape, tile->dimension, -1);
  return planes ? (margin + planes * (size + margin)) * (int)tegu_real_size : 0;
}

int tegu_owned_span(const TeguTile *tile, const TeguShape *shape, int axis) {
  int owned = tegu_span(shape, axis) - tile->rim.low[axis] - tile->rim.high[axis];
  int sector = TEGU_SECTOR_BYTES / (int)tegu_real_size;
  return shape->aligned && axis == tile->dimension - 1 ? owned / sector * sector : owned;
}

int tegu_tiles_along(const TeguTile *tile, const TeguShape *shape, int axis, int cells) {
  int stored = cells + TEGU_GHOSTS_LOW + TEGU_GHOSTS_HIGH, span = tegu_span(shape, axis);
  int owned = tegu_owned_span(tile, shape, axis);
  if (tile->wrapping >> axis & 1)
    return (stored + owned - 1) / owned;
  // The last tile needs no outer rim, and a single one needs none at all.
  int last = span - tile->rim.low[axis];
  return stored <= span ? 1 : 1 + (stored - last + owned - 1) / owned;
}

TeguBox tegu_tiles_of(const TeguTile *tile, const TeguBox *cells) {
  TeguBox tiles = {.high = {1, 1, 1}};
  for (int axis = 0; axis < tile->dimension; axis++)
    tiles.high[axis] =
        tegu_tiles_along(tile, &tile->shape, axis, cells->high[axis] - cells->low[axis]);
  return tiles;
}
