// What the planner chooses for each card, without running anything: its tiles fit the card's shared
// memory, and loops in random orders get only so many kernels.
// env: TEGU_DEVICE=host TEGU_SHAPES=gpu
#include "base/map.h"
#include "gpu/plan/store.h"
#include "gpu/render/render.h"
#include "tests/check.h"

#include <stdlib.h>
#include <string.h>

enum { FIELDS = 6, SLOTS = 2 * FIELDS, SIDES = 4, LOOPS = 8, KINDS = 3 };

// A loop that computes each of some fields from the four neighbours in another field.
static const TeguTraits *new_stencil(int fields) {
  static TeguBody bodies[8];
  static TeguSlot slots[SLOTS];
  static TeguTap taps[FIELDS * SIDES];
  static int count;
  for (int slot = 0; slot < SLOTS; slot += 2) {
    slots[slot] = (TeguSlot){.writes_cell = true, .covered_by = 1, .cell_in = 1};
    slots[slot + 1] = (TeguSlot){.low = {-1, -1}, .high = {1, 1}};
  }
  for (int n = 0; n < FIELDS * SIDES; n++) {
    taps[n] = (TeguTap){.slot = 2 * (n / SIDES) + 1, .named_in = 1};
    taps[n].offset[n % 2] = n % SIDES < 2 ? -1 : 1;
  }
  bodies[count] = (TeguBody){.file = "stencil",
                             .parts = {{.text = "", .is_straight = true}},
                             .part_count = 1,
                             .slots = slots,
                             .slot_count = 2 * fields,
                             .taps = taps,
                             .tap_count = SIDES * fields,
                             .weight = SIDES * fields};
  return tegu_traits(&bodies[count++]);
}

// The loops go to and fro between two sets of fields. Returns the number of steps.
static int plan(const TeguTraits *const loops[LOOPS], int cells, TeguStep **steps) {
  const TeguExtent *extent = tegu_extent(tegu_layout(2, (TeguBox){{0}, {cells, cells, 1}}));
  TeguStorage fields[SLOTS], *storages[LOOPS * SLOTS], **next = storages;
  TeguOp ops[LOOPS];
  char no_uniforms[1];
  for (int n = 0; n < SLOTS; n++)
    fields[n] = (TeguStorage){.extent = extent, .layers = 1, .last_use = LOOPS};
  for (int n = 0; n < LOOPS; n++) {
    ops[n] = (TeguOp){.traits = loops[n],
                      .extent = extent,
                      .storages = next,
                      .uniforms = no_uniforms,
                      .serial = (uint64_t)n + 1,
                      .box = extent->layout.cells};
    for (int slot = 0; slot < loops[n]->body->slot_count; slot++)
      *next++ = &fields[slot ^ (n & 1)];
    tegu_op_route(&ops[n]);
  }
  return tegu_plan(ops, LOOPS, true, steps);
}

// Returns the most shared memory that the blocks on one processor take together.
static int check_shared_memory(TeguDeviceProfile profile, const TeguTraits *loop) {
  static int profiles;
  profile.target = ++profiles; // each gets plans of its own
  tegu_use_device_profile(profile);
  const TeguTraits *loops[LOOPS];
  for (int n = 0; n < LOOPS; n++)
    loops[n] = loop;
  int most = 0;
  for (int cells = 256; cells <= 4096; cells *= 4) {
    TeguStep *steps[LOOPS];
    int count = plan(loops, cells, steps);
    for (int n = 0; n < count; n++)
      for (const TeguStep *step = steps[n]; step; step = step->marching) {
        int bytes = (int)tegu_kernel_shared_bytes(step);
        CHECK(bytes <= profile.block_shared_bytes);
        most = tegu_most(most, bytes * tegu_most(1, step->tile->resident_blocks));
      }
  }
  CHECK(most <= profile.shared_bytes);
  return most;
}

static void test_cards(void) {
  static const char *const targets[] = {"sm_90", "sm_80", "sm_89", "gfx90a", "gfx942", "gfx1100"};
  const TeguDeviceInfo small = {.multiprocessors = 6,
                                .lanes = 32,
                                .double_ratio = 32,
                                .shared_bytes = 8 << 10,
                                .shared_per_processor = 16 << 10};
  int most_on_h100 = 0;
  for (int fields = 1; fields <= FIELDS; fields += 2) {
    const TeguTraits *loop = new_stencil(fields);
    for (size_t n = 0; n < sizeof targets / sizeof *targets; n++) {
      int most = check_shared_memory(tegu_device_profile_for(targets[n], NULL), loop);
      CHECK(most > 0 || fields > 1); // light loops are fused on every card
      most_on_h100 = n == 0 ? tegu_most(most_on_h100, most) : most_on_h100;
    }
    check_shared_memory(tegu_device_profile_for("sm_61", &small), loop);
  }
  CHECK(most_on_h100 > 64 << 10); // so the others' limits were put to the test
}

static void test_profiles_of_devices(void) {
  CHECK(tegu_device_profile_for("gfx90a:sramecc+:xnack-", NULL).processors == 110);
  CHECK(tegu_device_profile_for("gfx942", NULL).lanes == 64);
  CHECK(tegu_device_profile_for("gfx1030", NULL).lanes == 32);
  TeguDeviceInfo found = {.multiprocessors = 228,
                          .lanes = 64,
                          .double_ratio = 1,
                          .shared_bytes = 64 << 10,
                          .shared_per_processor = 64 << 10};
  CHECK(tegu_device_profile_for("gfx942", &found).processors == 304); // an MI300A is like an MI300X
  found.multiprocessors = 38;
  CHECK(tegu_device_profile_for("gfx942", &found).processors == 38);
}

static void test_random_orders(void) {
  tegu_use_device_profile(tegu_device_profile_for("sm_90", NULL));
  const TeguTraits *kinds[KINDS] = {new_stencil(1), new_stencil(1), new_stencil(1)};
  TeguMap kernels = {0};
  unsigned dice = 1;
  for (int round = 0; round < 300; round++) {
    const TeguTraits *loops[LOOPS];
    for (int n = 0; n < LOOPS; n++)
      loops[n] = kinds[((dice = dice * 1103515245 + 12345) >> 16) % KINDS];
    TeguStep *steps[LOOPS];
    int count = plan(loops, 1024, steps);
    for (int n = 0; n < count; n++)
      tegu_map_place(&kernels, steps[n]->bodies, (size_t)steps[n]->body_count * sizeof(void *));
    if (round % 100 == 99)
      tegu_forget_plans();
  }
  // Each kind starts 32 fused kernels, and one plan may add a few before that is noticed.
  CHECK(kernels.count > 32 && kernels.count <= KINDS * 35);
  tegu_map_clear(&kernels);
}

int main(void) {
  tegu_real_size = sizeof(double);
  test_cards();
  test_profiles_of_devices();
  test_random_orders();
  return 0;
}
