#include "gpu/sparse/items.h"

#include "base/map.h"
#include "gpu/launch/kernels.h"
#include "gpu/plan/step.h"
#include "gpu/render/source.h"
#include "gpu/sparse/stage.h"

#include <stdlib.h>

TEGU_EMBED(tegu_item_pass_text, "../sparse/pass.inc");
TEGU_EMBED(tegu_items_text, "../sparse/items.inc");

size_t tegu_item_input_bytes(const TeguItemRun *run) {
  return (size_t)run->body->slot_count * sizeof(TeguBufferView) +
         (size_t)tegu_traits(run->body)->uniform_bytes + (run->finder ? run->finder->bytes : 0);
}

bool tegu_item_inputs_fit(const TeguItemRun *run) {
  return sizeof(TeguItemHeader) + tegu_item_input_bytes(run) <= TEGU_MAX_ARGUMENT_BYTES;
}

static void add_arguments(TeguText *out, const TeguItemRun *run, const TeguStep *step) {
  tegu_text_add(out, "typedef struct {\n");
  if (run->body->slot_count)
    tegu_text_add(out, "  tg_view views[%d];\n", run->body->slot_count);
  tegu_add_uniform_members(out, step);
  tegu_text_add(out, "%s} tg_inputs;\n", run->finder ? "  tg_mesh mesh;\n" : "");
  tegu_text_add(out, "typedef struct { tg_report report; int count, blocks; %s } tg_arguments;\n",
                !tegu_item_input_bytes(run) ? ""
                : tegu_item_inputs_fit(run) ? "tg_inputs inputs[1];"
                                            : "const tg_inputs *inputs;");
}

static void define_slot(TeguText *out, const TeguItemRun *run, int n) {
  const TeguSlot *slot = &run->body->slots[n];
  const TeguArray *array = run->slots[n].array;
  const char *type = array && array->holds_ints ? "int" : "real";
  tegu_text_add(out, "const tg_view tg_slot%d = tg_args.inputs->views[%d];\n", n, n);
  if (slot->anchor == TEGU_FROM_POINT) {
    tegu_text_add(out, "#define cell%d ((%s *)tg_slot%d.base)[point_i]\n", n, type, n);
    return;
  }
  tegu_text_add(out, "#define read%d(i, j, k, l) ((const %s *)tg_slot%d.base)[", n, type, n);
  if (array)
    tegu_text_add(out, "(i)");
  else
    tegu_text_add(out, "TG_IN_VIEW(tg_slot%d, i, j, k)", n);
  if (slot->layered)
    tegu_text_add(out, " + (l) * tg_slot%d.layer_stride", n);
  tegu_text_add(out, "]\n");
}

// The caller frees the source.
static char *render(const TeguItemRun *run, const TeguStep *step) {
  TeguText out = {0};
  tegu_begin_source(&out, step, TEGU_CELL_THREADS, true);
  tegu_text_add(&out, "%s%s%s", tegu_item_pass_text, tegu_items_text,
                run->finder ? run->finder->text : "");
  add_arguments(&out, run, step);
  tegu_text_add(&out, "TG_KERNEL {\nTG_ENTER;\nconst long long tg_block_number = TG_BLOCK(0);\n");
  tegu_add_accumulators(&out, step, "tg_args.inputs->");
  tegu_add_uniforms(&out, run->body, "tg_args.inputs->body0");
  for (int n = 0; n < run->body->slot_count; n++)
    define_slot(&out, run, n);
  tegu_text_add(&out, "TG_EACH(point_i, 0, tg_args.count, tg_args.blocks) {\n");
  tegu_add_part(&out, step->bodies[0], 0, 0, false, "1", "tg_args.report");
  tegu_text_add(&out, "}\n");
  tegu_add_results(&out, step);
  tegu_text_add(&out, "}\n");
  return out.chars;
}

// Beside the body, the source depends only on which slots hold ints.
const TeguStep *tegu_item_kernel(const TeguItemRun *run) {
  static TeguMap steps;
  const int slots = run->body->slot_count;
  uintptr_t key[slots + 1];
  for (int n = 0; n < slots; n++)
    key[n] = run->slots[n].array && run->slots[n].array->holds_ints;
  key[slots] = (uintptr_t)run->body;
  void **place = tegu_map_place(&steps, key, sizeof key);
  if (*place)
    return *place;
  TeguStep *step = tegu_step_new(TEGU_PLAIN, &(TeguOp){.traits = tegu_traits(run->body)}, 1,
                                 "it is a loop over a list of points");
  step->dimension = run->dimension;
  char *source = render(run, step);
  tegu_give_source(step, source, "items");
  free(source);
  return *place = step;
}
