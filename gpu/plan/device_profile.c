#include "gpu/plan/device_profile.h"

#include "gpu/device/warm.h"

#include <stdlib.h>
#include <string.h>

enum { KIB = 1 << 10, MOST_BLOCK_SHARED_BYTES = 64 * KIB, FEW_DOUBLES_RATIO = 8 };

static const TeguFittedCosts fitted = {
    .launch = 2.5,

    .fewest_registers = 64,
    .most_registers = 128,
    .most_marching_registers = 168,
    .base_registers = {12, 20},
    .held_share = 0.7,
    .row_values = 0.5,
    .sparse_registers = 40,
    .box_row_values = 0.7,
    .box_column_values = 1.2,
    .cheap_columns = 12,
    .loose_share = 0.4,
    .loose_rows = 4,
    .weight_per_value = 20,
    .most_temporaries = 40,
    .weight_per_division_register = 6,
    .most_division_registers = 16,
    .marching_spare_registers = 8,
    .marching_base_registers = 16,
    .marching_base_values = 32,
    .marching_row_values = 5,

    .longest_code = 5000,
    .longest_stride = 1800,
    .frame_instructions = {40, 20},
    .loop_instructions = 8,
    .column_instructions = 2,
    .marching_share = 0.75,
    .double_percent = 35,

    .instruction_cycles = 1.5,
    .dependent_cycles = 3,
    .barrier_cycles = 30,
    .barrier_cycles_per_warp = 2,
    .cached_fetch_cycles = 500,
    .fetch_cycles = 1000,
    .stride_cycles = 300,
    .fill_run_cycles = 100,
    .fill_cycles = 20,
    .large_level_fill_share = 0.2,

    .rim_misses = {0.2, 0.4},
    .split_sector_bytes = 80,
    .line_bytes = 128,
    .marching_scatter = 0.012,
    .half_speed_bytes = 3000,
    .small_level_speedup = 4,

    .blocks_with_spare_planes = 5,
    .side_slowdown = 1.5,
    .alone_slowdown = 1.3,

    .waves = 4,
    .fewest_warm_ups = 6,
    .fewest_strides = 4,
    .longest_segment = {128, 100},
};

enum { H100, A100, RTX_4090, MI250X, MI300X, RX_7900 };

// Only the H100 has been measured. The others have their makers' figures, with about 85% of the
// peak speed of memory. An MI250X shows as two devices, and this is one of them.
#define CARD(name, count, warp, issue, register_count, thread_count, shared, ratio, clock, speed)  \
  {                                                                                                \
    .model = (name), .processors = (count), .lanes = (warp), .warps_per_cycle = (issue),           \
    .registers = (register_count)*KIB, .threads = (thread_count), .shared_bytes = (shared)*KIB,    \
    .block_shared_bytes = MOST_BLOCK_SHARED_BYTES, .double_ratio = (ratio),                        \
    .cycles_per_microsecond = (clock), .bytes_per_microsecond = (speed), .costs = &fitted          \
  }
static const TeguDeviceProfile cards[] = {
    [H100] = CARD("H100", 132, 32, 4, 64, 2048, 200, 2, 1700, 2.9e6),
    [A100] = CARD("A100", 108, 32, 4, 64, 2048, 160, 2, 1400, 1.7e6),
    [RTX_4090] = CARD("RTX 4090", 128, 32, 4, 64, 1536, 100, 64, 2500, 0.86e6),
    [MI250X] = CARD("MI250X", 110, 64, 1, 128, 2048, 64, 1, 1700, 1.4e6),
    [MI300X] = CARD("MI300X", 304, 64, 1, 128, 2048, 64, 1, 2100, 4.5e6),
    [RX_7900] = CARD("RX 7900 XTX", 48, 32, 4, 192, 2048, 128, 32, 2300, 0.82e6)};

static int card_for(const char *target) {
  if (strncmp(target, "gfx", 3) == 0)
    return target[3] == '1' ? RX_7900 : strncmp(target, "gfx94", 5) < 0 ? MI250X : MI300X;
  if (strncmp(target, "sm_", 3) != 0)
    return H100; // the host, as it runs a GPU's shapes
  long version = strtol(target + 3, NULL, 10);
  if (version >= 90 && version < 110)
    return H100;
  return version == 60 || version == 70 || version == 80 ? A100 : RTX_4090;
}

// Such a device gets the card's very plans, so that a cache warmed for its target serves it.
static bool is_like(const TeguDeviceInfo *found, const TeguDeviceProfile *card) {
  return 2 * found->multiprocessors <= 3 * card->processors &&
         2 * card->processors <= 3 * found->multiprocessors && found->lanes == card->lanes &&
         (found->double_ratio < FEW_DOUBLES_RATIO) == (card->double_ratio < FEW_DOUBLES_RATIO) &&
         found->shared_bytes >= (size_t)card->block_shared_bytes;
}

static int known_or(size_t found, int usual) {
  return found ? (int)found : usual;
}

TeguDeviceProfile tegu_device_profile_for(const char *target, const TeguDeviceInfo *found) {
  TeguDeviceProfile profile = cards[card_for(target)];
  if (!found || is_like(found, &profile))
    return profile;
  int processors = known_or((size_t)found->multiprocessors, profile.processors);
  profile.model = found->description;
  profile.bytes_per_microsecond *= (double)processors / profile.processors;
  profile.processors = processors;
  profile.lanes = known_or((size_t)found->lanes, profile.lanes);
  profile.double_ratio = known_or((size_t)found->double_ratio, profile.double_ratio);
  profile.shared_bytes = known_or(found->shared_per_processor, profile.shared_bytes);
  if (found->shared_bytes < (size_t)profile.block_shared_bytes)
    profile.block_shared_bytes = (int)found->shared_bytes;
  return profile;
}

static TeguDeviceProfile current;

const TeguDeviceProfile *tegu_device_profile(void) {
  if (!current.costs) {
    const TeguDeviceInfo *device = tegu_device();
    current = tegu_device_profile_for(device->target,
                                      device->is_host || tegu_is_warming() ? NULL : device);
  }
  return &current;
}

void tegu_use_device_profile(TeguDeviceProfile profile) {
  current = profile;
}
