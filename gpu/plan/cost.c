// The constants describe an H100. They only rank choices, so they serve for other GPUs too.
#include "gpu/plan/cost.h"

#include "gpu/device/device.h"
#include "gpu/plan/load.h"
#include "gpu/plan/march.h"
#include "gpu/render/render.h"

#include <math.h>

enum {
  PROCESSORS = 132,
  PROCESSOR_REGISTERS = 65536,
  PROCESSOR_THREADS = 2048,
  PROCESSOR_SHARED_BYTES = 200 << 10,
  FEWEST_REGISTERS = 64, // a lower bound gains less in occupancy than it loses in scheduling
  MOST_REGISTERS = 128,
  MOST_MARCHING_REGISTERS = 168,
  WAVES = 4,
  LONGEST_SEGMENT = 128,
  SPARE_PLANE_BYTES = 40 << 10,
  LONGEST_CODE = 5000, // instructions; beyond it a kernel is slow to compile and to fetch
  SPLIT_SECTOR_BYTES = 80,
  HOST_TILE_BYTES = 4 << 20,
  MOST_HOST_LOOPS = 8, // more would gain little, and make more kernels to compile
  MOST_SHAPES = 20
};

static const double SIDE_SLOWDOWN = 1.5; // of a tile that applies conditions
static const double LAUNCH = 2.5, CYCLES_PER_MICROSECOND = 1700, BYTES_PER_MICROSECOND = 2.9e6;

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
     SHAPE(1, 16, 32, 14), SHAPE(1, 12, 32, 12), SHAPE(1, 4, 64, 8), SHAPE(1, 8, 64, 8),
     SHAPE(1, 8, 32, 16)}};
#define MARCH(y, z, step, loads_early)                                                             \
  { .threads = {1, y, z}, .rows = step, .marches = true, .early = loads_early }
static const TeguShape marching_shapes[3][MOST_SHAPES] = {
    [1] = {MARCH(128, 1, 1, false), MARCH(128, 1, 2, false), MARCH(128, 1, 2, true),
           MARCH(128, 1, 4, false), MARCH(128, 1, 8, false)},
    [2] = {MARCH(16, 32, 2, false), MARCH(16, 32, 4, false), MARCH(16, 32, 4, true)}};
static const TeguShape host_shapes[3] = {{.threads = {4096, 1, 1}, .rows = 1, .for_host = true},
                                         {.threads = {1, 288, 1}, .rows = 48, .for_host = true},
                                         {.threads = {1, 16, 144}, .rows = 16, .for_host = true}};

// Cells along an axis of the level that stands for a scale.
static int typical_cells(int dimension, TeguScale scale) {
  static const int cells[3][3] = {{102400, 1 << 24, 1 << 24}, {320, 4096, 4096}, {48, 256, 512}};
  return cells[dimension - 1][scale];
}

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

static TeguBox typical_box(int dimension, TeguScale scale) {
  TeguBox box = {.high = {1, 1, 1}};
  for (int axis = 0; axis < dimension; axis++)
    box.high[axis] = typical_cells(dimension, scale);
  return box;
}

static int plane_bytes(const TeguTile *tile, const TeguShape *shape) {
  return tegu_plane_stride(shape, tile->dimension, -1) * (int)tegu_real_size;
}

// A kernel in some shape, on all or part of a typical level.
typedef struct {
  const TeguTile *tile;
  const TeguLoad *load;
  TeguScale scale;
  double blocks, strides; // of each block
  double cells;           // that the blocks own
} Trial;

// What the compiler can make do with, if it must. Values that only neighbours read wait in planes.
static int registers_for(const TeguTile *tile, const TeguLoad *load) {
  int rows = tile->shape.rows, words = (int)(tegu_real_size / sizeof(float));
  double values = (0.7 * load->held + 0.5) * rows + fmin(load->heaviest / 20., 40);
  if (tile->shape.marches)
    values += tile->march.carried + load->reads * (1 + rows * tile->shape.early);
  // In double precision a division takes many.
  int registers =
      words == 1 ? 12 + (int)values : 20 + (int)(2 * values + fmin(load->heaviest / 6., 16));
  // Marching needs no masks, and gains little from many blocks.
  return tile->shape.marches ? tegu_most(registers * 7 / 8, 16 + (32 + 5 * rows) * words)
                             : registers;
}

// Blocks that a multiprocessor can hold; 0 if the kernel would spill.
static int resident_blocks(const TeguTile *tile, const TeguLoad *load) {
  int threads = tegu_thread_count(&tile->shape);
  int registers = (int)tegu_round_up(tegu_most(registers_for(tile, load), FEWEST_REGISTERS), 8);
  int shared = tegu_shared_bytes(tile, &tile->shape, tile->planes);
  int most = tile->shape.marches ? MOST_MARCHING_REGISTERS : MOST_REGISTERS;
  if (shared > TEGU_SHARED_BYTES ||
      (registers > most && (tile->shape.rows > 1 || tile->shape.marches)))
    return 0;
  int by_registers = PROCESSOR_REGISTERS / (tegu_least(registers, UINT8_MAX) * threads);
  // A second block is worth a tight fit.
  if (by_registers == 1 && 2 * threads * (registers * 5 / 6) <= PROCESSOR_REGISTERS)
    by_registers = 2;
  return tegu_least(tegu_least(PROCESSOR_THREADS / threads, PROCESSOR_SHARED_BYTES / (shared + 1)),
                    by_registers);
}

static double memory_time(const Trial *trial, int resident) {
  const TeguLoad *load = trial->load;
  const TeguTile *tile = trial->tile;
  double points = tegu_thread_count(&tile->shape) * tile->shape.rows, cells = trial->cells;
  // Most loads of a rim hit in the cache, and memory is only busy with enough loads in flight.
  double missed = tile->dimension == 3 ? 0.4 : 0.2;
  double loaded = trial->blocks * trial->strides * points;
  double moved = load->reads * ((1 - missed) * cells + missed * loaded) + load->writes * cells;
  double in_flight = resident * points * (double)tegu_real_size * fmax(load->reads, 1);
  in_flight /= tile->shape.marches ? 1 : tegu_most(load->fetches, 1);
  // Two tiles that store to one sector cost about as much as a few more sectors.
  size_t owned = (size_t)tegu_owned_span(tile, &tile->shape, tile->dimension - 1) * tegu_real_size;
  if (owned % TEGU_SECTOR_BYTES)
    moved += load->writes * cells * SPLIT_SECTOR_BYTES / (double)owned;
  if (tile->dimension == 3 && owned % 128) // parts of lines, far apart
    moved *= 1 + TEGU_SECTOR_BYTES / (double)owned;
  if (tile->shape.marches) // its blocks drift apart, and scatter their streams over the memory
    moved *= 1.05 + 0.012 * (load->reads + load->writes);
  return moved * (double)tegu_real_size / BYTES_PER_MICROSECOND * (1 + 3000 / in_flight);
}

static double instructions_per_stride(const TeguTile *tile, const TeguLoad *load) {
  int rows = tile->shape.rows;
  double count = (load->instructions - (rows % 2 ? 0 : load->coloured / 2)) * rows;
  if (tile->shape.marches)
    count = 0.75 * count + tile->march.carried;
  return count * (tegu_real_size == sizeof(float) ? 1 : 1.7) + (tile->shape.marches ? 20 : 40) +
         8 * load->loops;
}

static double gpu_time(const Trial *trial) {
  const TeguLoad *load = trial->load;
  const TeguTile *tile = trial->tile;
  bool small = trial->scale == TEGU_SCALE_SMALL;
  int resident = resident_blocks(tile, load), rows = tile->shape.rows;
  if (!resident || (load->code * rows > LONGEST_CODE && (rows > 1 || load->loops > 1)))
    return HUGE_VAL;
  double warps = tegu_thread_count(&tile->shape) / 32.;
  double per_thread = instructions_per_stride(tile, load);
  double turns = ceil(trial->blocks / PROCESSORS);
  double issue = turns * warps / 4 * per_thread;
  // The cycles that one block takes alone.
  double fills =
      tile->shape.marches ? 0 : load->fill_runs * 100. * tile->dimension + 20 * load->fills;
  double waits = tile->shape.marches
                     ? 300 + 500. * tegu_most(load->fetches - tile->shape.early, !tile->shape.early)
                     : (small ? 500. : 1000.) * (load->fetches + 1);
  double latency = per_thread * (1.5 + 3. / rows) + (30 + 2 * warps) * load->exchanges + waits +
                   fills * (small ? 1 : 0.2);
  double compute =
      trial->strides * hypot(issue, ceil(turns / resident) * latency) / CYCLES_PER_MICROSECOND;
  if (small)
    return LAUNCH + compute + memory_time(trial, resident) / 4;
  // Alone on a multiprocessor, a tile cannot hide its loads behind another's arithmetic.
  bool alone = resident == 1 && !tile->shape.marches;
  return LAUNCH + hypot(compute, memory_time(trial, resident)) * (alone ? 1.3 : 1);
}

static double tiles_time(const TeguTile *tile, const TeguLoad *load, TeguScale scale) {
  TeguBox box = typical_box(tile->dimension, scale);
  double blocks = 1;
  for (int axis = 0; axis < tile->dimension; axis++)
    blocks *= tegu_tiles_along(tile, &tile->shape, axis, box.high[axis]);
  return gpu_time(&(Trial){tile, load, scale, blocks, 1, (double)tegu_box_count(&box)});
}

int tegu_segment_rows(const TeguTile *marching, int rows, int across) {
  int step = marching->shape.rows, warm_up = marching->march.warm_up;
  int segments = tegu_most(1, WAVES * PROCESSORS * marching->resident_blocks / across);
  int length = tegu_most((rows + segments - 1) / segments, tegu_most(6 * warm_up, 4 * step));
  length = tegu_least(length, LONGEST_SEGMENT);
  return (int)tegu_round_up(length + warm_up, step) - warm_up;
}

// A marching kernel and its shell.
typedef struct {
  TeguTile tiles[2];
  TeguLoad loads[2];
} Pair;
enum { SHELL, INSIDE };

static double pair_time(const Pair *pair) {
  const TeguTile *shell = &pair->tiles[SHELL], *inside = &pair->tiles[INSIDE];
  TeguBox box = typical_box(shell->dimension, TEGU_SCALE_HUGE);
  TeguMarchSplit split = tegu_march_split(shell, inside, &box);
  if (!split.segment_rows)
    return HUGE_VAL;
  Trial trial = {inside,
                 &pair->loads[INSIDE],
                 TEGU_SCALE_HUGE,
                 (double)tegu_product(split.marching_tiles),
                 (double)(split.segment_rows + inside->march.warm_up) / inside->shape.rows,
                 (double)tegu_box_count(&split.cells)};
  double share = 1 - (double)tegu_box_count(&split.tiles) / (double)tegu_product(split.shell_tiles);
  return gpu_time(&trial) + LAUNCH +
         SIDE_SLOWDOWN * share * tiles_time(shell, &pair->loads[SHELL], TEGU_SCALE_HUGE);
}

// For a few cores with vector units, whose caches hold a small level.
static double host_time(const TeguTile *tile, const TeguLoad *load, TeguScale scale) {
  if (load->loops > MOST_HOST_LOOPS || (load->code > LONGEST_CODE / 4. && load->loops > 1))
    return HUGE_VAL;
  double cells = pow(typical_cells(tile->dimension, scale), tile->dimension), points = cells;
  for (int axis = 0; axis < tile->dimension; axis++) {
    double span = tegu_span(&tile->shape, axis);
    points *= span / (span - tile->rim.low[axis] - tile->rim.high[axis]);
  }
  double bytes = (load->reads + 2 * load->writes) * (double)tegu_real_size * cells;
  return 4 * LAUNCH + points * load->instructions / 4e4 + bytes / 3e4;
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
  return host_time(tile, &load, scale);
}

// Gives the tile a shape that it fits, with planes and registers to match. `fewest_planes` keeps
// their number for one strip along axis 0, and for several.
static void take_shape(TeguTile *tile, const TeguShape *shape, const TeguLoad *load,
                       TeguScale scale, int fewest_planes[2]) {
  int *fewest = &fewest_planes[shape->threads[0] > 1];
  if (*fewest < 0)
    *fewest = tegu_fewest_planes(tile, shape);
  tile->shape = *shape;
  // With a second set of planes, a phase can publish while other threads still read the first.
  bool room = 2 * *fewest * plane_bytes(tile, shape) <= SPARE_PLANE_BYTES;
  tile->planes = room && load->exchanges > 1 ? 2 * *fewest : *fewest;
  tile->resident_blocks = scale == TEGU_SCALE_SMALL ? 0 : resident_blocks(tile, load);
}

// Leaves one tile of the pair in the best of its shapes, for the pair or else for itself.
static double choose_for(Pair *pair, int which, bool together, TeguScale scale) {
  TeguTile *tile = &pair->tiles[which], chosen = *tile;
  const TeguLoad *load = &pair->loads[which];
  double best = HUGE_VAL;
  int fewest_planes[2] = {-1, -1};
  const TeguShape *listed = (which == INSIDE ? marching_shapes : gpu_shapes)[tile->dimension - 1];
  for (; listed->rows; listed++)
    for (int aligned = 0; aligned <= (scale != TEGU_SCALE_SMALL); aligned++) {
      TeguShape shape = *listed;
      shape.aligned = aligned;
      shape.spread = shape.marches ? tile->march.spread : 0;
      if (!fits(tile, &shape))
        continue;
      take_shape(tile, &shape, load, scale, fewest_planes);
      double time = together ? pair_time(pair) : tiles_time(tile, load, scale);
      if (time < best)
        best = time, chosen = *tile;
    }
  *tile = chosen;
  return best;
}

static double choose_marching(Pair *pair, TeguScale scale) {
  TeguTile *inside = &pair->tiles[INSIDE];
  if (!tegu_march_analyse(&pair->tiles[SHELL]))
    return HUGE_VAL;
  *inside = pair->tiles[SHELL];
  inside->wrapping = 0;
  pair->tiles[SHELL].hollow = true;
  pair->loads[INSIDE] = tegu_tile_load(inside);
  double time = choose_for(pair, INSIDE, true, TEGU_SCALE_HUGE);
  return isinf(time) || scale != TEGU_SCALE_HUGE ? time : choose_for(pair, SHELL, true, scale);
}

double tegu_choose_shapes(TeguTile *tile, TeguTile *marching, TeguScale scale) {
  tile->hollow = false;
  if (!tegu_device()->gpu_shapes)
    return choose_for_host(tile, scale);
  Pair pair = {.tiles = {*tile}, .loads = {tegu_tile_load(tile)}};
  double time = choose_for(&pair, SHELL, false, scale);
  *tile = pair.tiles[SHELL];
  bool always = tegu_device()->always_marches;
  if (isinf(time) || (scale != TEGU_SCALE_HUGE && !always))
    return time;
  double marched = choose_marching(&pair, scale);
  if (marched < (always ? HUGE_VAL : time))
    *tile = pair.tiles[SHELL], *marching = pair.tiles[INSIDE];
  return always ? time : fmin(time, marched);
}

double tegu_plain_cost(const TeguTraits *traits, TeguScale scale) {
  if (tegu_is_fill(traits))
    return tegu_device()->gpu_shapes && scale == TEGU_SCALE_SMALL ? 2 * LAUNCH : 4 * LAUNCH;
  return 1e9; // a last resort
}
