#include "gpu/plan/layered.h"

#include "base/map.h"
#include "gpu/plan/step.h"

#include <stdlib.h>
#include <string.h>

enum {
  MOST_LOOPS = 8,
  MOST_OPS = 48,
  MOST_VARIABLES = 64,
  MOST_USES = 256,
  MOST_KERNELS_FROM_LOOP = 32 // bounds a program whose loops come in ever new orders
};

typedef struct {
  const TeguOp *ops;
  int count, use_count, variable_count;
  size_t argument_bytes;
  bool of_fills, has_slices;
  const char *reason;
  int variables[MOST_USES];
  TeguLayeredVariable uses[MOST_VARIABLES];
} Group;

static const char *const other_route =
    "the next loop has no layers, or needs another kind of kernel";

static bool suits_group(const TeguOp *op, const TeguOp *first) {
  bool fills = tegu_is_fill(first->traits);
  return op->extent == first->extent && tegu_is_fill(op->traits) == fills &&
         (op->route == TEGU_LAYERED || tegu_can_join_layers(op));
}

// ---- What an op adds ----------------------------------------------------------------------------

static bool is_in_column(const TeguSlot *slot) {
  for (int axis = 0; axis < 3; axis++)
    if (slot->low[axis] || slot->high[axis])
      return false;
  return slot->anchor == TEGU_FROM_POINT && !slot->strays;
}

// An op without layers runs in the first slice, where its fields count as layer 0.
static TeguLayeredVariable use_of(const TeguOp *op, int n) {
  const TeguTraits *traits = op->traits;
  const TeguSlot *slot = &traits->body->slots[n];
  return (TeguLayeredVariable){.on_level = slot->anchor == TEGU_FROM_POINT,
                               .written = traits->written[n],
                               .in_column = is_in_column(slot),
                               .by_layer = slot->by_layer || !traits->has_layers,
                               .copied = traits->contested[n] && !traits->in_place};
}

static TeguLayeredVariable merged(TeguLayeredVariable use, const TeguLayeredVariable *earlier) {
  use.position = earlier->position;
  use.written |= earlier->written;
  use.in_column &= earlier->in_column;
  use.by_layer &= earlier->by_layer;
  return use;
}

static int variable_of(const Group *group, const TeguStorage *storage) {
  int n = 0;
  while (n < group->variable_count && group->ops->storages[group->uses[n].position] != storage)
    n++;
  return n;
}

static bool is_sweep(const TeguTraits *traits) {
  return traits->body->part_count == 1 && traits->body->parts[0].colour;
}

static size_t argument_bytes_of(const TeguOp *op) {
  return sizeof(TeguRange) + (size_t)op->traits->uniform_bytes;
}

static bool has_room(const Group *group, const TeguOp *op) {
  int slots = op->traits->body->slot_count;
  return group->count < (group->of_fills ? MOST_OPS : MOST_LOOPS) &&
         group->use_count + slots <= MOST_USES && group->variable_count + slots <= MOST_VARIABLES &&
         group->argument_bytes + argument_bytes_of(op) +
                 (size_t)(group->variable_count + slots) * sizeof(TeguLayeredView) <=
             TEGU_MAX_ARGUMENT_BYTES;
}

// NULL if the op can follow the others.
static const char *obstacle_to(const Group *group, const TeguOp *op) {
  const TeguOp *first = group->ops;
  if (op->extent != first->extent)
    return "the next loop is on another level";
  if (tegu_is_fill(op->traits) != group->of_fills)
    return "conditions on layers run between the loops";
  if (!suits_group(op, first))
    return other_route;
  if (is_sweep(op->traits) || is_sweep(first->traits))
    return "a red-black sweep of layers runs alone";
  if (op->traits->contested_count || first->traits->contested_count)
    return "a loop reads neighbours of a field that it writes";
  if (!has_room(group, op))
    return "the kernel is full";
  for (int n = 0; n < op->traits->body->slot_count; n++) {
    int variable = variable_of(group, op->storages[n]);
    if (variable == group->variable_count)
      continue;
    TeguLayeredVariable use = merged(use_of(op, n), &group->uses[variable]);
    if (use.written && !(group->of_fills ? use.by_layer : use.in_column))
      return "the next loop shares a written field, and one of them reads its neighbours";
  }
  return NULL;
}

static void add(Group *group, const TeguOp *op) {
  const TeguTraits *traits = op->traits;
  group->has_slices &=
      (traits->body->splits_by_layer || !traits->has_layers) && !traits->result_count;
  for (int n = 0; n < traits->body->slot_count; n++) {
    int variable = variable_of(group, op->storages[n]);
    TeguLayeredVariable use = use_of(op, n);
    use.position = group->use_count;
    if (variable == group->variable_count)
      group->variable_count++;
    else
      use = merged(use, &group->uses[variable]);
    group->has_slices &= use.by_layer || !use.written;
    group->uses[variable] = use;
    group->variables[group->use_count++] = variable;
  }
  group->argument_bytes += argument_bytes_of(op);
  group->count++;
}

static void gather(Group *group, const TeguOp *ops, int available) {
  group->ops = ops;
  group->count = group->use_count = group->variable_count = 0;
  group->argument_bytes = sizeof(TeguLayeredHeader);
  group->of_fills = tegu_is_fill(ops->traits);
  group->has_slices = true;
  add(group, ops);
  while (group->count < available && !(group->reason = obstacle_to(group, &ops[group->count])))
    add(group, &ops[group->count]);
  if (group->count == available)
    group->reason = "the host needed a value";
}

// ---- Steps --------------------------------------------------------------------------------------

static bool share_written_variable(const Group *group, const TeguOp *a, const TeguOp *b) {
  for (int m = 0; m < a->traits->body->slot_count; m++)
    for (int n = 0; n < b->traits->body->slot_count; n++)
      if (a->storages[m] == b->storages[n] &&
          group->uses[variable_of(group, a->storages[m])].written)
        return true;
  return false;
}

// Returns how many there are.
static int find_chains(int *chains, const Group *group) {
  int leaders[MOST_OPS], count = 0;
  for (int n = 0; n < group->count; n++) {
    leaders[n] = n;
    for (int earlier = 0; earlier < n; earlier++) {
      if (!share_written_variable(group, &group->ops[earlier], &group->ops[n]))
        continue;
      int kept = tegu_least(leaders[earlier], leaders[n]);
      int dropped = tegu_most(leaders[earlier], leaders[n]);
      for (int other = 0; other <= n; other++)
        leaders[other] = leaders[other] == dropped ? kept : leaders[other];
    }
  }
  for (int n = 0; n < group->count; n++)
    chains[n] = leaders[n] == n ? count++ : chains[leaders[n]];
  return count;
}

static void *copy_of(const void *items, int count, size_t size) {
  return memcpy(tegu_allocate((size_t)count + 1, size), items, (size_t)count * size);
}

static bool is_wide(const Group *group) {
  for (int n = 0; n < group->variable_count; n++) {
    const TeguStorage *storage = group->ops->storages[group->uses[n].position];
    const TeguLayout *layout = &storage->extent->layout;
    if (llabs(layout->origin) + layout->layer_stride * (storage->layers + 1) >= INT32_MAX)
      return true;
  }
  return false;
}

static TeguStep *new_step(const Group *group) {
  int *chains = tegu_allocate((size_t)group->count, sizeof *chains);
  TeguLayered layered = {.of_fills = group->of_fills,
                         .has_slices = group->has_slices,
                         .wide = is_wide(group),
                         .in_pairs = !group->of_fills && is_sweep(group->ops->traits),
                         .variables =
                             copy_of(group->variables, group->use_count, sizeof *group->variables),
                         .uses = copy_of(group->uses, group->variable_count, sizeof *group->uses),
                         .variable_count = group->variable_count,
                         .chains = chains,
                         .chain_count = group->of_fills ? find_chains(chains, group) : 0};
  TeguStep *step = tegu_step_new(TEGU_LAYERED, group->ops, group->count, group->reason);
  step->layered = copy_of(&layered, 1, sizeof layered);
  return step;
}

static size_t write_key(int *key, const Group *group) {
  key[0] = group->count << 3 | tegu_dimension_of(group->ops) << 1 | is_wide(group);
  for (int n = 0; n < group->count; n++)
    key[1 + n] = (int)group->ops[n].traits->id;
  memcpy(key + 1 + group->count, group->variables, (size_t)group->use_count * sizeof *key);
  return (size_t)(1 + group->count + group->use_count) * sizeof *key;
}

static bool may_start_another_kernel(const TeguTraits *first) {
  static TeguMap started;
  void **place = tegu_map_place(&started, &first->id, sizeof first->id);
  if (!*place)
    *place = tegu_allocate(1, sizeof(int));
  int *count = *place;
  *count += *count <= MOST_KERNELS_FROM_LOOP;
  return *count <= MOST_KERNELS_FROM_LOOP;
}

// Ops without layers are worth a launch less only if they are fills, or a single loop.
bool tegu_starts_layered(const TeguOp *ops, int available) {
  int count = 0;
  while (count < tegu_least(available, MOST_OPS) && ops[count].route != TEGU_LAYERED &&
         (!count || tegu_is_fill(ops[count].traits)))
    count++;
  if (!count)
    return true;
  if (count == available || ops[count].route != TEGU_LAYERED || !tegu_can_join_layers(ops))
    return false;
  Group group;
  gather(&group, ops, count + 1);
  return group.count > count;
}

// Tiles make more of loops without layers, so a group does not end with those.
static int without_plain_end(const Group *group) {
  int count = group->count;
  while (!group->of_fills && count > 1 && group->ops[count - 1].route != TEGU_LAYERED)
    count--;
  return count;
}

TeguStep *tegu_plan_layered(const TeguOp *ops, int available) {
  static TeguMap known;
  Group group;
  gather(&group, ops, available);
  if (without_plain_end(&group) < group.count) {
    gather(&group, ops, without_plain_end(&group));
    group.reason = other_route;
  }
  int key[1 + MOST_OPS + MOST_USES];
  size_t bytes = write_key(key, &group);
  TeguStep *step = tegu_map_find(&known, key, bytes);
  if (step)
    return step;
  if (!group.of_fills && group.count > 1 && !may_start_another_kernel(ops->traits))
    return tegu_plan_layered(ops, 1);
  return *tegu_map_place(&known, key, bytes) = new_step(&group);
}
