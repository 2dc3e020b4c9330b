#include "gpu/plan/novelty.h"

#include "base/map.h"
#include "gpu/plan/load.h"

#include <math.h>

// In instructions of the source. A wait lasts until its longest kernel is compiled, so what lies
// beyond a tolerable length counts again, and such a kernel is split if that costs little.
static const double CODE_PER_MICROSECOND = 250, TOLERABLE_LENGTH = 1700, EXCESS_WEIGHT = 3;
// NVRTC takes as long over a run of conditions as over this many instructions.
static const double FILL_RUN_LENGTH = 350;

// Not the disk cache: plans, and so roundings, must not depend on earlier runs.
static TeguMap used;

static uint64_t mix(uint64_t hash, uint64_t word) {
  return ((hash << 23 | hash >> 41) ^ word) * 0x9e3779b97f4a7c15u;
}

// Two tiles that share one by chance only mislead the choice of cuts.
static uint64_t fingerprint(const TeguTile *tile) {
  uint64_t hash = (uint64_t)tile->dimension;
  for (const TeguItem *item = tile->items; item < tile->items + tile->count; item++) {
    hash = mix(hash, (uint64_t)item->traits->id << 32 | item->bounds);
    for (int slot = 0; slot < item->traits->body->slot_count; slot++) {
      const TeguVariable *variable = &tile->variables[item->variables[slot]];
      hash =
          mix(hash, (uint64_t)item->variables[slot] * 4 + variable->outlives * 2 + variable->fresh);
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
  uint64_t key = fingerprint(tile);
  if (tegu_map_find(&used, &key, sizeof key))
    return 0;
  TeguLoad load = tegu_tile_load(tile);
  double code = load.code * tile->shape.rows;
  // A cut among sweeps or steps would be paid for many times, so they may bring more conditions.
  int fill_runs = repeats_a_loop(tile) ? tegu_least(load.fill_runs, 2) : load.fill_runs;
  double excess = fmax(0, code + FILL_RUN_LENGTH * fill_runs - TOLERABLE_LENGTH);
  return (code + EXCESS_WEIGHT * excess) / CODE_PER_MICROSECOND;
}

void tegu_note_kernel(const TeguTile *tile, TeguScale scale) {
  uint64_t key = fingerprint(tile);
  if (scale == TEGU_SCALE_SMALL)
    *tegu_map_place(&used, &key, sizeof key) = &used;
}
