#include "gpu/queue/queue.h"

#include "base/report.h"
#include "gpu/device/warm.h"
#include "gpu/interpret/interpreter.h"
#include "gpu/launch/kernels.h"
#include "gpu/launch/launch.h"
#include "gpu/launch/results.h"
#include "gpu/plan/parting.h"
#include "gpu/plan/store.h"
#include "gpu/queue/builtin.h"
#include "gpu/sparse/flush.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_OPS = 2 * TEGU_LOOKAHEAD, POOL_BYTES = 1 << 19 };

// Ops point into pools, which therefore grow only while the queue is empty.
typedef struct {
  char *bytes;
  size_t used, capacity;
} Pool;

static TeguOp ops[MOST_OPS];
static int op_count;
static uint64_t launched; // the serial number of the last op that has left the queue
static Pool storage_pool, uniform_pool;

bool tegu_queue_holds(const TeguStorage *storage) {
  return storage->last_use > launched;
}

void tegu_queue_release(TeguStorage *storage) {
  if (tegu_queue_holds(storage))
    storage->released = true;
  else
    tegu_storage_free(storage);
}

static bool named_later_in(const TeguOp *op, int slot) {
  for (int n = slot + 1; n < op->traits->body->slot_count; n++)
    if (op->storages[n] == op->storages[slot])
      return true;
  return false;
}

static void retire(const TeguOp *op) {
  for (int n = 0; n < op->traits->body->slot_count; n++) {
    TeguStorage *storage = op->storages[n];
    if (storage->released && storage->last_use == op->serial && !named_later_in(op, n))
      tegu_storage_free(storage);
  }
  launched = op->serial;
}

// Returns how far the rest has moved.
static size_t drop_before(Pool *pool, const void *first_kept) {
  size_t dropped = (size_t)((const char *)first_kept - pool->bytes);
  pool->used -= dropped;
  memmove(pool->bytes, first_kept, pool->used);
  return dropped;
}

static void keep_from(int first) {
  op_count -= first;
  if (!op_count) {
    storage_pool.used = uniform_pool.used = 0;
    return;
  }
  size_t storages = drop_before(&storage_pool, ops[first].storages) / sizeof(TeguStorage *);
  size_t uniforms = drop_before(&uniform_pool, ops[first].uniforms);
  for (int n = 0; n < op_count; n++) {
    ops[n] = ops[first + n];
    ops[n].storages -= storages;
    ops[n].uniforms -= uniforms;
  }
}

// Each target of `tegu warm` gets the plans that its own device will make. The first one's are run.
static void plan_for_other_targets(bool all, TeguStep **steps) {
  int count = 0;
  const TeguTarget *targets = tegu_warm_targets(&count);
  for (int n = 1; n < count; n++) {
    TeguDeviceProfile first = *tegu_device_profile();
    TeguDeviceProfile other = tegu_device_profile_for(targets[n].name, NULL);
    other.target = n;
    tegu_use_device_profile(other);
    tegu_give_kernels(steps, tegu_plan(ops, op_count, all, steps));
    tegu_use_device_profile(first);
  }
}

// Ops at the head of the queue that have all been launched, but for the inside of one step.
static int parted_count;

static void retire_ops(int first, int end) {
  for (int n = first; n < end; n++)
    retire(&ops[n]);
}

static void launch_rest_of_parted(void) {
  if (!parted_count)
    return;
  tegu_launch_other_tiles();
  retire_ops(0, parted_count);
  keep_from(parted_count);
  parted_count = 0;
}

// The step before the fills and the packing that the queue ends with, or -1.
static int step_before_packing(TeguStep *const *steps, int step_count) {
  int n = step_count - 1, end = op_count;
  while (n >= 0 && steps[n]->op_count == 1 && tegu_is_packing(&ops[end - 1]))
    n--, end--;
  while (n >= 0 && tegu_fills_in_place(steps[n]))
    n--;
  return end < op_count ? n : -1;
}

static void launch_step(const TeguStep *step, int first, bool may_part) {
  if (may_part && tegu_launch_urgent_tiles(step, &ops[first], op_count - first - step->op_count))
    parted_count = op_count - first;
  else
    tegu_launch(step, &ops[first]);
}

// Returns how many ops have left the queue.
static int launch_steps(TeguStep *const *steps, int step_count, int step_to_part) {
  int done = 0, retired = 0;
  for (int n = 0; n < step_count; n++) {
    if (!tegu_interpret_ops(steps[n], &ops[done]))
      launch_step(steps[n], done, n == step_to_part);
    done += steps[n]->op_count;
    if (!parted_count)
      retire_ops(retired, done), retired = done;
  }
  return retired;
}

typedef enum { THE_FIRST_OPS, ALL_OPS, WHAT_PACKING_NEEDS } Reach;

static void launch_ops(Reach reach) {
  static TeguStep *steps[MOST_OPS];
  static bool running; // a fatal error in here must not come back through the handlers at exit
  if (running)
    return;
  running = true;
  launch_rest_of_parted();
  if (tegu_store_is_full()) {
    tegu_wait_for_kernels();
    tegu_forget_plans();
  }
  plan_for_other_targets(reach != THE_FIRST_OPS, steps);
  int step_count = tegu_plan(ops, op_count, reach != THE_FIRST_OPS, steps);
  tegu_give_kernels(steps, step_count);
  tegu_device_begin_batch();
  int done = launch_steps(
      steps, step_count, reach == WHAT_PACKING_NEEDS ? step_before_packing(steps, step_count) : -1);
  tegu_device_end_batch();
  keep_from(done);
  running = false;
}

void tegu_queue_run(void) {
  tegu_flush_sparse();
  if (op_count)
    launch_ops(ALL_OPS);
}

void tegu_launch_all(void) {
  tegu_queue_run();
}

int tegu_fence(void) {
  tegu_flush_sparse();
  if (op_count)
    launch_ops(WHAT_PACKING_NEEDS);
  return tegu_device_fence();
}

void tegu_wait_for_fence(int fence) {
  tegu_device_wait_for_fence(fence);
  tegu_check_assertions();
}

void tegu_wait_for_results(void) {
  if (!tegu_results_are_expected())
    return;
  tegu_queue_run();
  tegu_results_deliver();
}

void tegu_synchronize(void) {
  tegu_queue_run();
  tegu_wait_for_kernels();
  tegu_wait_for_results();
}

static int expect_results(const TeguTraits *traits, const TeguResult *results) {
  if (!tegu_results_have_room(traits->body))
    tegu_wait_for_results();
  return tegu_results_expect(traits, results);
}

static void make_room(Pool *pool, size_t bytes) {
  if (pool->used + bytes < pool->capacity)
    return;
  tegu_queue_run();
  if (bytes >= pool->capacity) {
    pool->capacity = bytes + POOL_BYTES;
    free(pool->bytes);
    pool->bytes = tegu_allocate(pool->capacity, 1);
  }
}

static void *take(Pool *pool, size_t bytes) {
  pool->used += bytes;
  return pool->bytes + pool->used - bytes;
}

static TeguOp *append(const TeguRun *run, const TeguTraits *traits, TeguStorage *const *storages) {
  const TeguBody *body = run->body;
  size_t storage_bytes = (size_t)body->slot_count * sizeof *storages;
  int first_result = body->reduction_count ? expect_results(traits, run->results) : 0;
  if (op_count == MOST_OPS)
    launch_ops(THE_FIRST_OPS);
  make_room(&storage_pool, storage_bytes);
  make_room(&uniform_pool, (size_t)traits->uniform_bytes);
  TeguOp *op = &ops[op_count++];
  *op = (TeguOp){.traits = traits,
                 .extent = tegu_extent(run->layout),
                 .storages = take(&storage_pool, storage_bytes),
                 .uniforms = take(&uniform_pool, (size_t)traits->uniform_bytes),
                 .serial = launched + (uint64_t)op_count,
                 .box = run->box,
                 .open_ends = run->open_ends,
                 .first_result = first_result};
  for (int n = 0; n < body->slot_count; n++) {
    op->storages[n] = storages[n];
    if (!storages[n]->last_use)
      storages[n]->first_use = op->serial;
    storages[n]->last_use = op->serial;
  }
  tegu_pack_uniforms(op->uniforms, traits, run->numbers);
  tegu_op_route(op);
  return op;
}

// Only a list reaches from a loop over layers to the fills after it. So the device can start on the
// ops up to there, while the host queues the rest.
static bool is_time_to_launch(const TeguTraits *next) {
  enum { FEWEST_OPS = 64 };
  if (op_count < FEWEST_OPS || !tegu_is_fill(next))
    return false;
  const TeguOp *last = &ops[op_count - 1];
  return last->route == TEGU_LAYERED && !tegu_is_fill(last->traits) && !tegu_is_tiny(last->extent);
}

void tegu_queue_add(const TeguRun *run, const TeguTraits *traits, TeguStorage *const *storages) {
  if (!tegu_box_count(&run->box))
    return;
  if (is_time_to_launch(traits))
    launch_ops(ALL_OPS);
  if (!run->body->by_parity) {
    append(run, traits, storages);
    return;
  }
  for (int32_t parity = 0; parity < 2; parity++)
    if (!run->half || run->half == parity + 1)
      memcpy(append(run, traits, storages)->uniforms, &parity, sizeof parity);
}
