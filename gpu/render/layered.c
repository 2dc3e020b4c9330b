// Loops or fills on fields with layers.
#include "gpu/plan/layered.h"
#include "gpu/render/direct.h"

#include <stdio.h>

TEGU_EMBED(tegu_layered_text, "layered.inc");

static void add_arguments(TeguText *out, const TeguStep *step) {
  tegu_text_add(out,
                "typedef struct {\n  tg_report report;\n  tg_range range;\n"
                "  int slices, width_shift, tiles, tiles_across;\n"
                "  tg_range ranges[%d];\n  tg_layered_view views[%d];\n",
                step->body_count, step->layered->variable_count);
  tegu_add_uniform_members(out, step);
  tegu_text_add(out, "} tg_arguments;\n");
}

// The variable whose strides serve for this one.
static int model_of(const TeguLayered *layered, int variable) {
  int model = 0;
  while (model < variable && !(layered->uses[model].on_level && layered->uses[variable].on_level))
    model++;
  return model;
}

static void add_slots(TeguText *out, const TeguStep *step, int index, const int *variables) {
  const TeguLayered *layered = step->layered;
  for (int n = 0; n < step->bodies[index]->body->slot_count; n++) {
    int variable = variables[n];
    tegu_text_add(out, "const tg_view tg_slot%d = TG_SLOT_VIEW(%d, %d, ", n, variable,
                  model_of(layered, variable));
    tegu_text_add(
        out, layered->uses[variable].copied ? "tg_args.views[%d].view.other);\n" : "tg_field%d);\n",
        variable);
  }
}

static void open_op(TeguText *out, const TeguStep *step, int index, const int *variables) {
  const TeguTraits *traits = step->bodies[index];
  char uniforms[32];
  snprintf(uniforms, sizeof uniforms, "tg_args.body%d", index);
  tegu_text_add(out, "%s{\nconst tg_range tg_box = tg_args.ranges[%d];\n",
                traits->has_layers ? "" : "if (!point_first_layer) ", index);
  add_slots(out, step, index, variables);
  tegu_add_uniforms(out, traits->body, uniforms);
}

static void add_loop(TeguText *out, const TeguStep *step, int index, const int *variables) {
  const TeguTraits *traits = step->bodies[index];
  open_op(out, step, index, variables);
  if (step->layered->in_pairs)
    tegu_text_add(out, "point_i += !(%s);\n", traits->body->parts[0].colour);
  tegu_text_add(out, "if (TG_IN_BOX(tg_box)) {\n");
  tegu_add_direct(out, traits, index, false);
  tegu_text_add(out, "}\n}\n");
}

static void add_loops(TeguText *out, const TeguStep *step) {
  const TeguLayered *layered = step->layered;
  tegu_text_add(out, "const long long tg_block_number = TG_BLOCK(0);\n");
  tegu_add_accumulators(out, step, "tg_args.");
  tegu_text_add(out, "TG_TILES {\nTG_TILE_POINT(%d);\n", 1 + layered->in_pairs);
  for (int n = 0; n < layered->variable_count; n++)
    if (tegu_can_clear(layered, &layered->uses[n]))
      tegu_text_add(out, "if (TG_IN_BOX(tg_args.range)) TG_CLEAR(%d, %d)\n", n,
                    model_of(layered, n));
  for (int n = 0, use = 0; n < step->body_count; use += step->bodies[n++]->body->slot_count)
    add_loop(out, step, n, layered->variables + use);
  tegu_text_add(out, "}\n");
  tegu_add_results(out, step);
}

static void add_chain(TeguText *out, const TeguStep *step, int chain) {
  const char *barrier = "";
  tegu_text_add(out, "if (TG_BLOCK(0) == %d) {\n", chain);
  for (int n = 0, use = 0; n < step->body_count; use += step->bodies[n++]->body->slot_count) {
    if (step->layered->chains[n] != chain)
      continue;
    tegu_text_add(out, "%s", barrier);
    barrier = "TG_BARRIER;\n";
    open_op(out, step, n, step->layered->variables + use);
    tegu_text_add(out, "TG_FILL(tg_box) {\nTG_FILL_POINT(tg_box);\n");
    tegu_add_direct(out, step->bodies[n], n, false);
    tegu_text_add(out, "}\n}\n");
  }
  tegu_text_add(out, "}\n");
}

// Compilers trust `restrict` only on parameters. It lets them move loads ahead of stores to other
// fields, which must not happen across a barrier.
static void open_function(TeguText *out, const TeguLayered *layered) {
  tegu_text_add(out, "TG_INLINE void tg_run(TG_PARAMETERS");
  for (int n = 0; n < layered->variable_count; n++)
    tegu_text_add(out, ", real *%stg_field%d", layered->of_fills ? "" : "__restrict__ ", n);
  tegu_text_add(out, ") {\nTG_SLICE(%d);\n", layered->has_slices);
}

// Told how many registers it has, the assembler spends them on issuing a layer's loads together.
// 0 leaves it free to take all.
static int resident_blocks(const TeguStep *step) {
  enum { MANY_AHEAD = 12 };
  int blocks = step->layered->of_fills ? 0 : 6;
  for (int n = 0; n < step->body_count; n++) {
    const TeguBody *body = step->bodies[n]->body;
    blocks = tegu_least(blocks, body->unrolls_arrays ? 0 : body->reads_ahead > MANY_AHEAD ? 4 : 6);
  }
  return tegu_real_size == sizeof(float) ? blocks : blocks / 2;
}

char *tegu_render_layered(const TeguStep *step) {
  const TeguLayered *layered = step->layered;
  TeguText out = {0};
  tegu_text_add(&out, "#define TG_RESIDENT_BLOCKS %d\n", resident_blocks(step));
  tegu_begin_source(&out, step, layered->of_fills ? TEGU_FILL_THREADS : TEGU_LOOP_THREADS,
                    layered->wide);
  tegu_text_add(&out, "%s", tegu_layered_text);
  add_arguments(&out, step);
  open_function(&out, layered);
  if (!layered->of_fills)
    add_loops(&out, step);
  for (int chain = 0; chain < layered->chain_count; chain++)
    add_chain(&out, step, chain);
  tegu_text_add(&out, "}\nTG_KERNEL {\nTG_ENTER;\ntg_run(TG_PASSED");
  for (int n = 0; n < layered->variable_count; n++)
    tegu_text_add(&out, ", tg_args.views[%d].view.base", n);
  tegu_text_add(&out, ");\n}\n");
  return out.chars;
}
