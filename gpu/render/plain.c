// One loop, or fills that do not depend on one another, with no tiles.
#include "gpu/render/direct.h"

#include <stdio.h>

TEGU_EMBED(tegu_plain_text, "plain.inc");

static int slot_count(const TeguStep *step) {
  int count = 0;
  for (int n = 0; n < step->body_count; n++)
    count += step->bodies[n]->body->slot_count;
  return count;
}

size_t tegu_plain_input_bytes(const TeguStep *step) {
  size_t bytes = (size_t)slot_count(step) * sizeof(TeguBufferView);
  for (int n = 0; n < step->body_count; n++)
    bytes += sizeof(TeguRange) + (size_t)step->bodies[n]->uniform_bytes;
  return bytes;
}

bool tegu_plain_fits_arguments(const TeguStep *step) {
  return sizeof(TeguReport) + tegu_plain_input_bytes(step) <= TEGU_MAX_ARGUMENT_BYTES;
}

static void add_arguments(TeguText *out, const TeguStep *step) {
  tegu_text_add(out, "typedef struct {\n  tg_range ranges[%d];\n", step->body_count);
  if (slot_count(step))
    tegu_text_add(out, "  tg_view views[%d];\n", slot_count(step));
  tegu_add_uniform_members(out, step);
  bool by_value = tegu_plain_fits_arguments(step);
  tegu_text_add(out, "} tg_inputs;\ntypedef struct { tg_report report; %s; } tg_arguments;\n",
                by_value ? "tg_inputs inputs[1]" : "const tg_inputs *inputs");
}

static void add_op(TeguText *out, const TeguTraits *traits, int index, int first_view) {
  char uniforms[48];
  snprintf(uniforms, sizeof uniforms, "tg_args.inputs->body%d", index);
  tegu_text_add(out, "if (TG_BLOCK(1) == %d) {\n", index);
  tegu_text_add(out, "const tg_range tg_box = tg_args.inputs->ranges[%d];\n", index);
  for (int n = 0; n < traits->body->slot_count; n++)
    tegu_text_add(out, "const tg_view tg_slot%d = tg_args.inputs->views[%d];\n", n, first_view + n);
  tegu_add_uniforms(out, traits->body, uniforms);
  bool vectors = !tegu_is_fill(traits) && !traits->result_count && !traits->body->shares_memory;
  tegu_text_add(out, "TG_RANGE(%s, tg_box) {\nTG_RANGE_POINT(tg_box);\n",
                vectors ? "TG_VECTOR" : "TG_ALONG");
  tegu_add_direct(out, traits, index, false);
  tegu_text_add(out, "}\n}\n");
}

char *tegu_render_plain(const TeguStep *step) {
  TeguText out = {0};
  tegu_begin_source(&out, step, TEGU_PLAIN_THREADS, true);
  tegu_text_add(&out, "%s", tegu_plain_text);
  add_arguments(&out, step);
  tegu_text_add(&out, "TG_KERNEL {\nTG_ENTER;\nconst long long tg_block_number = TG_BLOCK(0);\n"
                      "const int tg_blocks = tg_args.inputs->ranges[0].blocks;\n");
  tegu_add_accumulators(&out, step, "tg_args.inputs->");
  for (int n = 0, view = 0; n < step->body_count; view += step->bodies[n++]->body->slot_count)
    add_op(&out, step->bodies[n], n, view);
  tegu_add_results(&out, step);
  tegu_text_add(&out, "}\n");
  return out.chars;
}
