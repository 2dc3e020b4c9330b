// The constants describe an H100. They only rank choices, so they serve for other GPUs too.
#include "gpu/plan/cost.h"

#include "gpu/device/device.h"
#include "gpu/plan/load.h"
#include "gpu/render/render.h"

#include <math.h>

enum {
  PROCESSORS = 132,
  PROCESSOR_REGISTERS = 65536,
  PROCESSOR_THREADS = 2048,
  PROCESSOR_SHARED_BYTES = 200 << 10,
  FEWEST_REGISTERS = 64, // a lower bound gains less in occupancy than it loses in scheduling
  MOST_REGISTERS = 128,
  SPARE_PLANE_BYTES = 40 << 10,
  LONGEST_CODE = 5000, // instructions; beyond it a kernel is slow to compile and to fetch
  SPLIT_SECTOR_BYTES = 80,
  HOST_TILE_BYTES = 4 << 20,
  MOST_HOST_LOOPS = 8, // more would gain little, and make more kernels to compile
  MOST_SHAPES = 20
};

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
static const TeguShape host_shapes[3] = {{.threads = {4096, 1, 1}, .rows = 1, .for_host = true},
                                         {.threads = {1, 288, 1}, .rows = 48, .for_host = true},
                                         {.threads = {1, 16, 144}, .rows = 16, .for_host = true}};

// Cells along an axis of the level that stands for a scale.
static int typical_cells(int dimension, TeguScale scale) {
  static const int cells[3][2] = {{102400, 1 << 24}, {320, 4096}, {48, 256}};
  return cells[dimension - 1][scale == TEGU_SCALE_LARGE];
}

static bool fits(const TeguTile *tile, const TeguShape *shape) {
  for (int axis = 0; axis < tile->dimension; axis++) {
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

static double block_count(const TeguTile *tile, const TeguShape *shape, TeguScale scale) {
  double blocks = 1;
  for (int axis = 0; axis < tile->dimension; axis++)
    blocks *= tegu_tiles_along(tile, shape, axis, typical_cells(tile->dimension, scale));
  return blocks;
}

static int plane_bytes(const TeguTile *tile, const TeguShape *shape) {
  return tegu_plane_stride(shape, tile->dimension, -1) * (int)tegu_real_size;
}

// What the compiler can make do with, if it must. Values that only neighbours read wait in planes.
static int registers_for(const TeguLoad *load, const TeguShape *shape) {
  double values = (0.7 * load->held + 0.5) * shape->rows + fmin(load->heaviest / 20., 40);
  if (tegu_real_size == sizeof(float))
    return 12 + (int)values;
  return 20 + (int)(2 * values + fmin(load->heaviest / 6., 16)); // a division takes many
}

typedef struct {
  const TeguTile *tile;
  const TeguShape *shape;
  const TeguLoad *load;
  TeguScale scale;
  int planes;
} Trial;

// Blocks that a multiprocessor can hold; 0 if the kernel would spill.
static int resident_blocks(const Trial *trial) {
  int threads = tegu_thread_count(trial->shape);
  int registers =
      (int)tegu_round_up(tegu_most(registers_for(trial->load, trial->shape), FEWEST_REGISTERS), 8);
  int shared = tegu_shared_bytes(trial->tile, trial->shape, trial->planes);
  if (shared > TEGU_SHARED_BYTES || (registers > MOST_REGISTERS && trial->shape->rows > 1))
    return 0;
  int by_registers = PROCESSOR_REGISTERS / (tegu_least(registers, UINT8_MAX) * threads);
  // A second block is worth a tight fit.
  if (by_registers == 1 && 2 * threads * (registers * 5 / 6) <= PROCESSOR_REGISTERS)
    by_registers = 2;
  return tegu_least(tegu_least(PROCESSOR_THREADS / threads, PROCESSOR_SHARED_BYTES / (shared + 1)),
                    by_registers);
}

static double memory_time(const Trial *trial, double blocks, int resident) {
  const TeguLoad *load = trial->load;
  double points = tegu_thread_count(trial->shape) * trial->shape->rows;
  double cells = pow(typical_cells(trial->tile->dimension, trial->scale), trial->tile->dimension);
  // Most loads of a rim hit in the cache, and memory is only busy with enough loads in flight.
  double missed = trial->tile->dimension == 3 ? 0.4 : 0.2;
  double moved =
      load->reads * ((1 - missed) * cells + missed * blocks * points) + load->writes * cells;
  double in_flight = resident * points * (double)tegu_real_size * fmax(load->reads, 1);
  in_flight /= tegu_most(load->fetches, 1);
  // Two tiles that store to one sector cost about as much as a few more sectors.
  int owned = tegu_owned_span(trial->tile, trial->shape, trial->tile->dimension - 1);
  if (owned * tegu_real_size % 32)
    moved += load->writes * cells * SPLIT_SECTOR_BYTES / (owned * (double)tegu_real_size);
  if (trial->tile->dimension == 3 && owned * tegu_real_size % 128) // parts of lines, far apart
    moved *= 1 + 32 / (owned * (double)tegu_real_size);
  return moved * (double)tegu_real_size / BYTES_PER_MICROSECOND * (1 + 3000 / in_flight);
}

static double gpu_time(const Trial *trial) {
  const TeguLoad *load = trial->load;
  int resident = resident_blocks(trial), rows = trial->shape->rows;
  if (!resident || (load->code * rows > LONGEST_CODE && (rows > 1 || load->loops > 1)))
    return HUGE_VAL;
  double warps = tegu_thread_count(trial->shape) / 32.;
  double blocks = block_count(trial->tile, trial->shape, trial->scale);
  double per_thread = (load->instructions - (rows % 2 ? 0 : load->coloured / 2)) * rows *
                      (tegu_real_size == sizeof(float) ? 1 : 1.7);
  per_thread += 40 + 8 * load->loops;
  double turns = ceil(blocks / PROCESSORS);
  double issue = turns * warps / 4 * per_thread;
  // The cycles that one block takes alone.
  double fills = load->fill_runs * 100. * trial->tile->dimension + 20 * load->fills;
  double latency = per_thread * (1.5 + 3. / rows) + (30 + 2 * warps) * load->exchanges +
                   (trial->scale == TEGU_SCALE_SMALL ? 500. : 1000.) * (load->fetches + 1) +
                   fills * (trial->scale == TEGU_SCALE_SMALL ? 1 : 0.2);
  double compute = hypot(issue, ceil(turns / resident) * latency) / CYCLES_PER_MICROSECOND;
  if (trial->scale == TEGU_SCALE_SMALL)
    return LAUNCH + compute + memory_time(trial, blocks, resident) / 4;
  // Alone on a multiprocessor, a block cannot hide its loads behind another's arithmetic.
  return LAUNCH + hypot(compute, memory_time(trial, blocks, resident)) * (resident > 1 ? 1 : 1.3);
}

// For a few cores with vector units, whose caches hold a small level.
static double host_time(const Trial *trial) {
  const TeguLoad *load = trial->load;
  const TeguTile *tile = trial->tile;
  if (load->loops > MOST_HOST_LOOPS || (load->code > LONGEST_CODE / 4. && load->loops > 1))
    return HUGE_VAL;
  double cells = pow(typical_cells(tile->dimension, trial->scale), tile->dimension), points = cells;
  for (int axis = 0; axis < tile->dimension; axis++) {
    double span = tegu_span(trial->shape, axis);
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

static double choose_for_host(TeguTile *tile, const TeguLoad *load, TeguScale scale) {
  tile->shape = host_shapes[tile->dimension - 1];
  tile->planes = tegu_fewest_planes(tile, &tile->shape);
  if (!fits(tile, &tile->shape) ||
      resident_variables(tile) * plane_bytes(tile, &tile->shape) > HOST_TILE_BYTES)
    return HUGE_VAL;
  return host_time(&(Trial){tile, &tile->shape, load, scale, tile->planes});
}

// With a second set of planes, a phase can publish while other threads still read the first.
static int with_spare_planes(const Trial *trial) {
  bool room = 2 * trial->planes * plane_bytes(trial->tile, trial->shape) <= SPARE_PLANE_BYTES;
  return room && trial->load->exchanges > 1 ? 2 * trial->planes : trial->planes;
}

static double choose_for_gpu(TeguTile *tile, const TeguLoad *load, TeguScale scale) {
  double best = HUGE_VAL;
  int planes[2] = {-1, -1}; // for one strip along axis 0, and for several
  for (const TeguShape *listed = gpu_shapes[tile->dimension - 1]; listed->rows; listed++)
    for (int aligned = 0; aligned <= (scale == TEGU_SCALE_LARGE); aligned++) {
      TeguShape shape = *listed;
      shape.aligned = aligned;
      if (!fits(tile, &shape))
        continue;
      int *fewest = &planes[shape.threads[0] > 1];
      if (*fewest < 0)
        *fewest = tegu_fewest_planes(tile, &shape);
      Trial trial = {tile, &shape, load, scale, *fewest};
      trial.planes = with_spare_planes(&trial);
      double time = gpu_time(&trial);
      if (time < best) {
        best = time;
        tile->shape = shape;
        tile->planes = trial.planes;
        tile->resident_blocks = scale == TEGU_SCALE_LARGE ? resident_blocks(&trial) : 0;
      }
    }
  return best;
}

double tegu_choose_shape(TeguTile *tile, TeguScale scale) {
  TeguLoad load = tegu_tile_load(tile);
  return (tegu_device()->gpu_shapes ? choose_for_gpu : choose_for_host)(tile, &load, scale);
}

double tegu_plain_cost(const TeguTraits *traits, TeguScale scale) {
  if (tegu_is_fill(traits))
    return tegu_device()->gpu_shapes && scale == TEGU_SCALE_SMALL ? 2 * LAUNCH : 4 * LAUNCH;
  return 1e9; // a last resort
}
