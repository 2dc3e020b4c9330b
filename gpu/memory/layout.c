#include "gpu/memory/layout.h"

#include "base/map.h"
#include "base/report.h"

#include <stdlib.h>

enum {
  ROW_ALIGNMENT = 32,      // elements
  SHORTEST_ALIGNED = 64,   // padding a shorter row costs more than it gains
  SMALL_CELLS = 512 * 512, // about where a GPU fills up
  THINNEST_TILED = 8,      // opposite sides must not meet
  MOST_TILES = 65000,      // GPUs have 65535 blocks in their second and third directions
  REACH = 4                // two cells, beyond the children of two ghosts
};

// The most points that a tile which loads without testing spans along an axis.
static int widest_tile(int dimension, int axis) {
  if (axis == dimension - 1)
    return dimension == 1 ? 1024 : 128;
  return dimension == 2 ? 64 : 16;
}

static void set_strides(TeguLayout *layout, bool aligned) {
  int64_t stride = 1;
  for (int axis = layout->dimension - 1; axis >= 0; axis--) {
    int64_t length = layout->stored.high[axis] - layout->stored.low[axis];
    if (aligned && axis == layout->dimension - 1 && length >= SHORTEST_ALIGNED)
      length = tegu_round_up(length, ROW_ALIGNMENT);
    layout->stride[axis] = stride;
    layout->origin -= layout->stored.low[axis] * stride;
    stride *= length;
  }
  layout->layer_stride = stride;
}

// Beyond it, a level's inside is large enough for marching to save more than its shell costs.
static int64_t most_large_cells(int dimension) {
  return dimension == 3 ? 384 * 384 * 384 : 2048 * 2048;
}

static TeguScale scale_of(const TeguLayout *layout) {
  int64_t cells = tegu_box_count(&layout->cells);
  for (int axis = 0; axis < layout->dimension; axis++) {
    int length = layout->cells.high[axis] - layout->cells.low[axis];
    int fewest_owned = layout->dimension == 2 ? 2 : 1; // by a tile of any shape
    if (length < THINNEST_TILED ||
        (axis < layout->dimension - 1 && length > MOST_TILES * fewest_owned))
      return TEGU_SCALE_IRREGULAR;
  }
  return cells <= SMALL_CELLS                           ? TEGU_SCALE_SMALL
         : cells <= most_large_cells(layout->dimension) ? TEGU_SCALE_LARGE
                                                        : TEGU_SCALE_HUGE;
}

// Tiles of this level, and of the levels next to it, may read there.
static void set_margins(TeguExtent *extent) {
  const TeguLayout *layout = &extent->layout;
  for (int axis = 0; axis < layout->dimension; axis++) {
    int length = layout->stored.high[axis] - layout->stored.low[axis];
    int overhang = tegu_most(0, 2 * widest_tile(layout->dimension, axis) - length);
    extent->margin_before += REACH * layout->stride[axis];
    extent->margin_after += (REACH + overhang) * layout->stride[axis];
  }
  extent->margin_before = tegu_round_up(extent->margin_before, ROW_ALIGNMENT);
}

static TeguExtent *new_extent(int dimension, TeguBox cells) {
  TeguExtent *extent = tegu_allocate(1, sizeof *extent);
  TeguLayout *layout = &extent->layout;
  *layout = (TeguLayout){.dimension = dimension, .cells = cells, .stored = cells};
  for (int axis = 0; axis < dimension; axis++) {
    layout->stored.low[axis] -= TEGU_GHOSTS_LOW;
    layout->stored.high[axis] += TEGU_GHOSTS_HIGH;
  }
  set_strides(layout, true);
  extent->scale = scale_of(layout);
  extent->cells = tegu_box_count(&cells);
  // The margins of a large, thin level would outweigh it.
  if (extent->scale != TEGU_SCALE_IRREGULAR || extent->cells <= THINNEST_TILED * SHORTEST_ALIGNED)
    set_margins(extent);
  // Kernels count from the origin of the whole domain, which may lie far outside this box.
  extent->wide = llabs(layout->origin) + layout->layer_stride + extent->margin_after >= INT32_MAX;
  return extent;
}

const TeguLayout *tegu_layout(int dimension, TeguBox cells) {
  static TeguMap known[3];
  void **place = tegu_map_place(&known[dimension - 1], &cells, sizeof cells);
  if (!*place)
    *place = new_extent(dimension, cells);
  return *place;
}

TeguExtent tegu_packed_extent(int dimension, TeguBox box) {
  TeguExtent extent = {.layout = {.dimension = dimension, .cells = box, .stored = box},
                       .scale = TEGU_SCALE_IRREGULAR};
  set_strides(&extent.layout, false);
  return extent;
}
