#include "gpu/plan/novelty.h"

#include "base/map.h"
#include "gpu/plan/load.h"

#include <math.h>

// In instructions of the source. A wait lasts until its longest kernel is compiled, so what lies
// beyond a tolerable length counts again, and such a kernel is split if that costs little.
static const double CODE_PER_MICROSECOND = 250, TOLERABLE_LENGTH = 1700, EXCESS_WEIGHT = 3;
// NVRTC takes as long over a run of conditions as over this many instructions.
static const double FILL_RUN_LENGTH = 350;

enum { MOST_KERNELS_FROM_LOOP = 32, MOST_LIST_KERNELS = 256 };

// Not the disk cache: plans, and so roundings, must not depend on earlier runs.
static TeguMap used;
static TeguMap started; // by first loop: how many of those it has

static uint64_t mix(uint64_t hash, uint64_t word) {
  return ((hash << 23 | hash >> 41) ^ word) * 0x9e3779b97f4a7c15u;
}

static uint64_t setting_of(const TeguTile *tile, TeguScale scale) {
  return mix(0,
             (uint64_t)tegu_device_profile()->target << 8 | scale << 4 | (uint64_t)tile->dimension);
}

// Two tiles that share one by chance only mislead the choice of cuts.
static uint64_t fingerprint(const TeguTile *tile, TeguScale scale) {
  uint64_t hash = setting_of(tile, scale);
  for (const TeguItem *item = tile->items; item < tile->items + tile->count; item++) {
    hash = mix(hash, (uint64_t)item->traits->id << 32 | item->bounds);
    for (int slot = 0; slot < item->traits->body->slot_count; slot++) {
      const TeguVariable *variable = &tile->variables[item->variables[slot]];
      hash = mix(hash, (uint64_t)item->variables[slot] * 8 + variable->overwritten * 4 +
                           variable->outlives * 2 + variable->fresh);
    }
  }
  return hash;
}

static bool repeats_a_loop(const TeguTile *tile) {
  for (const TeguItem *item = tile->items; item < tile->items + tile->count; item++)
    for (const TeguItem *earlier = tile->items; !tegu_is_fill(item->traits) && earlier < item;
         earlier++)
      if (earlier->traits == item->traits)
        return true;
  return false;
}

double tegu_novelty_cost(const TeguTile *tile, TeguScale scale) {
  if (scale != TEGU_SCALE_SMALL || tile->shape.for_host)
    return 0;
  uint64_t key = fingerprint(tile, scale);
  if (tegu_map_find(&used, &key, sizeof key))
    return 0;
  TeguLoad load = tegu_tile_load(tile);
  double code = load.code * tile->shape.rows;
  // A cut among sweeps or steps would be paid for many times, so they may bring more conditions.
  int fill_runs = repeats_a_loop(tile) ? tegu_least(load.fill_runs, 2) : load.fill_runs;
  double excess = fmax(0, code + FILL_RUN_LENGTH * fill_runs - TOLERABLE_LENGTH);
  return (code + EXCESS_WEIGHT * excess) / CODE_PER_MICROSECOND;
}

// NULL for a tile of fewer than two loops. Those are few, and some kernel must run each loop.
static int *kernels_started_like(const TeguTile *tile, TeguScale scale) {
  const TeguItem *first = NULL;
  int loops = 0;
  for (const TeguItem *item = tile->items; item < tile->items + tile->count; item++)
    if (!tegu_is_fill(item->traits) && loops++ == 0)
      first = item;
  if (loops < 2)
    return NULL;
  uint64_t key = mix(setting_of(tile, scale), first->traits->id);
  void **place = tegu_map_place(&started, &key, sizeof key);
  if (!*place)
    *place = tegu_allocate(1, sizeof(int));
  return *place;
}

void tegu_note_kernel(const TeguTile *tile, TeguScale scale) {
  uint64_t key = fingerprint(tile, scale);
  void **place = tegu_map_place(&used, &key, sizeof key);
  int *count = kernels_started_like(tile, scale);
  if (count && !*place)
    ++*count;
  *place = &used;
}

bool tegu_may_compile_tile(const TeguTile *tile, TeguScale scale) {
  const int *count = kernels_started_like(tile, scale);
  if (!count || *count < MOST_KERNELS_FROM_LOOP)
    return true;
  uint64_t key = fingerprint(tile, scale);
  return tegu_map_find(&used, &key, sizeof key) != NULL;
}

bool tegu_claim_list_kernel(const TeguStep *list) {
  static TeguMap lists;
  size_t bytes = (size_t)list->body_count * sizeof *list->bodies;
  if (lists.count < MOST_LIST_KERNELS)
    *tegu_map_place(&lists, list->bodies, bytes) = &lists;
  return tegu_map_find(&lists, list->bodies, bytes) != NULL;
}
