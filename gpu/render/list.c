// The commands that a list can hold, as one switch.
#include "gpu/plan/list.h"
#include "gpu/render/direct.h"

#include <stdio.h>

TEGU_EMBED(tegu_list_text, "list.inc");

static void add_command(TeguText *out, const TeguTraits *traits, int index) {
  char uniforms[80];
  snprintf(uniforms, sizeof uniforms, "(*(const tg_uniforms%d *)(tg_script + (tg_code >> 16)))",
           index);
  tegu_text_add(out, "case %d: {\n", index);
  for (int n = 0; n < traits->body->slot_count; n++)
    tegu_text_add(out, "const tg_view tg_slot%d = ((const tg_view *)tg_script)[tg_slots[%d]];\n", n,
                  n);
  tegu_add_uniforms(out, traits->body, uniforms);
  // A thread has at most one point of a command that defers its writes.
  tegu_text_add(out, traits->contested_count
                         ? "if (tg_point < tg_points) {\n"
                         : "TG_AS_IS for (; tg_point < tg_points; tg_point += tg_step) {\n");
  tegu_text_add(out, "TG_COMMAND_POINT;\n");
  tegu_add_direct(out, traits, index, true);
  tegu_text_add(out, "}\n} break;\n");
}

char *tegu_render_list(const TeguStep *step) {
  TeguText out = {0};
  int deferred = 1;
  for (int n = 0; n < step->body_count; n++)
    deferred = tegu_most(deferred, step->bodies[n]->contested_count);
  tegu_begin_source(&out, step, tegu_list_threads(), false);
  tegu_text_add(&out, "#define TG_DEFERRED %d\n%s", deferred, tegu_list_text);
  tegu_text_add(
      &out, "TG_COMMAND {\n"
            "const tg_record *const tg_it = (const tg_record *)(tg_script + (tg_code & 0xffff));\n"
            "const int *const tg_slots = (const int *)(tg_it + 1);\n"
            "const tg_range tg_box = tg_it->range;\n"
            "const int tg_points = tg_it->points;\n"
            "switch (tg_it->body) {\n");
  for (int n = 0; n < step->body_count; n++)
    add_command(&out, step->bodies[n], n);
  tegu_text_add(&out, "}\n}\n");
  return out.chars;
}
