// The sources of kernels over cells, and of passes.
#include "gpu/render/source.h"
#include "gpu/sparse/group.h"

#include <stdio.h>

TEGU_EMBED(tegu_cells_text, "../sparse/cells.inc");
TEGU_EMBED(tegu_pass_text, "../sparse/pass.inc");

char *tegu_render_pass(const TeguPass *pass) {
  TeguText out = {0};
  tegu_begin_source(&out, &(TeguStep){.dimension = pass->dimension}, TEGU_CELL_THREADS, true);
  tegu_text_add(&out, "%s%s", tegu_pass_text, pass->text);
  return out.chars;
}

static const char *element_type(const TeguGroup *group, int array) {
  return group->arrays[array].array->holds_ints ? "int" : "real";
}

static void add_arguments(TeguText *out, const TeguGroup *group, const TeguStep *step) {
  tegu_text_add(out, "typedef struct {\n");
  for (int n = 0; n < group->array_count; n++)
    tegu_text_add(out, "  %s *array%d;\n", element_type(group, n), n);
  tegu_text_add(out, "  tg_span spans[%d][2];\n", group->stage_count);
  if (group->is_cascade)
    tegu_text_add(out, "  unsigned char turns[%d];\n", TEGU_MOST_TURNS);
  tegu_add_uniform_members(out, step);
  tegu_text_add(out,
                "} tg_inputs;\ntypedef struct {\n  tg_report report;\n  tg_tables tables;\n"
                "  int blocks, first_step, end_step, turn_count, level, direction;\n  %s;\n"
                "} tg_arguments;\n",
                tegu_inputs_fit(group) ? "tg_inputs inputs[1]" : "const tg_inputs *inputs");
}

static void define_slot(TeguText *out, const TeguSlot *slot, int n, TeguSlotArrays arrays) {
  static const char *const anchors[] = {
      [TEGU_FROM_POINT] = "POINT", [TEGU_FROM_PARENT] = "PARENT", [TEGU_FROM_CHILD] = "CHILD"};
  tegu_text_add(out, "#define TG_SLOT%d(i, j, k, l) TG_FROM_%s(i, j, k)%s\n", n,
                anchors[slot->anchor], slot->layered ? " + (l) * tg_args.tables.layer_stride" : "");
  tegu_text_add(out, "#define cell%d tg_array%d[tg_cell]\n", n, arrays.own);
  if (slot->stores)
    tegu_text_add(out, "#define store%d(i, j, k, l) tg_array%d[TG_SLOT%d(i, j, k, l)]\n", n,
                  arrays.own, n);
  if (!slot->reads_dynamic)
    return;
  tegu_text_add(out, "#define read%d(i, j, k, l) (", n);
  if (arrays.own != arrays.others)
    tegu_text_add(out, "!((i) | (j) | (k)) ? tg_array%d[TG_SLOT%d(0, 0, 0, l)] : ", arrays.own, n);
  tegu_text_add(out, "tg_array%d[TG_SLOT%d(i, j, k, l)])\n", arrays.others, n);
}

static void add_phase(TeguText *out, const TeguGroup *group, int index) {
  const TeguPhase *phase = &group->phases[index];
  const TeguBody *body = phase->traits->body;
  const TeguSlotArrays *slots = group->slots + phase->first_slot;
  char uniforms[48];
  snprintf(uniforms, sizeof uniforms, "tg_args.inputs->body%d", index);
  tegu_text_add(out, "{\n");
  tegu_add_uniforms(out, body, uniforms);
  for (int n = 0; n < body->slot_count; n++)
    define_slot(out, &body->slots[n], n, slots[n]);
  for (int n = 0; n < body->tap_count; n++) {
    const TeguTap *tap = &body->taps[n];
    tegu_text_add(out, "#define tap%d tg_array%d[TG_SLOT%d(%d, %d, %d, 0)]\n", n,
                  slots[tap->slot].others, tap->slot, tap->offset[0], tap->offset[1],
                  tap->offset[2]);
  }
  for (int part = 0; part < body->part_count; part++) {
    if (phase->guards[part])
      tegu_text_add(out, "if (tg_guards[tg_cell] & %u) ", phase->guards[part]);
    tegu_text_add(out, "{\n");
    tegu_add_part(out, phase->traits, index, part, false, "1", "tg_args.report");
    tegu_text_add(out, "}\n");
  }
  for (int n = 0; n < body->slot_count; n++)
    tegu_text_add(out, "#undef TG_SLOT%d\n", n);
  tegu_end_names(out, body);
  tegu_text_add(out, "}\n");
}

// A stage is a function because compilers heed `restrict` on parameters alone. With it, phases
// share their look-ups in the tables and hand values on in registers.
static void add_stage(TeguText *out, const TeguGroup *group, const TeguStep *step, int number) {
  const TeguCellStage *stage = &group->stages[number];
  tegu_text_add(out,
                "TG_INLINE void tg_stage%d(TG_BY_REFERENCE, char *tg_shared, "
                "long long tg_block_number, int tg_level, TG_TABLE_PARAMETERS",
                number);
  for (int n = 0; n < group->array_count; n++)
    tegu_text_add(out, ", %s *__restrict__ tg_array%d", element_type(group, n), n);
  tegu_text_add(out, ") {\n");
  tegu_add_accumulators(out, step, "tg_args.inputs->");
  tegu_text_add(out, "TG_EACH_CELL(tg_args.inputs->spans[%d], tg_level) {\nTG_CELL;\n", number);
  for (int n = 0; n < stage->phase_count; n++)
    add_phase(out, group, stage->first_phase + n);
  tegu_text_add(out, "}\n");
  tegu_add_results(out, step);
  tegu_text_add(out, "}\n");
}

static void add_call(TeguText *out, const TeguGroup *group, int number) {
  tegu_text_add(out,
                "tg_stage%d(tg_args, tg_shared, TG_BLOCK(0), tg_level, TG_TABLES(tg_args.tables)",
                number);
  for (int n = 0; n < group->array_count; n++)
    tegu_text_add(out, ", tg_args.inputs->array%d", n);
  tegu_text_add(out, ");\n");
}

static void add_steps(TeguText *out, const TeguGroup *group) {
  tegu_text_add(out, "int tg_turn = tg_args.first_step %% tg_args.turn_count;\n"
                     "tg_level += tg_args.first_step / tg_args.turn_count * tg_args.direction;\n"
                     "for (int tg_step = tg_args.first_step;;) {\n"
                     "switch (tg_args.inputs->turns[tg_turn]) {\n");
  for (int n = 0; n < group->stage_count; n++) {
    tegu_text_add(out, "case %d: ", n);
    add_call(out, group, n);
    tegu_text_add(out, "break;\n");
  }
  tegu_text_add(out,
                "}\nif (++tg_step == tg_args.end_step) break;\n"
                "if (++tg_turn == tg_args.turn_count) tg_turn = 0, tg_level += tg_args.direction;\n"
                "TG_BARRIER;\n}\n");
}

char *tegu_render_group(const TeguGroup *group, const TeguStep *step, int level_count) {
  TeguText out = {0};
  tegu_begin_source(&out, step, TEGU_CELL_THREADS, true);
  tegu_text_add(&out, "#define TG_LEVELS %d\n%s", level_count, tegu_cells_text);
  add_arguments(&out, group, step);
  for (int n = 0; n < group->stage_count; n++)
    add_stage(&out, group, step, n);
  tegu_text_add(&out, "TG_KERNEL {\nTG_ENTER;\nint tg_level = tg_args.level;\n");
  if (group->is_cascade)
    add_steps(&out, group);
  else
    add_call(&out, group, 0);
  tegu_text_add(&out, "}\n");
  return out.chars;
}
