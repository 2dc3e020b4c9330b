// A loop sees the old values of other cells. Where it writes a field that other points read, it
// writes to a shadow of the field, which is copied back afterwards.
#include "gpu/code.h"
#include "gpu/sparse/stage.h"

#include <string.h>

static bool needs_shadow(const TeguCellRun *run, int slot) {
  const TeguBody *body = run->body;
  if (run->in_place || !tegu_traits(body)->written[slot] ||
      body->slots[slot].anchor != TEGU_FROM_POINT || body->slots[slot].strays)
    return false;
  bool needed = !tegu_slot_is_private(&body->slots[slot]) && !tegu_reads_other_colour(body, slot);
  for (int other = 0; other < body->slot_count; other++)
    needed |=
        other != slot && run->arrays[other] == run->arrays[slot] && tegu_spans_levels(run->spans);
  return needed;
}

static TeguArray *shadow(int number, size_t bytes) {
  static TeguArray **shadows;
  static int count;
  while (!shadows || number >= count) {
    shadows = tegu_reallocate(shadows, (size_t)count + 1, sizeof(TeguArray *));
    shadows[count++] = NULL;
  }
  if (!shadows[number] || shadows[number]->bytes < bytes) {
    tegu_array_release(shadows[number]);
    shadows[number] = tegu_array_new(bytes, "a loop's new values");
  }
  return shadows[number];
}

static const TeguCode copy_of_cell = TEGU_CODE(TEGU_DO(READ, .to = 1, .number = TEGU_AT_POINT(1)),
                                               TEGU_DO(STORE, .to = 1, .number = TEGU_AT_POINT(0)));
static const TeguCode copy_of_layers = TEGU_COPY_OF_LAYERS;

static void copy_points(const TeguCellRun *run, TeguArray *to, TeguArray *from, size_t bytes) {
  static const TeguSlot slots[] = {{.layered = true, .stores = true},
                                   {.layered = true, .reads_dynamic = true, .read_in = 1}};
  static const TeguSlot single[] = {{.writes_cell = true, .covered_by = 1, .cell_in = 1},
                                    {.reads_cell = true, .cell_in = 1}};
  static const TeguUniform count = {TEGU_INT, 0};
  static const TeguBody one = {.file = "copy of new values",
                               .parts = {{.text = "cell0 = cell1;"}},
                               .part_count = 1,
                               .code = &copy_of_cell,
                               .slots = single,
                               .slot_count = 2};
  static const TeguBody all = {
      .file = "copy of new values",
      .parts = {{.text = "for (int layer = 0; layer < u0; layer++) "
                         "store0(0, 0, 0, layer) = read1(0, 0, 0, layer);"}},
      .part_count = 1,
      .code = &copy_of_layers,
      .slots = slots,
      .slot_count = 2,
      .uniforms = &count,
      .uniform_count = 1,
      .number_count = 1};
  TeguNumber layers = {(int64_t)(bytes / tegu_real_size) / tegu_cell_tables->layer_stride};
  TeguArray *const arrays[] = {to, from};
  tegu_add_phase(&(TeguCellRun){.body = layers.integer > 1 ? &all : &one,
                                .spans = {run->spans[0], run->spans[1]},
                                .arrays = arrays,
                                .numbers = &layers},
                 arrays);
}

static void add_run(const TeguCellRun *run) {
  const int count = run->body->slot_count;
  TeguArray *own[count + 1];
  own[count] = NULL;
  for (int n = 0, shadows = 0; n < count; n++)
    own[n] = needs_shadow(run, n) ? shadow(shadows++, run->arrays[n]->bytes) : run->arrays[n];
  for (int n = 0; n < count; n++)
    if (own[n] != run->arrays[n])
      copy_points(run, own[n], run->arrays[n], run->arrays[n]->bytes);
  tegu_add_phase(run, own);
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
