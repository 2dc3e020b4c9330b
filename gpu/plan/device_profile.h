// All the numbers that the cost model knows a GPU by. They only rank choices: a wrong one gives a
// slower plan, never a wrong result.
#ifndef TEGU_GPU_PLAN_DEVICE_PROFILE_H
#define TEGU_GPU_PLAN_DEVICE_PROFILE_H

#include "gpu/device/device.h"

// Fitted to the timings of kernels on an H100, and used for every GPU.
typedef struct {
  double launch; // microseconds

  // A thread's registers. Each pair is for single and for double precision.
  int fewest_registers; // a lower bound gains less in occupancy than it loses in scheduling
  int most_registers, most_marching_registers;
  int base_registers[2];
  double held_share, row_values; // of the values that a point keeps; and more for each row
  int sparse_registers;
  double box_row_values, box_column_values; // more in 3D
  int cheap_columns;
  double loose_share; // in 3D, of the values that are not loaded ahead, for each row
  int loose_rows;     // up to so many
  double weight_per_value, most_temporaries; // the heaviest phase needs some for its arithmetic
  double weight_per_division_register, most_division_registers;           // in double precision
  int marching_spare_registers;                                           // in single precision
  int marching_base_registers, marching_base_values, marching_row_values; // the least that will do

  // Instructions.
  int longest_code;          // beyond it a kernel is slow to compile and to fetch
  int longest_stride;        // of those that run; a longer one gains nothing from its extra rows
  int frame_instructions[2]; // to find a thread's points: in a tile, and in a marching stride
  int loop_instructions, column_instructions;
  double marching_share; // of a loop's instructions, which remain without tests of its box
  int double_percent;    // of instructions that are arithmetic on reals

  // Cycles.
  double instruction_cycles, dependent_cycles; // the second are shared by a thread's rows
  double barrier_cycles, barrier_cycles_per_warp;
  double cached_fetch_cycles, fetch_cycles, stride_cycles;
  double fill_run_cycles, fill_cycles; // the first for each dimension
  double large_level_fill_share;       // of those, since few tiles lie at a side

  // Memory.
  double rim_misses[2];   // the share of a rim's loads that miss the cache, up to 2D and in 3D
  int split_sector_bytes; // what two tiles that store to one sector cost
  int line_bytes;
  double marching_scatter;    // the share added for each stream, as marching blocks drift apart
  double half_speed_bytes;    // in flight on a processor, at which memory gives half its speed
  double small_level_speedup; // since it stays in the caches

  int blocks_with_spare_planes; // a tile doubles its planes only if a processor still holds so many
  double side_slowdown;         // of a tile that applies conditions
  double alone_slowdown; // of a tile that has no other on its processor to hide its loads behind

  // Segments of marching blocks.
  int waves;                           // of blocks, so that none is left to finish alone
  int fewest_warm_ups, fewest_strides; // in the length of a segment
  int longest_segment[2]; // in 2D and 3D; beyond it, blocks no longer share their rims in the cache
} TeguFittedCosts;

// A processor is NVIDIA's multiprocessor, or AMD's compute unit or work-group processor.
typedef struct {
  const char *model;
  int processors;
  int lanes;                            // threads in a warp or wavefront
  int warps_per_cycle;                  // for which a processor can start an instruction
  int registers, threads, shared_bytes; // that a processor has for its blocks
  int block_shared_bytes;               // the most that a plan gives one block
  int double_ratio;                     // how many times slower double precision is than single
  double cycles_per_microsecond, bytes_per_microsecond;
  const TeguFittedCosts *costs;
  int target; // its place among the targets of `tegu warm`, or 0
} TeguDeviceProfile;

// The profile of the usual card for a target such as "gfx90a" or "sm_90". If `found` is given and
// is unlike that card, its own numbers replace the card's.
TeguDeviceProfile tegu_device_profile_for(const char *target, const TeguDeviceInfo *found);

// The one that plans are being made for: at first the open device's, or that of the first target of
// `tegu warm`.
const TeguDeviceProfile *tegu_device_profile(void);
void tegu_use_device_profile(TeguDeviceProfile profile);

#endif
