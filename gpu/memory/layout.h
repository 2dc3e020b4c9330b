// What the engine knows of a layout, beyond what it shows.
#ifndef TEGU_GPU_MEMORY_LAYOUT_H
#define TEGU_GPU_MEMORY_LAYOUT_H

#include "gpu/engine.h"

// Kernels depend on this class and on nothing else about a level's size.
typedef enum {
  TEGU_SCALE_SMALL,    // bound by latency
  TEGU_SCALE_LARGE,    // bound by bytes and instructions
  TEGU_SCALE_HUGE,     // also long enough for blocks to march
  TEGU_SCALE_IRREGULAR // too thin or too long for tiles
} TeguScale;

typedef struct {
  TeguLayout layout; // first, so that each converts to the other
  TeguScale scale;
  int64_t cells;
  bool wide; // its indices need 64 bits
  // Elements around a device copy. Tiles load them without testing, and never use the values.
  int64_t margin_before, margin_after;
} TeguExtent;

static inline const TeguExtent *tegu_extent(const TeguLayout *layout) {
  return (const TeguExtent *)layout;
}

// A box with no ghosts and no padding. The caller keeps it.
TeguExtent tegu_packed_extent(int dimension, TeguBox box);

static inline int64_t tegu_box_count(const TeguBox *box) {
  int64_t count = 1;
  for (int axis = 0; axis < 3; axis++)
    count *= box->high[axis] > box->low[axis] ? box->high[axis] - box->low[axis] : 0;
  return count;
}

static inline int tegu_least(int a, int b) {
  return a < b ? a : b;
}

static inline int tegu_most(int a, int b) {
  return a > b ? a : b;
}

static inline int64_t tegu_round_up(int64_t value, int64_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

#endif
