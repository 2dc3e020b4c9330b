// Consecutive loops on one level as the phases of one kernel.
//
// A block takes a tile: the points that it owns and a rim around them. Tiles divide the whole
// stored box, ghosts included. A variable is read from memory until the kernel first writes it,
// and is "resident" in registers from then on, so only neighbours of resident variables cost rim.
#ifndef TEGU_GPU_PLAN_TILE_H
#define TEGU_GPU_PLAN_TILE_H

#include "gpu/op/op.h"

#include <limits.h>

enum { TEGU_NEVER = INT_MAX, TEGU_SECTOR_BYTES = 32 };

// How far beyond its own points a tile needs a value.
typedef struct {
  bool live; // false: nowhere
  int low[3], high[3];
} TeguNeed;

// Offsets along axis 0, both included.
typedef struct {
  int low, high;
} TeguRows;
#define TEGU_NO_ROWS ((TeguRows){INT_MAX / 2, INT_MIN / 2})

static inline TeguRows tegu_rows_with(TeguRows rows, int low, int high) {
  return (TeguRows){tegu_least(rows.low, low), tegu_most(rows.high, high)};
}

typedef struct {
  const TeguTraits *traits;
  TeguBounds bounds;
  const int *variables; // by slot
  TeguNeed needs[3];    // by part; in a fill, of the points that it writes
  bool live;
  int first, end; // the run of consecutive fills that it belongs to; just itself for a loop
  int lead;       // when marching: how many rows it runs ahead of the stride
} TeguItem;

typedef struct {
  int position;     // among the storages of the ops
  bool outlives;    // something after the kernel may read it
  bool overwritten; // but not its cells, so only the tiles at the sides store it
  bool fresh;       // it is known to be all zero before the kernel

  TeguNeed need;
  int first_write, last_write, last_use; // items; a run of fills counts as a whole
  bool from_memory;                      // it is read before it is resident
  bool stored;
  bool edges_only; // only fills change it, and it is stored in place by the tiles at the sides
  bool swaps;      // other tiles read its old values, so it is stored in a fresh buffer
  // Bits by axis, for periodic ones: its ghosts now equal their images; they have been changed.
  unsigned wrapped, ghosts_changed;
} TeguVariable;

static inline bool tegu_is_stored_everywhere(const TeguVariable *variable) {
  return variable->stored && !variable->edges_only && !variable->overwritten;
}

// A thread keeps `rows` points along axis 0. Its neighbours in a warp lie along the last axis.
typedef struct {
  int threads[3], rows;
  bool for_host; // variables are plain arrays, which need no copy for neighbours to read
  bool aligned;  // tiles give up some points, so that no two store to one sector of memory
  bool marches;  // along axis 0, `rows` at a time: see march.h
  bool early;    // it marches, and loads each stride's values during the one before
  int spread;    // rows that a plane of a marching shape has beyond those
} TeguShape;

// In rows, along axis 0.
typedef struct {
  int behind, ahead; // of a stride: the furthest that a phase reads, and the longest lead
  int spread;        // the widest range in which a phase reads other threads' values
  int warm_up;       // before its segment, where a block starts
  int uneven[3];     // cells at each side, where conditions write or loops stop short
  int carried;       // by all variables together
} TeguMarch;

typedef struct TeguTile {
  int dimension;
  TeguItem *items;
  int count;
  TeguVariable *variables;
  int variable_count;

  TeguNeed rim;
  int depth[3];      // how far from the outermost cells fills read; -1 without fills
  unsigned wrapping; // bit A: indices wrap around along axis A, in place of periodic copies
  bool wide;

  TeguMarch march;
  bool hollow; // its tiles leave the inside of the level to a marching kernel
  TeguShape shape;
  int planes;          // arrays of the tile's size in shared memory
  int resident_blocks; // that a multiprocessor should have registers for; 0 on small levels
} TeguTile;

// Works out everything above `shape` from the items, `outlives` and `fresh`. Returns why they
// cannot be one kernel, or NULL.
const char *tegu_tile_analyse(TeguTile *tile);

size_t tegu_tile_argument_bytes(const TeguTile *tile);

// Whether a live item of the run that starts at this one writes the variable.
bool tegu_run_writes(const TeguTile *tile, int run, int variable);

// The bound of a part's points.
TeguBound tegu_part_bound(const TeguItem *item, int part, int axis, bool high);

// Whether the item finds the neighbours of this slot in registers and not in memory.
static inline bool tegu_sees_resident(const TeguTile *tile, int item, int slot) {
  const TeguItem *at = &tile->items[item];
  return tile->variables[at->variables[slot]].first_write < item + tegu_is_fill(at->traits);
}

// Whether a live part of the item reads resident neighbours of this slot that a thread of this
// shape does not hold, or the item is a condition that touches the resident slot.
bool tegu_needs_plane(const TeguTile *tile, const TeguShape *shape, int item, int slot);

// Whether the item loads what it reads from memory before any test, for all rows at once.
bool tegu_loads_ahead(const TeguItem *item);

static inline int tegu_span(const TeguShape *shape, int axis) {
  return shape->threads[axis] * (axis == 0 ? shape->rows : 1);
}

static inline int64_t tegu_product(const int counts[3]) {
  return (int64_t)counts[0] * counts[1] * counts[2];
}

static inline int tegu_thread_count(const TeguShape *shape) {
  return shape->threads[0] * shape->threads[1] * shape->threads[2];
}

// Whether each thread runs the part once for two rows, only one of which has its colour.
bool tegu_runs_in_pairs(const TeguTile *tile, const TeguShape *shape, int item, int part);

// Elements between neighbours in a plane; axis -1 gives its size.
int tegu_plane_stride(const TeguShape *shape, int dimension, int axis);
// Elements before and after each plane, which points at the tile's border read and do not use.
int tegu_plane_margin(const TeguTile *tile, const TeguShape *shape);
int tegu_shared_bytes(const TeguTile *tile, const TeguShape *shape, int planes);
// The points along an axis that a tile away from the sides owns.
int tegu_owned_span(const TeguTile *tile, const TeguShape *shape, int axis);
int tegu_tiles_along(const TeguTile *tile, const TeguShape *shape, int axis, int cells);
TeguBox tegu_tiles_of(const TeguTile *tile, const TeguBox *cells); // all those of a level

#endif
