#include "gpu/plan/cost.h"

#include "gpu/plan/device_profile.h"
#include "gpu/plan/march.h"

#include <math.h>

// The host: a few cores with vector units, whose caches hold a small level.
enum { MOST_HOST_LOOPS = 8 }; // more would gain little, and make more kernels to compile
static const double HOST_LAUNCH = 10, HOST_LONGEST_CODE = 1250;
static const double HOST_INSTRUCTIONS_PER_MICROSECOND = 4e4, HOST_BYTES_PER_MICROSECOND = 3e4;

static const TeguFittedCosts *fitted(void) {
  return tegu_device_profile()->costs;
}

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

// It takes all of a level in 3D.
static bool is_whole_box(const TeguTile *tile) {
  return tile->dimension == 3 && !tile->shape.marches && !tile->hollow;
}

// A heavy loop that seldom leaves its short path waits for one load after another. More threads
// hide that, and a spill on the long path costs little.
static bool is_sparse(const TeguTile *tile, const TeguLoad *load) {
  return is_whole_box(tile) && load->loops == 1 && load->late_parts && !load->loose &&
         tile->shape.rows <= 2 && tegu_real_size == sizeof(float);
}

// What the compiler can make do with, if it must. Values that only neighbours read wait in planes.
static int registers_for(const TeguTile *tile, const TeguLoad *load) {
  const TeguFittedCosts *fit = fitted();
  int rows = tile->shape.rows, words = (int)(tegu_real_size / sizeof(float));
  double values = (fit->held_share * load->held + fit->row_values) * rows +
                  fmin(load->heaviest / fit->weight_per_value, fit->most_temporaries);
  if (tile->shape.marches)
    values += tile->march.carried + load->lagging + load->reads * rows * tile->shape.early;
  // Rows have addresses of their own, and so do columns beyond the few that share them. The
  // compiler also keeps loads that a later row can use again.
  if (is_whole_box(tile))
    values += fit->box_row_values * rows +
              fit->box_column_values * tegu_most(load->columns - fit->cheap_columns, 0) +
              fit->loose_share * load->loose * tegu_least(rows, fit->loose_rows);
  double dividing =
      fmin(load->heaviest / fit->weight_per_division_register, fit->most_division_registers);
  int registers =
      fit->base_registers[words - 1] + (int)(words == 1 ? values : 2 * values + dividing);
  if (!tile->shape.marches)
    return registers;
  // A spill is paid at every stride, and costs more than having fewer blocks.
  int fewest = fit->marching_base_registers +
               (fit->marching_base_values + fit->marching_row_values * rows) * words;
  return tegu_most(words == 1 ? registers + fit->marching_spare_registers : registers * 7 / 8,
                   fewest);
}

int tegu_resident_blocks(const TeguTile *tile, const TeguLoad *load) {
  const TeguDeviceProfile *gpu = tegu_device_profile();
  const TeguFittedCosts *fit = gpu->costs;
  int threads = tegu_thread_count(&tile->shape);
  int registers =
      (int)tegu_round_up(tegu_most(registers_for(tile, load), fit->fewest_registers), 8);
  if (is_sparse(tile, load))
    registers = fit->sparse_registers;
  int shared = tegu_shared_bytes(tile, &tile->shape, tile->planes);
  int most = tile->shape.marches ? fit->most_marching_registers : fit->most_registers;
  if (shared > gpu->block_shared_bytes ||
      (registers > most && (tile->shape.rows > 1 || tile->shape.marches)))
    return 0;
  int by_registers = gpu->registers / (tegu_least(registers, UINT8_MAX) * threads);
  // A second block is worth a tight fit, unless the spills compete with a box's rim for the cache.
  if (by_registers == 1 && !is_whole_box(tile) &&
      2 * threads * (registers * 5 / 6) <= gpu->registers)
    by_registers = 2;
  return tegu_least(tegu_least(gpu->threads / threads, gpu->shared_bytes / (shared + 1)),
                    by_registers);
}

// The reals that a kernel moves, with what it wastes of sectors and lines.
static double moved_reals(const Trial *trial) {
  const TeguFittedCosts *fit = fitted();
  const TeguLoad *load = trial->load;
  const TeguTile *tile = trial->tile;
  double points = tegu_thread_count(&tile->shape) * tile->shape.rows, cells = trial->cells;
  double missed = fit->rim_misses[tile->dimension == 3];
  double loaded = trial->blocks * trial->strides * points;
  double moved = load->reads * ((1 - missed) * cells + missed * loaded) + load->writes * cells;
  size_t owned = (size_t)tegu_owned_span(tile, &tile->shape, tile->dimension - 1) * tegu_real_size;
  bool is_plane = tile->dimension == 3 && tile->shape.marches; // measured not to suffer
  if (owned % TEGU_SECTOR_BYTES && !is_plane)
    moved += load->writes * cells * fit->split_sector_bytes / (double)owned;
  if (tile->dimension == 3 && owned % (size_t)fit->line_bytes && !is_plane)
    moved *= 1 + TEGU_SECTOR_BYTES / (double)owned;
  if (tile->shape.marches)
    moved *= 1 + fit->marching_scatter * (load->reads + load->writes);
  return moved;
}

// Memory is only busy with enough loads in flight.
static double memory_time(const Trial *trial, int resident) {
  const TeguShape *shape = &trial->tile->shape;
  double points = tegu_thread_count(shape) * shape->rows;
  double in_flight = resident * points * (double)tegu_real_size * fmax(trial->load->reads, 1);
  in_flight /= shape->marches ? 1 : tegu_most(trial->load->fetches, 1);
  return moved_reals(trial) * (double)tegu_real_size /
         tegu_device_profile()->bytes_per_microsecond *
         (1 + fitted()->half_speed_bytes / in_flight);
}

static double instructions_per_stride(const TeguTile *tile, const TeguLoad *load) {
  const TeguFittedCosts *fit = fitted();
  int rows = tile->shape.rows;
  double count = (load->instructions - (rows % 2 ? 0 : load->coloured / 2)) * rows;
  if (tile->shape.marches)
    count = fit->marching_share * count + tile->march.carried +
            fit->column_instructions * load->columns * rows;
  double in_double = (100 + fit->double_percent * tegu_device_profile()->double_ratio) / 100.;
  return count * (tegu_real_size == sizeof(float) ? 1 : in_double) +
         fit->frame_instructions[tile->shape.marches] + fit->loop_instructions * load->loops;
}

static bool is_too_long(const TeguTile *tile, const TeguLoad *load) {
  int rows = tile->shape.rows;
  if (tile->shape.marches && rows > 1 && load->instructions * rows > fitted()->longest_stride)
    return true;
  return load->code * rows > fitted()->longest_code && (rows > 1 || load->loops > 1);
}

// The cycles in which a block waits for memory and for its conditions, in one stride.
static double stalls(const Trial *trial) {
  const TeguFittedCosts *fit = fitted();
  const TeguLoad *load = trial->load;
  const TeguShape *shape = &trial->tile->shape;
  if (shape->marches)
    return fit->stride_cycles +
           fit->cached_fetch_cycles * tegu_most(load->fetches - shape->early, !shape->early);
  double fills = load->fill_runs * fit->fill_run_cycles * trial->tile->dimension +
                 fit->fill_cycles * load->fills;
  if (trial->scale == TEGU_SCALE_SMALL)
    return fit->cached_fetch_cycles * (load->fetches + 1) + fills;
  double late = is_whole_box(trial->tile) ? load->late_parts * (shape->rows - 1) : 0;
  return fit->fetch_cycles * (load->fetches + 1) + fit->cached_fetch_cycles * late +
         fit->large_level_fill_share * fills;
}

static double compute_time(const Trial *trial, int resident) {
  const TeguDeviceProfile *gpu = tegu_device_profile();
  const TeguFittedCosts *fit = gpu->costs;
  const TeguShape *shape = &trial->tile->shape;
  double warps = (double)tegu_thread_count(shape) / gpu->lanes;
  double per_thread = instructions_per_stride(trial->tile, trial->load);
  double turns = ceil(trial->blocks / gpu->processors);
  double issue = turns * warps / gpu->warps_per_cycle * per_thread;
  double barrier = fit->barrier_cycles + fit->barrier_cycles_per_warp * warps;
  // The cycles that one block takes alone.
  double latency = per_thread * (fit->instruction_cycles + fit->dependent_cycles / shape->rows) +
                   barrier * trial->load->exchanges + stalls(trial);
  return trial->strides * hypot(issue, ceil(turns / resident) * latency) /
         gpu->cycles_per_microsecond;
}

// Whether a processor has too little else to do while a tile waits for its loads. In a box, two
// small blocks are as badly off as one if they run all their code, after a barrier or many loads.
static bool is_alone(const Trial *trial, int resident) {
  const TeguTile *tile = trial->tile;
  const TeguLoad *load = trial->load;
  const bool waits = load->exchanges || load->columns > fitted()->cheap_columns;
  if (is_whole_box(tile) && waits && 2 * load->instructions > load->code &&
      resident * tegu_thread_count(&tile->shape) <= tegu_device_profile()->threads / 4)
    return true;
  return resident == 1 && !tile->shape.marches;
}

static double gpu_time(const Trial *trial) {
  const TeguFittedCosts *fit = fitted();
  int resident = tegu_resident_blocks(trial->tile, trial->load);
  if (!resident || is_too_long(trial->tile, trial->load))
    return HUGE_VAL;
  double compute = compute_time(trial, resident), memory = memory_time(trial, resident);
  if (trial->scale == TEGU_SCALE_SMALL)
    return fit->launch + compute + memory / fit->small_level_speedup;
  return fit->launch +
         hypot(compute, memory) * (is_alone(trial, resident) ? fit->alone_slowdown : 1);
}

double tegu_tiles_time(const TeguTile *tile, const TeguLoad *load, TeguScale scale) {
  TeguBox box = typical_box(tile->dimension, scale);
  double blocks = 1;
  for (int axis = 0; axis < tile->dimension; axis++)
    blocks *= tegu_tiles_along(tile, &tile->shape, axis, box.high[axis]);
  return gpu_time(&(Trial){tile, load, scale, blocks, 1, (double)tegu_box_count(&box)});
}

int tegu_segment_rows(const TeguTile *marching, int rows, int across) {
  const TeguFittedCosts *fit = fitted();
  int step = marching->shape.rows, warm_up = marching->march.warm_up;
  int blocks = fit->waves * tegu_device_profile()->processors * marching->resident_blocks;
  int segments = tegu_most(1, blocks / across);
  int shortest = tegu_most(fit->fewest_warm_ups * warm_up, fit->fewest_strides * step);
  int length = tegu_most((rows + segments - 1) / segments, shortest);
  int longest = fit->longest_segment[marching->dimension == 3],
      fewest = (rows + longest - 1) / longest;
  length = tegu_least(length, (rows + fewest - 1) / fewest);
  return (int)tegu_round_up(length + warm_up, step) - warm_up;
}

double tegu_pair_time(const TeguPair *pair) {
  const TeguTile *shell = &pair->tiles[TEGU_SHELL], *inside = &pair->tiles[TEGU_INSIDE];
  TeguBox box = typical_box(shell->dimension, TEGU_SCALE_HUGE);
  TeguMarchSplit split = tegu_march_split(shell, inside, &box, NULL);
  if (!split.segment_rows)
    return HUGE_VAL;
  Trial trial = {inside,
                 &pair->loads[TEGU_INSIDE],
                 TEGU_SCALE_HUGE,
                 (double)tegu_product(split.marching_tiles),
                 (double)(split.segment_rows + inside->march.warm_up) / inside->shape.rows,
                 (double)tegu_box_count(&split.cells)};
  double share = 1 - (double)tegu_box_count(&split.tiles) / (double)tegu_product(split.shell_tiles);
  return gpu_time(&trial) + fitted()->launch +
         fitted()->side_slowdown * share *
             tegu_tiles_time(shell, &pair->loads[TEGU_SHELL], TEGU_SCALE_HUGE);
}

double tegu_host_time(const TeguTile *tile, const TeguLoad *load, TeguScale scale) {
  if (load->loops > MOST_HOST_LOOPS || (load->code > HOST_LONGEST_CODE && load->loops > 1))
    return HUGE_VAL;
  double cells = pow(typical_cells(tile->dimension, scale), tile->dimension), points = cells;
  for (int axis = 0; axis < tile->dimension; axis++) {
    double span = tegu_span(&tile->shape, axis);
    points *= span / (span - tile->rim.low[axis] - tile->rim.high[axis]);
  }
  double bytes = (load->reads + 2 * load->writes) * (double)tegu_real_size * cells;
  return HOST_LAUNCH + points * load->instructions / HOST_INSTRUCTIONS_PER_MICROSECOND +
         bytes / HOST_BYTES_PER_MICROSECOND;
}

double tegu_plain_cost(const TeguTraits *traits, TeguScale scale) {
  if (tegu_is_fill(traits))
    return (tegu_device()->gpu_shapes && scale == TEGU_SCALE_SMALL ? 2 : 4) * fitted()->launch;
  return 1e9; // a last resort
}
