#include "gpu/plan/shapes.h"

#include "gpu/plan/cost.h"
#include "gpu/plan/device_profile.h"
#include "gpu/plan/march.h"

#include <math.h>

enum { HOST_TILE_BYTES = 4 << 20, MOST_SHAPES = 20 };

#define SHAPE(x, y, z, strip)                                                                      \
  { .threads = {x, y, z}, .rows = strip }
static const TeguShape gpu_shapes[3][MOST_SHAPES] = {
    {SHAPE(256, 1, 1, 1), SHAPE(1024, 1, 1, 1)},
    {SHAPE(4, 32, 1, 1), SHAPE(8, 32, 1, 1), SHAPE(16, 32, 1, 1), SHAPE(32, 32, 1, 1),
     SHAPE(8, 32, 1, 2), SHAPE(16, 32, 1, 2), SHAPE(8, 32, 1, 4), SHAPE(4, 64, 1, 2),
     SHAPE(4, 64, 1, 4), SHAPE(8, 64, 1, 4), SHAPE(4, 64, 1, 8), SHAPE(8, 64, 1, 8),
     SHAPE(4, 64, 1, 16), SHAPE(2, 128, 1, 8), SHAPE(4, 32, 1, 8)},
    {SHAPE(1, 8, 32, 1), SHAPE(1, 8, 32, 2), SHAPE(1, 8, 32, 4), SHAPE(1, 8, 32, 8),
     SHAPE(4, 8, 16, 2), SHAPE(2, 8, 32, 4), SHAPE(1, 16, 32, 8), SHAPE(2, 16, 16, 8),
     SHAPE(1, 16, 32, 14), SHAPE(1, 4, 64, 8), SHAPE(1, 8, 64, 8), SHAPE(1, 8, 32, 16)}};
// A shell's thickness grows with the spans of its tiles, and their rims with the inverses, so a
// cube is best in both. On a whole level its short rows would waste memory's lines.
static const TeguShape cubes[MOST_SHAPES] = {SHAPE(1, 16, 16, 16)};
#define MARCH(y, z, step, loads_early)                                                             \
  { .threads = {1, y, z}, .rows = step, .marches = true, .early = loads_early }
static const TeguShape marching_shapes[3][MOST_SHAPES] = {
    [1] = {MARCH(128, 1, 1, false), MARCH(128, 1, 2, false), MARCH(128, 1, 2, true),
           MARCH(128, 1, 4, false), MARCH(128, 1, 8, false)},
    [2] = {MARCH(16, 32, 2, false), MARCH(16, 32, 4, false), MARCH(16, 32, 4, true)}};
static const TeguShape host_shapes[3] = {{.threads = {4096, 1, 1}, .rows = 1, .for_host = true},
                                         {.threads = {1, 288, 1}, .rows = 48, .for_host = true},
                                         {.threads = {1, 16, 144}, .rows = 16, .for_host = true}};

static bool fits(const TeguTile *tile, const TeguShape *shape) {
  for (int axis = shape->marches; axis < tile->dimension; axis++) {
    int span = tegu_span(shape, axis), depth = tile->depth[axis];
    int owned = tegu_owned_span(tile, shape, axis);
    if (owned < (tile->dimension == 2 ? 2 : 1))
      return false;
    // A tile at a side must own the cells that its conditions read.
    if (depth >= 0 &&
        (owned < 3 + depth || span < tegu_most(2 * depth + 6, 4 + depth + tile->rim.low[axis])))
      return false;
  }
  // A strip may cross the seam once, and the thinnest tiled level has 8 cells.
  return !tile->wrapping || (!shape->for_host && shape->rows <= 8);
}

static int plane_bytes(const TeguTile *tile, const TeguShape *shape) {
  return tegu_plane_stride(shape, tile->dimension, -1) * (int)tegu_real_size;
}

static int resident_variables(const TeguTile *tile) {
  int count = 0;
  for (int n = 0; n < tile->variable_count; n++)
    count += tile->variables[n].first_write != TEGU_NEVER;
  return count;
}

static double choose_for_host(TeguTile *tile, TeguScale scale) {
  tile->shape = host_shapes[tile->dimension - 1];
  tile->planes = tegu_fewest_planes(tile, &tile->shape);
  if (!fits(tile, &tile->shape) ||
      resident_variables(tile) * plane_bytes(tile, &tile->shape) > HOST_TILE_BYTES)
    return HUGE_VAL;
  TeguLoad load = tegu_tile_load(tile);
  return tegu_host_time(tile, &load, scale);
}

// Gives the tile a shape that it fits, with planes and registers to match. `fewest_planes` keeps
// their number for one strip along axis 0, and for several.
static void take_shape(TeguTile *tile, const TeguShape *shape, const TeguLoad *load,
                       TeguScale scale, int fewest_planes[2]) {
  const TeguDeviceProfile *gpu = tegu_device_profile();
  int *fewest = &fewest_planes[shape->threads[0] > 1];
  if (*fewest < 0)
    *fewest = tegu_fewest_planes(tile, shape);
  tile->shape = *shape;
  // With a second set of planes, a phase can publish while other threads still read the first.
  bool room = 2 * *fewest * plane_bytes(tile, shape) <=
              gpu->shared_bytes / gpu->costs->blocks_with_spare_planes;
  tile->planes = room && load->exchanges > 1 ? 2 * *fewest : *fewest;
  tile->resident_blocks = scale == TEGU_SCALE_SMALL ? 0 : tegu_resident_blocks(tile, load);
}

static const TeguShape *shapes_for(int which, bool together, int dimension) {
  if (which == TEGU_INSIDE)
    return marching_shapes[dimension - 1];
  return together && dimension == 3 ? cubes : gpu_shapes[dimension - 1];
}

// Leaves one tile of the pair in the best of its shapes, for the pair or else for itself. It stays
// as it was if none will do.
static double choose_for(TeguPair *pair, int which, bool together, TeguScale scale) {
  TeguTile *tile = &pair->tiles[which], chosen = *tile;
  const TeguLoad *load = &pair->loads[which];
  double best = HUGE_VAL;
  int fewest_planes[2] = {-1, -1};
  for (const TeguShape *listed = shapes_for(which, together, tile->dimension); listed->rows;
       listed++)
    for (int aligned = 0; aligned <= (scale != TEGU_SCALE_SMALL); aligned++) {
      TeguShape shape = *listed;
      shape.aligned = aligned;
      shape.spread = shape.marches ? tile->march.spread : 0;
      if (!fits(tile, &shape))
        continue;
      take_shape(tile, &shape, load, scale, fewest_planes);
      double time = together ? tegu_pair_time(pair) : tegu_tiles_time(tile, load, scale);
      if (time < best)
        best = time, chosen = *tile;
    }
  *tile = chosen;
  return best;
}

static double choose_marching(TeguPair *pair, TeguScale scale) {
  TeguTile *inside = &pair->tiles[TEGU_INSIDE];
  if (!tegu_march_analyse(&pair->tiles[TEGU_SHELL]))
    return HUGE_VAL;
  *inside = pair->tiles[TEGU_SHELL];
  inside->wrapping = 0;
  pair->tiles[TEGU_SHELL].hollow = true;
  pair->loads[TEGU_INSIDE] = tegu_tile_load(inside);
  double time = choose_for(pair, TEGU_INSIDE, true, TEGU_SCALE_HUGE);
  // Other tiles than those of a whole level make a thinner shell.
  if (isinf(time) || scale != TEGU_SCALE_HUGE)
    return time;
  return fmin(time, choose_for(pair, TEGU_SHELL, true, scale));
}

double tegu_choose_shapes(TeguTile *tile, TeguTile *marching, TeguScale scale) {
  tile->hollow = false;
  if (!tegu_device()->gpu_shapes)
    return choose_for_host(tile, scale);
  TeguPair pair = {.tiles = {*tile}, .loads = {tegu_tile_load(tile)}};
  double time = choose_for(&pair, TEGU_SHELL, false, scale);
  *tile = pair.tiles[TEGU_SHELL];
  bool always = tegu_device()->always_marches;
  if (isinf(time) || (scale != TEGU_SCALE_HUGE && !always))
    return time;
  double marched = choose_marching(&pair, scale);
  if (marched < (always ? HUGE_VAL : time))
    *tile = pair.tiles[TEGU_SHELL], *marching = pair.tiles[TEGU_INSIDE];
  return always ? time : fmin(time, marched);
}
