// Gathers runs over cells into stages: which runs can share a thread, and which need a barrier.
#include "base/map.h"
#include "gpu/launch/results.h"
#include "gpu/memory/layout.h"
#include "gpu/sparse/stage.h"

#include <stdlib.h>
#include <string.h>

// Beyond this weight, a stage is slow to compile and short of registers.
enum { MOST_PHASES = TEGU_MOST_PHASES, MOST_WEIGHT = 2000 };

// The phases that are being gathered. No point of one needs what another point has done.
static struct {
  TeguSpan spans[2];
  TeguPhase phases[MOST_PHASES];
  TeguSlotArrays *slots;
  TeguArray **arrays;
  void **addresses;
  char *uniforms;
  int phase_count, slot_count, array_count, byte_count, slot_room, byte_room;
  int weight, first_result, result_count;
  bool is_in_place; // all of them are
} stage;

// ---- Closing a round ----------------------------------------------------------------------------

static void *copy_of(const void *items, int count, size_t size) {
  void *copy = tegu_allocate((size_t)count + 1, size);
  return count ? memcpy(copy, items, (size_t)count * size) : copy;
}

// The code depends on the bodies and on which of their slots share arrays, and on nothing else.
static TeguStageCode *kept_code(const TeguStageCode *draft) {
  static TeguMap known;
  int key[4 * draft->phase_count + 2 * draft->slot_count + draft->array_count], *at = key;
  for (const TeguPhase *phase = draft->phases; phase < draft->phases + draft->phase_count;
       phase++) {
    *at++ = -(int)phase->traits->id;
    for (int part = 0; part < 3; part++)
      *at++ = (int)phase->guards[part];
  }
  for (int n = 0; n < draft->slot_count; n++)
    *at++ = draft->slots[n].own, *at++ = draft->slots[n].others;
  for (int n = 0; n < draft->array_count; n++)
    *at++ = draft->holds_ints[n];
  void **place = tegu_map_place(&known, key, sizeof key);
  if (*place)
    return *place;
  TeguStageCode *code = *place = copy_of(draft, 1, sizeof *draft);
  code->phases = copy_of(draft->phases, draft->phase_count, sizeof *draft->phases);
  code->slots = copy_of(draft->slots, draft->slot_count, sizeof *draft->slots);
  code->holds_ints = copy_of(draft->holds_ints, draft->array_count, sizeof(bool));
  return code;
}

// The stage's own number for one of the gathered arrays, which it is given on first use.
static int number_in(TeguStageCode *draft, void **addresses, int array) {
  for (int n = 0; n < draft->array_count; n++)
    if (addresses[n] == stage.addresses[array])
      return n;
  addresses[draft->array_count] = stage.addresses[array];
  draft->holds_ints[draft->array_count] = stage.arrays[array]->holds_ints;
  return draft->array_count++;
}

// Makes a stage of the phases whose bits are set, and writes its arrays and uniforms to `inputs`.
static TeguStageCode *make_stage(uint64_t members, char *inputs) {
  TeguPhase phases[MOST_PHASES];
  TeguSlotArrays slots[stage.slot_count + 1];
  bool holds_ints[stage.array_count + 1];
  void *addresses[stage.array_count + 1];
  TeguStageCode draft = {phases, slots, holds_ints, .result_count = stage.result_count};
  for (uint64_t rest = members; rest; rest &= rest - 1) {
    const TeguPhase *phase = &stage.phases[__builtin_ctzll(rest)];
    phases[draft.phase_count] = *phase;
    phases[draft.phase_count++].first_slot = draft.slot_count;
    draft.weight += phase->traits->body->weight;
    for (int n = 0; n < phase->traits->body->slot_count; n++) {
      const TeguSlotArrays used = stage.slots[phase->first_slot + n];
      slots[draft.slot_count].own = number_in(&draft, addresses, used.own);
      slots[draft.slot_count++].others = number_in(&draft, addresses, used.others);
    }
  }
  char *end = mempcpy(inputs, addresses, (size_t)draft.array_count * sizeof(void *));
  for (int n = 0, byte = 0; n < stage.phase_count; byte += stage.phases[n++].traits->uniform_bytes)
    if (members >> n & 1)
      end = mempcpy(end, stage.uniforms + byte, (size_t)stage.phases[n].traits->uniform_bytes);
  draft.record_bytes = (int)sizeof(TeguStageRecord) + (int)(end - inputs);
  return kept_code(&draft);
}

// Fills `stages` with sets of phases, and returns their number. The library's own loops, one for
// each field, are kept together only where one writes what another uses. A kernel then holds each
// callback once, however many fields have it, and a thread's chain of loads stays short.
static int divide_phases(uint64_t stages[MOST_PHASES]) {
  stages[0] = UINT64_MAX >> (64 - stage.phase_count);
  if (!stage.is_in_place || stage.result_count || stage.phase_count == 1)
    return 1;
  uint64_t users[stage.array_count + 1];
  bool is_written[stage.array_count + 1];
  memset(users, 0, sizeof users), memset(is_written, 0, sizeof is_written);
  for (int n = 0; n < stage.phase_count; n++)
    for (int slot = 0; slot < stage.phases[n].traits->body->slot_count; slot++) {
      const int array = stage.slots[stage.phases[n].first_slot + slot].own;
      users[array] |= UINT64_C(1) << n;
      is_written[array] |= stage.phases[n].traits->written[slot];
    }
  int count = 0;
  for (uint64_t rest = stages[0]; rest; rest &= ~stages[count++]) {
    uint64_t members = rest & (0 - rest);
    for (uint64_t before = 0; members != before;) {
      before = members;
      for (int array = 0; array < stage.array_count; array++)
        members |= is_written[array] && users[array] & members ? users[array] : 0;
    }
    stages[count] = members;
  }
  return count;
}

// Records are padded to the longest of their round, which takes as many as the arguments can hold.
static void hand_on(TeguStageCode *const *codes, char *const *inputs, int count,
                    const TeguSpan spans[2]) {
  for (int first = 0, taken; first < count; first += taken) {
    int bytes = codes[first]->record_bytes;
    for (taken = 1; first + taken < count; taken++) {
      const int longest = tegu_most(bytes, codes[first + taken]->record_bytes);
      if (!tegu_records_fit(longest * (taken + 1)))
        break;
      bytes = longest;
    }
    _Alignas(8) char round[taken * bytes];
    memset(round, 0, sizeof round);
    for (int n = 0; n < taken; n++) {
      TeguStageRecord *record = (TeguStageRecord *)(round + n * bytes);
      *record = (TeguStageRecord){0, (int16_t)taken, bytes, {spans[0], spans[1]}};
      memcpy(record + 1, inputs[first + n],
             (size_t)codes[first + n]->record_bytes - sizeof *record);
    }
    tegu_add_round(codes + first, (TeguStageRecord *)round, stage.first_result);
  }
}

void tegu_close_stage(void) {
  if (stage.phase_count == 0)
    return;
  uint64_t members[MOST_PHASES];
  TeguStageCode *codes[MOST_PHASES];
  char *inputs[MOST_PHASES], bytes[2 * stage.slot_count * sizeof(void *) + stage.byte_count + 1];
  const int count = divide_phases(members);
  char *next = bytes;
  for (int n = 0; n < count; n++) {
    codes[n] = make_stage(members[n], inputs[n] = next);
    next += (size_t)codes[n]->record_bytes - sizeof(TeguStageRecord);
  }
  stage.phase_count = stage.slot_count = stage.array_count = stage.byte_count = 0;
  stage.weight = stage.result_count = 0;
  hand_on(codes, inputs, count, stage.spans);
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
  if (!tegu_may_fuse() || run->body->shares_memory ||
      memcmp(stage.spans, run->spans, sizeof stage.spans) != 0 ||
      stage.phase_count == MOST_PHASES ||
      (!(stage.is_in_place && run->in_place) && stage.weight + run->body->weight > MOST_WEIGHT))
    return false;
  for (const TeguPhase *phase = stage.phases; phase < stage.phases + stage.phase_count; phase++)
    for (int n = 0; n < run->body->slot_count; n++)
      if (conflicts(phase, &run->body->slots[n], run->arrays[n],
                    traits->written[n] ? own[n] : NULL))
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
  stage.is_in_place = run->in_place && (stage.is_in_place || stage.phase_count == 0);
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
