// Gathers runs over cells into stages: which runs can share a thread, and which need a barrier.
#include "base/map.h"
#include "gpu/launch/results.h"
#include "gpu/sparse/stage.h"

#include <stdlib.h>
#include <string.h>

// Beyond these, a kernel is slow to compile and short of registers.
enum { MOST_PHASES = 64, MOST_WEIGHT = 2000 };

// The stage that is being gathered.
static struct {
  TeguSpan spans[2];
  TeguPhase phases[MOST_PHASES];
  TeguSlotArrays *slots;
  TeguArray **arrays;
  void **addresses;
  char *uniforms;
  int phase_count, slot_count, array_count, byte_count, slot_room, byte_room;
  int weight, first_result, result_count;
} stage;

// ---- Closing a stage ----------------------------------------------------------------------------

static void *copy_of(const void *items, int count, size_t size) {
  void *copy = tegu_allocate((size_t)count + 1, size);
  return count ? memcpy(copy, items, (size_t)count * size) : copy;
}

static TeguStageCode *new_code(void) {
  TeguStageCode *code = tegu_allocate(1, sizeof *code);
  *code = (TeguStageCode){
      .phases = copy_of(stage.phases, stage.phase_count, sizeof *stage.phases),
      .slots = copy_of(stage.slots, stage.slot_count, sizeof *stage.slots),
      .holds_ints = tegu_allocate((size_t)stage.array_count + 1, sizeof(bool)),
      .phase_count = stage.phase_count,
      .slot_count = stage.slot_count,
      .array_count = stage.array_count,
      .result_count = stage.result_count,
      .record_bytes = (int)(sizeof(TeguStageRecord) + (size_t)stage.array_count * sizeof(void *)) +
                      stage.byte_count};
  for (int n = 0; n < stage.array_count; n++)
    code->holds_ints[n] = stage.arrays[n]->holds_ints;
  return code;
}

// The code depends on the bodies and on which of their slots share arrays, and on nothing else.
static TeguStageCode *code_of_stage(void) {
  static TeguMap known;
  int key[4 * stage.phase_count + 2 * stage.slot_count + stage.array_count], *at = key;
  for (const TeguPhase *phase = stage.phases; phase < stage.phases + stage.phase_count; phase++) {
    *at++ = -(int)phase->traits->id;
    for (int part = 0; part < 3; part++)
      *at++ = (int)phase->guards[part];
  }
  for (int n = 0; n < stage.slot_count; n++)
    *at++ = stage.slots[n].own, *at++ = stage.slots[n].others;
  for (int n = 0; n < stage.array_count; n++)
    *at++ = stage.arrays[n]->holds_ints;
  void **place = tegu_map_place(&known, key, sizeof key);
  return *place ? *place : (*place = new_code());
}

void tegu_close_stage(void) {
  if (stage.phase_count == 0)
    return;
  TeguStageCode *code = code_of_stage();
  _Alignas(8) char bytes[code->record_bytes];
  TeguStageRecord *record = (TeguStageRecord *)bytes;
  *record = (TeguStageRecord){0, code->record_bytes, {stage.spans[0], stage.spans[1]}};
  memcpy(mempcpy(record + 1, stage.addresses, (size_t)stage.array_count * sizeof(void *)),
         stage.uniforms, (size_t)stage.byte_count);
  stage.phase_count = stage.slot_count = stage.array_count = stage.byte_count = 0;
  stage.weight = stage.result_count = 0;
  tegu_add_stage(code, record, stage.first_result);
}

// ---- Adding a phase -----------------------------------------------------------------------------

bool tegu_spans_levels(const TeguSpan spans[2]) {
  return spans[0].first_level != spans[0].last_level ||
         (spans[1].set >= 0 && (spans[1].first_level != spans[0].first_level ||
                                spans[1].last_level != spans[0].first_level));
}

bool tegu_slot_is_private(const TeguSlot *slot) {
  bool stays = !slot->strays && slot->anchor != TEGU_FROM_PARENT;
  for (int axis = 0; axis < 3; axis++)
    stays &= slot->low[axis] == 0 && slot->high[axis] <= (slot->anchor == TEGU_FROM_CHILD);
  return stays;
}

// Whether one point's use of an array may meet another point's. On one level, slots with different
// anchors never reach the same cell.
static bool may_meet(const TeguSlot *a, const TeguSlot *b) {
  return a->anchor == b->anchor ? !tegu_slot_is_private(a) || !tegu_slot_is_private(b)
                                : tegu_spans_levels(stage.spans);
}

// Whether a slot of the new run meets any slot of an earlier phase, one of the two being written.
static bool conflicts(const TeguPhase *phase, const TeguSlot *slot, const TeguArray *read,
                      const TeguArray *written) {
  for (int n = 0; n < phase->traits->body->slot_count; n++) {
    const TeguSlotArrays used = stage.slots[phase->first_slot + n];
    const TeguArray *own = stage.arrays[used.own];
    if (((phase->traits->written[n] && own == read) || own == written ||
         stage.arrays[used.others] == written) &&
        may_meet(&phase->traits->body->slots[n], slot))
      return true;
  }
  return false;
}

static bool joins_stage(const TeguCellRun *run, const TeguTraits *traits, TeguArray *const *own) {
  if (!tegu_may_fuse() || memcmp(stage.spans, run->spans, sizeof stage.spans) != 0 ||
      stage.phase_count == MOST_PHASES || stage.weight + run->body->weight > MOST_WEIGHT)
    return false;
  for (const TeguPhase *phase = stage.phases; phase < stage.phases + stage.phase_count; phase++)
    for (int n = 0; n < run->body->slot_count; n++)
      if (conflicts(phase, &run->body->slots[n], run->arrays[n], traits->written[n] ? own[n] : NULL))
        return false;
  return true;
}

static void make_room(int slots, int bytes) {
  if (stage.slot_count + slots >= stage.slot_room) {
    const size_t room = (size_t)(stage.slot_room = 2 * (stage.slot_count + slots + 1));
    stage.slots = tegu_reallocate(stage.slots, room, sizeof *stage.slots);
    stage.arrays = tegu_reallocate(stage.arrays, 2 * room, sizeof(TeguArray *));
    stage.addresses = tegu_reallocate(stage.addresses, 2 * room, sizeof(void *));
  }
  if (stage.byte_count + bytes >= stage.byte_room) {
    stage.byte_room = 2 * (stage.byte_count + bytes + 1);
    stage.uniforms = tegu_reallocate(stage.uniforms, (size_t)stage.byte_room, 1);
  }
}

static int index_of(TeguArray *array, bool written) {
  void *address = tegu_array_device(array, written ? TEGU_WRITE : TEGU_READ);
  for (int n = 0; n < stage.array_count; n++)
    if (stage.arrays[n] == array)
      return n;
  stage.arrays[stage.array_count] = array;
  stage.addresses[stage.array_count] = address;
  return stage.array_count++;
}

void tegu_add_phase(const TeguCellRun *run, TeguArray *const *own) {
  const TeguTraits *traits = tegu_traits(run->body);
  if (traits->result_count && !tegu_results_have_room(run->body))
    tegu_wait_for_results();
  if (!joins_stage(run, traits, own))
    tegu_close_stage();
  memcpy(stage.spans, run->spans, sizeof stage.spans);
  make_room(run->body->slot_count, traits->uniform_bytes);
  stage.phases[stage.phase_count++] =
      (TeguPhase){traits, {run->guards[0], run->guards[1], run->guards[2]}, stage.slot_count};
  for (int n = 0; n < run->body->slot_count; n++) {
    const int written = index_of(own[n], traits->written[n]);
    const int read = own[n] == run->arrays[n] ? written : index_of(run->arrays[n], false);
    stage.slots[stage.slot_count++] = (TeguSlotArrays){written, read};
  }
  tegu_pack_uniforms(memset(stage.uniforms + stage.byte_count, 0, (size_t)traits->uniform_bytes),
                     traits, run->numbers);
  stage.byte_count += traits->uniform_bytes;
  stage.weight += run->body->weight;
  if (!traits->result_count)
    return;
  const int first_result = tegu_results_expect(traits, run->results);
  stage.first_result = stage.result_count ? stage.first_result : first_result;
  stage.result_count += traits->result_count;
}
