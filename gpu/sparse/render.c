// The sources of kernels over cells, and of passes.
#include "gpu/render/source.h"
#include "gpu/sparse/stage.h"

#include <stdio.h>

TEGU_EMBED(tegu_cells_text, "../sparse/cells.inc");
TEGU_EMBED(tegu_pass_text, "../sparse/pass.inc");

char *tegu_render_pass(const TeguPass *pass) {
  TeguText out = {0};
  tegu_begin_source(&out, &(TeguStep){.dimension = pass->dimension}, TEGU_CELL_THREADS, true);
  tegu_text_add(&out, "%s%s", tegu_pass_text, pass->text);
  return out.chars;
}

static const char *element_type(const TeguStageCode *code, int array) {
  return code->holds_ints[array] ? "int" : "real";
}

static void add_record_type(TeguText *out, const TeguStageCode *code, int number, int first_body) {
  tegu_text_add(out, "typedef struct {\n  tg_record_start start;\n");
  for (int n = 0; n < code->array_count; n++)
    tegu_text_add(out, "  %s *array%d;\n", element_type(code, n), n);
  for (int n = 0; n < code->phase_count; n++)
    if (code->phases[n].traits->uniform_bytes)
      tegu_text_add(out, "  tg_uniforms%d body%d;\n", first_body + n, first_body + n);
  tegu_text_add(out, "} tg_record%d;\n", number);
}

static void add_arguments(TeguText *out, int room) {
  tegu_text_add(out,
                "typedef union { tg_record0 first; char bytes[%d]; } tg_records;\n"
                "typedef struct {\n  tg_report report;\n  tg_tables tables;\n"
                "  int blocks, steps, first, end, level, direction;\n  %s;\n} tg_arguments;\n",
                room,
                tegu_records_fit(room) ? "tg_records records[1]" : "const tg_records *records");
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

static void add_phase(TeguText *out, const TeguStageCode *code, const TeguPhase *phase, int index) {
  const TeguBody *body = phase->traits->body;
  const TeguSlotArrays *slots = code->slots + phase->first_slot;
  char uniforms[48];
  snprintf(uniforms, sizeof uniforms, "tg_record->body%d", index);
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
// share their look-ups in the tables and hand values on in registers. A stage that
// has a kernel to itself loops over the cells, and the others are called for one cell.
static void add_stage(TeguText *out, const TeguStageCode *code, const TeguStep *step, int number,
                      int first_body, bool is_alone) {
  tegu_text_add(out,
                "TG_INLINE void tg_stage%d(const tg_arguments *tg_all_arguments, const tg_record%d "
                "*tg_record, "
                "char *tg_shared, long long tg_block_number, int tg_place, TG_TABLE_PARAMETERS",
                number, number);
  for (int n = 0; n < code->array_count; n++)
    tegu_text_add(out, ", %s *__restrict__ tg_array%d", element_type(code, n), n);
  tegu_text_add(out, ") {\n#define tg_args (*tg_all_arguments)\n");
  tegu_add_accumulators(out, step, "tg_record->");
  tegu_text_add(out, is_alone ? "TG_FIND_CELLS(tg_record->start.spans, 0);\n"
                                "TG_SHARE_OF(tg_n, tg_count) {\nTG_CELL(TG_PLACE(tg_n));\n"
                              : "{\nTG_CELL(tg_place);\n");
  const int zone_shift = tegu_cell_tables->zone_shift;
  if (zone_shift)
    tegu_text_add(out, "if (tg_record->start.spans[0].zones >> (tg_guards[tg_cell] >> %d) & 1) {\n",
                  zone_shift);
  for (int n = 0; n < code->phase_count; n++)
    add_phase(out, code, &code->phases[n], first_body + n);
  tegu_text_add(out, zone_shift ? "}\n}\n" : "}\n");
  tegu_add_results(out, step);
  tegu_text_add(out, "#undef tg_args\n}\n");
}

static void add_call(TeguText *out, const TeguStageCode *code, int number, const char *record) {
  tegu_text_add(out,
                "{\nconst tg_record%d *const tg_record = (const tg_record%d *)%s;\n"
                "tg_stage%d(&tg_args, tg_record, tg_shared, tg_block_number, tg_place, "
                "TG_TABLES(tg_args.tables)",
                number, number, record, number);
  for (int n = 0; n < code->array_count; n++)
    tegu_text_add(out, ", tg_record->array%d", n);
  tegu_text_add(out, ");\n}\n");
}

static void add_steps(TeguText *out, TeguStageCode *const *codes, int count) {
  tegu_text_add(
      out,
      "for (int tg_byte = tg_args.first, tg_left = tg_args.steps, tg_level = tg_args.level;;) {\n"
      "const tg_record_start *const tg_round =\n"
      "  (const tg_record_start *)(tg_args.records->bytes + tg_byte);\n"
      "TG_FIND_CELLS(tg_round->spans, tg_level);\n"
      "TG_EACH_OF_ROUND(tg_which, tg_n, tg_round->count) {\n"
      "const char *const tg_next = (const char *)tg_round + tg_which * tg_round->bytes;\n"
      "const int tg_place = TG_PLACE(tg_n);\n"
      "switch (((const tg_record_start *)tg_next)->code) {\n");
  for (int n = 0; n < count; n++) {
    tegu_text_add(out, "case %d: ", n);
    add_call(out, codes[n], n, "tg_next");
    tegu_text_add(out, "break;\n");
  }
  tegu_text_add(out, "}\n}\nif (--tg_left == 0) break;\n"
                     "if ((tg_byte += tg_round->count * tg_round->bytes) == tg_args.end)\n"
                     "  tg_byte = 0, tg_level += tg_args.direction;\n"
                     "TG_BARRIER;\n}\n");
}

// With no `room` it is the kernel of one stage alone.
char *tegu_render_stages(TeguStageCode *const *codes, int count, int room, const TeguStep *step) {
  TeguText out = {0};
  tegu_begin_source(&out, step, TEGU_CELL_THREADS, true);
  tegu_text_add(&out, "#define TG_LEVELS %d\n%s", tegu_cell_tables->level_count, tegu_cells_text);
  for (int n = 0, body = 0; n < count; body += codes[n++]->phase_count)
    add_record_type(&out, codes[n], n, body);
  add_arguments(&out, room ? room : codes[0]->record_bytes);
  for (int n = 0, body = 0; n < count; body += codes[n++]->phase_count)
    add_stage(&out, codes[n], step, n, body, !room);
  tegu_text_add(&out, "TG_KERNEL {\nTG_ENTER;\nconst long long tg_block_number = TG_BLOCK(0);\n%s",
                room ? "" : "const int tg_place = 0;\n");
  if (room)
    add_steps(&out, codes, count);
  else
    add_call(&out, codes[0], 0, "&tg_args.records->first");
  tegu_text_add(&out, "}\n");
  return out.chars;
}
