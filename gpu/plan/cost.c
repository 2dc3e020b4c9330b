// The constants describe an H100. They only rank choices, so they serve for other GPUs too.
#include "gpu/plan/cost.h"

#include "gpu/device/device.h"
#include "gpu/plan/arguments.h"
#include "gpu/plan/march.h"

#include <math.h>

enum {
  PROCESSORS = 132,
  PROCESSOR_REGISTERS = 65536,
  PROCESSOR_THREADS = 2048,
  PROCESSOR_SHARED_BYTES = 200 << 10,
  FEWEST_REGISTERS = 64, // a lower bound gains less in occupancy than it loses in scheduling
  MOST_REGISTERS = 128,
  MOST_MARCHING_REGISTERS = 168,
  WAVES = 4,             // of marching blocks, so that none is left to finish alone
  LONGEST_CODE = 5000,   // instructions; beyond it a kernel is slow to compile and to fetch
  LONGEST_STRIDE = 1800, // instructions that run; a longer one gains nothing from its extra rows
  SPLIT_SECTOR_BYTES = 80,
  MOST_HOST_LOOPS = 8, // more would gain little, and make more kernels to compile
};

static const double SIDE_SLOWDOWN = 1.5; // of a tile that applies conditions
static const double LAUNCH = 2.5, CYCLES_PER_MICROSECOND = 1700, BYTES_PER_MICROSECOND = 2.9e6;

// Cells along an axis of the level that stands for a scale.
static int typical_cells(int dimension, TeguScale scale) {
  static const int cells[3][3] = {{102400, 1 << 24, 1 << 24}, {320, 4096, 4096}, {48, 256, 512}};
  return cells[dimension - 1][scale];
}

static TeguBox typical_box(int dimension, TeguScale scale) {
  TeguBox box = {.high = {1, 1, 1}};
  for (int axis = 0; axis < dimension; axis++)
    box.high[axis] = typical_cells(dimension, scale);
  return box;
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
    values += tile->march.carried + load->lagging + load->reads * rows * tile->shape.early;
  // In double precision a division takes many.
  int registers =
      words == 1 ? 12 + (int)values : 20 + (int)(2 * values + fmin(load->heaviest / 6., 16));
  if (!tile->shape.marches)
    return registers;
  // A spill is paid at every stride, and costs more than having fewer blocks.
  return tegu_most(words == 1 ? registers + 8 : registers * 7 / 8, 16 + (32 + 5 * rows) * words);
}

int tegu_resident_blocks(const TeguTile *tile, const TeguLoad *load) {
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
  bool is_plane = tile->dimension == 3 && tile->shape.marches; // measured not to suffer
  if (owned % TEGU_SECTOR_BYTES && !is_plane)
    moved += load->writes * cells * SPLIT_SECTOR_BYTES / (double)owned;
  if (tile->dimension == 3 && owned % 128 && !is_plane) // parts of lines, far apart
    moved *= 1 + TEGU_SECTOR_BYTES / (double)owned;
  if (tile->shape.marches) // its blocks drift apart, and scatter their streams over the memory
    moved *= 1 + 0.012 * (load->reads + load->writes);
  return moved * (double)tegu_real_size / BYTES_PER_MICROSECOND * (1 + 3000 / in_flight);
}

static double instructions_per_stride(const TeguTile *tile, const TeguLoad *load) {
  int rows = tile->shape.rows;
  double count = (load->instructions - (rows % 2 ? 0 : load->coloured / 2)) * rows;
  if (tile->shape.marches)
    count = 0.75 * count + tile->march.carried + 2 * load->columns * rows;
  return count * (tegu_real_size == sizeof(float) ? 1 : 1.7) + (tile->shape.marches ? 20 : 40) +
         8 * load->loops;
}

static bool is_too_long(const TeguTile *tile, const TeguLoad *load) {
  int rows = tile->shape.rows;
  if (tile->shape.marches && rows > 1 && load->instructions * rows > LONGEST_STRIDE)
    return true;
  return load->code * rows > LONGEST_CODE && (rows > 1 || load->loops > 1);
}

// The cycles in which a block waits for memory and for its conditions, in one stride.
static double stalls(const Trial *trial) {
  const TeguLoad *load = trial->load;
  const TeguShape *shape = &trial->tile->shape;
  if (shape->marches)
    return 300 + 500. * tegu_most(load->fetches - shape->early, !shape->early);
  double fills = load->fill_runs * 100. * trial->tile->dimension + 20 * load->fills;
  if (trial->scale == TEGU_SCALE_SMALL)
    return 500. * (load->fetches + 1) + fills;
  return 1000. * (load->fetches + 1) + 0.2 * fills;
}

static double gpu_time(const Trial *trial) {
  const TeguLoad *load = trial->load;
  const TeguTile *tile = trial->tile;
  int resident = tegu_resident_blocks(tile, load);
  if (!resident || is_too_long(tile, load))
    return HUGE_VAL;
  double warps = tegu_thread_count(&tile->shape) / 32.;
  double per_thread = instructions_per_stride(tile, load);
  double turns = ceil(trial->blocks / PROCESSORS);
  double issue = turns * warps / 4 * per_thread;
  // The cycles that one block takes alone.
  double latency = per_thread * (1.5 + 3. / tile->shape.rows) + (30 + 2 * warps) * load->exchanges +
                   stalls(trial);
  double compute =
      trial->strides * hypot(issue, ceil(turns / resident) * latency) / CYCLES_PER_MICROSECOND;
  if (trial->scale == TEGU_SCALE_SMALL)
    return LAUNCH + compute + memory_time(trial, resident) / 4;
  // Alone on a multiprocessor, a tile cannot hide its loads behind another's arithmetic.
  bool alone = resident == 1 && !tile->shape.marches;
  return LAUNCH + hypot(compute, memory_time(trial, resident)) * (alone ? 1.3 : 1);
}

double tegu_tiles_time(const TeguTile *tile, const TeguLoad *load, TeguScale scale) {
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
  // Neighbouring blocks drift apart in a long segment, and no longer share their rims in the cache.
  int longest = marching->dimension == 3 ? 100 : 128, fewest = (rows + longest - 1) / longest;
  length = tegu_least(length, (rows + fewest - 1) / fewest);
  return (int)tegu_round_up(length + warm_up, step) - warm_up;
}

double tegu_pair_time(const TeguPair *pair) {
  const TeguTile *shell = &pair->tiles[TEGU_SHELL], *inside = &pair->tiles[TEGU_INSIDE];
  TeguBox box = typical_box(shell->dimension, TEGU_SCALE_HUGE);
  TeguMarchSplit split = tegu_march_split(shell, inside, &box);
  if (!split.segment_rows)
    return HUGE_VAL;
  Trial trial = {inside,
                 &pair->loads[TEGU_INSIDE],
                 TEGU_SCALE_HUGE,
                 (double)tegu_product(split.marching_tiles),
                 (double)(split.segment_rows + inside->march.warm_up) / inside->shape.rows,
                 (double)tegu_box_count(&split.cells)};
  double share = 1 - (double)tegu_box_count(&split.tiles) / (double)tegu_product(split.shell_tiles);
  return gpu_time(&trial) + LAUNCH +
         SIDE_SLOWDOWN * share * tegu_tiles_time(shell, &pair->loads[TEGU_SHELL], TEGU_SCALE_HUGE);
}

// For a few cores with vector units, whose caches hold a small level.
double tegu_host_time(const TeguTile *tile, const TeguLoad *load, TeguScale scale) {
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

double tegu_plain_cost(const TeguTraits *traits, TeguScale scale) {
  if (tegu_is_fill(traits))
    return tegu_device()->gpu_shapes && scale == TEGU_SCALE_SMALL ? 2 * LAUNCH : 4 * LAUNCH;
  return 1e9; // a last resort
}
