// Gathers runs over cells into groups: which runs share a thread, and which need a barrier.
#include "gpu/launch/results.h"
#include "gpu/sparse/flush.h"
#include "gpu/sparse/group.h"

#include <stdlib.h>
#include <string.h>

// Beyond these, a kernel is slow to compile and short of registers.
enum { MOST_PHASES = 64, MOST_WEIGHT = 2000 };
enum { FAR_BELOW = -1000 }; // a level that stays below 0 wherever a cascade moves it

static const TeguCellTables *tables;
static TeguGroup group;
static int cascade_level;
static bool is_stage_open;

void tegu_use_cell_tables(const TeguCellTables *given) {
  tables = given;
}

// Makes room for `more` items after the first `count`. Capacities are powers of two and never fall.
static void *with_room(void *items, int *capacity, int count, int more, size_t size) {
  if (count + more <= *capacity && items)
    return items;
  for (*capacity = 64; *capacity < count + more;)
    *capacity *= 2;
  return tegu_reallocate(items, (size_t)*capacity, size);
}

// ---- Stages -------------------------------------------------------------------------------------

static bool are_same_phase(const TeguPhase *a, const TeguPhase *b) {
  return a->traits == b->traits && !memcmp(a->guards, b->guards, sizeof a->guards) &&
         !memcmp(group.slots + a->first_slot, group.slots + b->first_slot,
                 (size_t)a->traits->body->slot_count * sizeof *group.slots) &&
         !memcmp(group.uniforms + a->first_byte, group.uniforms + b->first_byte,
                 (size_t)a->traits->uniform_bytes);
}

static bool are_same_stage(const TeguCellStage *a, const TeguCellStage *b) {
  if (a->phase_count != b->phase_count || memcmp(a->spans, b->spans, sizeof a->spans) != 0)
    return false;
  for (int n = 0; n < a->phase_count; n++)
    if (!are_same_phase(&group.phases[a->first_phase + n], &group.phases[b->first_phase + n]))
      return false;
  return true;
}

// A stage that repeats an earlier one only takes another turn, so one kernel serves any number of
// relaxation sweeps.
static void close_stage(void) {
  if (!is_stage_open)
    return;
  is_stage_open = false;
  const TeguCellStage *last = &group.stages[group.stage_count - 1];
  int same = 0;
  while (same < group.stage_count - 1 && !are_same_stage(&group.stages[same], last))
    same++;
  group.turns[group.turn_count++] = (unsigned char)same;
  if (same == group.stage_count - 1)
    return;
  group.slot_count = group.phases[last->first_phase].first_slot;
  group.byte_count = group.phases[last->first_phase].first_byte;
  group.phase_count = last->first_phase;
  group.stage_count--;
}

static void queue_group(int last_level) {
  close_stage();
  TeguGroup whole = group;
  group.stage_count = group.phase_count = group.slot_count = group.array_count = 0;
  group.byte_count = group.turn_count = group.result_count = 0;
  group.is_cascade = false;
  if (whole.turn_count > 0)
    tegu_launch_group(&whole, tables, whole.is_cascade ? cascade_level : 0, last_level);
}

void tegu_close_group(void) {
  queue_group(group.is_cascade ? cascade_level : 0);
}

void tegu_flush_sparse(void) {
  tegu_close_group();
  tegu_launch_queued();
}

void tegu_begin_cascade(int level) {
  tegu_close_group();
  group.is_cascade = tegu_may_fuse();
  cascade_level = level;
}

void tegu_cancel_cascade(void) {
  if (group.is_cascade)
    tegu_close_group();
}

bool tegu_end_cascade(int last) {
  if (!group.is_cascade)
    return false;
  queue_group(last);
  return true;
}

// ---- Phases -------------------------------------------------------------------------------------

typedef struct {
  const TeguCellRun *run;
  TeguArray *const *own; // by slot: where it writes
  TeguSpan spans[2];
} Added;

static bool spans_levels(const TeguSpan spans[2]) {
  return spans[0].first_level != spans[0].last_level ||
         (spans[1].set >= 0 && (spans[1].first_level != spans[0].first_level ||
                                spans[1].last_level != spans[0].first_level));
}

// Whether a point reaches only its own cell, or only its own children.
static bool is_private(const TeguSlot *slot) {
  bool stays = !slot->strays && slot->anchor != TEGU_FROM_PARENT;
  for (int axis = 0; axis < 3; axis++)
    stays &= slot->low[axis] == 0 && slot->high[axis] <= (slot->anchor == TEGU_FROM_CHILD);
  return stays;
}

// Whether one point's use of an array may meet another point's. On one level, slots with different
// anchors never reach the same cell.
static bool may_meet(const TeguSlot *a, const TeguSlot *b, bool several_levels) {
  return a->anchor == b->anchor ? !is_private(a) || !is_private(b) : several_levels;
}

static bool slots_conflict(const TeguPhase *phase, int old, const Added *added, int new) {
  const TeguSlotArrays used = group.slots[phase->first_slot + old];
  const TeguArray *own = group.arrays[used.own].array, *others = group.arrays[used.others].array;
  const TeguBody *body = added->run->body;
  bool shared =
      (phase->traits->written[old] && (own == added->own[new] || own == added->run->arrays[new])) ||
      (tegu_traits(body)->written[new] && (own == added->own[new] || others == added->own[new]));
  return shared &&
         may_meet(&phase->traits->body->slots[old], &body->slots[new], spans_levels(added->spans));
}

static bool joins_stage(const Added *added) {
  const TeguCellStage *stage = is_stage_open ? &group.stages[group.stage_count - 1] : NULL;
  if (!stage || !tegu_may_fuse() || memcmp(stage->spans, added->spans, sizeof stage->spans) != 0 ||
      stage->phase_count == MOST_PHASES || stage->weight + added->run->body->weight > MOST_WEIGHT)
    return false;
  for (const TeguPhase *phase = group.phases + stage->first_phase;
       phase < group.phases + group.phase_count; phase++)
    for (int old = 0; old < phase->traits->body->slot_count; old++)
      for (int new = 0; new < added->run->body->slot_count; new ++)
        if (slots_conflict(phase, old, added, new))
          return false;
  return true;
}

static void set_spans(Added *added) {
  for (int n = 0; n < 2; n++) {
    TeguSpan span = added->run->spans[n];
    int from = group.is_cascade ? cascade_level : 0;
    added->spans[n] =
        span.set < 0
            ? (TeguSpan){-1, 0, 0}
            : (TeguSpan){span.set, span.first_level < 0 ? FAR_BELOW : span.first_level - from,
                         span.last_level - from};
  }
}

static void open_stage(Added *added) {
  static int capacity;
  close_stage();
  if (!group.is_cascade || group.turn_count == TEGU_MOST_TURNS)
    tegu_close_group();
  set_spans(added);
  group.stages = with_room(group.stages, &capacity, group.stage_count, 1, sizeof *group.stages);
  group.stages[group.stage_count++] =
      (TeguCellStage){{added->spans[0], added->spans[1]}, .first_phase = group.phase_count};
  is_stage_open = true;
}

static int index_of(TeguArray *array, bool written) {
  static int capacity;
  void *address = tegu_array_device(array, written ? TEGU_WRITE : TEGU_READ);
  for (int n = 0; n < group.array_count; n++)
    if (group.arrays[n].array == array)
      return n;
  group.arrays = with_room(group.arrays, &capacity, group.array_count, 1, sizeof *group.arrays);
  group.arrays[group.array_count] = (TeguGroupArray){array, address};
  return group.array_count++;
}

static void add_phase(const TeguCellRun *run, TeguArray *const *own) {
  static int phase_capacity, slot_capacity, byte_capacity;
  const TeguTraits *traits = tegu_traits(run->body);
  if (traits->result_count && !tegu_results_have_room(run->body))
    tegu_wait_for_results();
  if (traits->result_count && group.is_cascade)
    tegu_close_group();
  Added added = {.run = run, .own = own};
  set_spans(&added);
  if (!joins_stage(&added))
    open_stage(&added);
  const int slots = run->body->slot_count, bytes = traits->uniform_bytes;
  group.phases =
      with_room(group.phases, &phase_capacity, group.phase_count, 1, sizeof *group.phases);
  group.slots =
      with_room(group.slots, &slot_capacity, group.slot_count, slots, sizeof *group.slots);
  group.uniforms = with_room(group.uniforms, &byte_capacity, group.byte_count, bytes, 1);
  group.phases[group.phase_count++] = (TeguPhase){
      traits, {run->guards[0], run->guards[1], run->guards[2]}, group.slot_count, group.byte_count};
  for (int n = 0; n < slots; n++) {
    int written = index_of(own[n], traits->written[n]);
    group.slots[group.slot_count++] = (TeguSlotArrays){written, index_of(run->arrays[n], false)};
  }
  tegu_pack_uniforms(memset(group.uniforms + group.byte_count, 0, (size_t)bytes), traits,
                     run->numbers);
  group.byte_count += bytes;
  group.stages[group.stage_count - 1].phase_count++;
  group.stages[group.stage_count - 1].weight += run->body->weight;
  if (!traits->result_count)
    return;
  int first_result = tegu_results_expect(traits, run->results);
  group.first_result = group.result_count ? group.first_result : first_result;
  group.result_count += traits->result_count;
}

// ---- Showing other points the old values --------------------------------------------------------

// The points of one colour of a red-black sweep read only cells of the other.
static bool reads_other_colour(const TeguBody *body, int slot) {
  bool apart = !body->slots[slot].reads_dynamic && body->part_count == 1 && body->parts[0].colour;
  for (const TeguTap *tap = body->taps; tap < body->taps + body->tap_count; tap++)
    apart &= tap->slot != slot || (tap->offset[0] + tap->offset[1] + tap->offset[2]) % 2 != 0;
  return apart;
}

static bool needs_shadow(const TeguCellRun *run, int slot) {
  const TeguBody *body = run->body;
  if (run->in_place || !tegu_traits(body)->written[slot] ||
      body->slots[slot].anchor != TEGU_FROM_POINT || body->slots[slot].strays)
    return false;
  bool needed = !is_private(&body->slots[slot]) && !reads_other_colour(body, slot);
  for (int other = 0; other < body->slot_count; other++)
    needed |= other != slot && run->arrays[other] == run->arrays[slot] && spans_levels(run->spans);
  return needed;
}

static TeguArray *shadow(int number, size_t bytes) {
  static TeguArray **shadows;
  static int count;
  if (number == count) {
    shadows = tegu_reallocate(shadows, (size_t)++count, sizeof(TeguArray *));
    shadows[number] = NULL;
  }
  if (!shadows[number] || shadows[number]->bytes < bytes) {
    tegu_array_release(shadows[number]);
    shadows[number] = tegu_array_new(bytes, "a loop's new values");
  }
  return shadows[number];
}

static void copy_points(const TeguCellRun *run, TeguArray *to, TeguArray *from, size_t bytes) {
  static const TeguSlot slots[] = {{.layered = true, .stores = true},
                                   {.layered = true, .reads_dynamic = true, .read_in = 1}};
  static const TeguSlot single[] = {{.writes_cell = true, .covered_by = 1, .cell_in = 1},
                                    {.reads_cell = true, .cell_in = 1}};
  static const TeguUniform count = {TEGU_INT, 0};
  static const TeguBody one = {.file = "copy of new values",
                               .parts = {{.text = "cell0 = cell1;"}},
                               .part_count = 1,
                               .slots = single,
                               .slot_count = 2};
  static const TeguBody all = {
      .file = "copy of new values",
      .parts = {{.text = "for (int layer = 0; layer < u0; layer++) "
                         "store0(0, 0, 0, layer) = read1(0, 0, 0, layer);"}},
      .part_count = 1,
      .slots = slots,
      .slot_count = 2,
      .uniforms = &count,
      .uniform_count = 1,
      .number_count = 1};
  TeguNumber layers = {(int64_t)(bytes / tegu_real_size) / tables->layer_stride};
  TeguArray *const arrays[] = {to, from};
  add_phase(&(TeguCellRun){.body = layers.integer > 1 ? &all : &one,
                           .spans = {run->spans[0], run->spans[1]},
                           .arrays = arrays,
                           .numbers = &layers},
            arrays);
}

// A slot whose old values other points read is written to a shadow, and copied back afterwards.
static void add_run(const TeguCellRun *run) {
  const int count = run->body->slot_count;
  TeguArray *own[count + 1];
  own[count] = NULL;
  for (int n = 0, shadows = 0; n < count; n++)
    own[n] = needs_shadow(run, n) ? shadow(shadows++, run->arrays[n]->bytes) : run->arrays[n];
  for (int n = 0; n < count; n++)
    if (own[n] != run->arrays[n])
      copy_points(run, own[n], run->arrays[n], run->arrays[n]->bytes);
  add_phase(run, own);
  for (int n = 0; n < count; n++)
    if (own[n] != run->arrays[n])
      copy_points(run, run->arrays[n], own[n], run->arrays[n]->bytes);
}

void tegu_enqueue_cells(const TeguCellRun *run) {
  if (!run->body->by_parity) {
    add_run(run);
    return;
  }
  TeguNumber numbers[run->body->number_count];
  memcpy(numbers, run->numbers, sizeof numbers);
  TeguCellRun half = *run;
  half.numbers = numbers;
  for (numbers[0].integer = 0; numbers[0].integer < 2; numbers[0].integer++)
    add_run(&half);
}
