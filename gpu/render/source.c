#include "gpu/render/source.h"

#include <stdlib.h>
#include <string.h>

TEGU_EMBED(tegu_common_text, "common.inc");
TEGU_EMBED(tegu_reduce_text, "reduce.inc");

enum { RESULTS_AT_ONCE = 32 };

static const char *const type_names[] = {
    [TEGU_INT] = "int", [TEGU_LONG] = "long long", [TEGU_REAL] = "real"};

static bool has_helper(const TeguBody *body, const char *name) {
  for (int n = 0; n < body->helper_count; n++)
    if (!strcmp(body->helpers[n].name, name))
      return true;
  return false;
}

static void add_helpers(TeguText *out, const TeguStep *step, int index) {
  const TeguBody *body = step->bodies[index]->body;
  for (int n = 0; n < body->helper_count; n++) {
    int earlier = 0;
    while (earlier < index && !has_helper(step->bodies[earlier]->body, body->helpers[n].name))
      earlier++;
    if (earlier == index)
      tegu_text_add(out, "%s\n", body->helpers[n].text);
  }
}

static void add_uniform_type(TeguText *out, const TeguBody *body, int index) {
  if (!body->uniform_count)
    return;
  tegu_text_add(out, "typedef union { long long aligned; struct {");
  for (int n = 0; n < body->uniform_count; n++)
    tegu_text_add(out, " %s u%d[%d];", type_names[body->uniforms[n].type], n,
                  tegu_numbers_in(body->uniforms[n].count));
  tegu_text_add(out, " } of; } tg_uniforms%d;\n", index);
}

void tegu_begin_source(TeguText *out, const TeguStep *step, int threads, bool wide) {
  tegu_text_add(out, "#define TG_DIMENSION %d\n#define TG_THREADS %d\n", step->dimension, threads);
  tegu_text_add(out, "typedef %s real;\ntypedef %s tg_index;\n%s%s",
                tegu_real_size == sizeof(float) ? "float" : "double", wide ? "long long" : "int",
                tegu_common_text, step->result_count ? tegu_reduce_text : "");
  for (int n = 0; n < step->body_count; n++)
    add_uniform_type(out, step->bodies[n]->body, n);
  for (int n = 0; n < step->body_count; n++)
    add_helpers(out, step, n);
  tegu_text_add(out, "#line 1 \"tegu kernel\"\n");
}

void tegu_add_uniform_members(TeguText *out, const TeguStep *step) {
  for (int n = 0; n < step->body_count; n++)
    if (step->bodies[n]->uniform_bytes)
      tegu_text_add(out, "  tg_uniforms%d body%d;\n", n, n);
}

void tegu_add_uniforms(TeguText *out, const TeguBody *body, const char *place) {
  for (int n = 0; n < body->uniform_count; n++) {
    const char *type = type_names[body->uniforms[n].type];
    if (body->uniforms[n].count)
      tegu_text_add(out, "%s *const u%d = (%s *)%s.of.u%d;\n", type, n, type, place, n);
    else
      tegu_text_add(out, "const %s u%d = %s.of.u%d[0];\n", type, n, place, n);
  }
}

bool tegu_adds_up(const TeguReduction *reduction) {
  return reduction->op == TEGU_SUM && reduction->count <= TEGU_LONGEST_COPIED;
}

bool tegu_is_paired(const TeguReduction *reduction) {
  return tegu_adds_up(reduction) && reduction->type == TEGU_REAL;
}

bool tegu_has_rests(const TeguStep *step) {
  for (int index = 0; index < step->body_count; index++)
    for (int n = 0; n < step->bodies[index]->body->reduction_count; n++)
      if (tegu_is_paired(&step->bodies[index]->body->reductions[n]))
        return true;
  return false;
}

int tegu_kind_of(const TeguReduction *reduction) {
  return (int)reduction->op + (reduction->type == TEGU_REAL ? 0 : 4) +
         (reduction->is_unsigned ? 8 : 0) + (tegu_is_paired(reduction) ? 16 : 0);
}

static const char *member_of(const TeguReduction *reduction) {
  return reduction->type == TEGU_REAL ? "number" : "integer";
}

static void add_accumulator(TeguText *out, const TeguReduction *reduction, const char *inputs,
                            int index, int n) {
  const char *type = type_names[reduction->type];
  if (tegu_adds_up(reduction))
    type = reduction->type == TEGU_REAL ? "double" : "long long";
  tegu_text_add(out, "TG_TOTAL(%s, tg_total%d_%d, %d, ", type, index, n,
                tegu_numbers_in(reduction->count) * (1 + tegu_is_paired(reduction)));
  if (reduction->start < 0)
    tegu_text_add(out, "0);\n");
  else
    tegu_text_add(out, "%sbody%d.of.u%d[tg_n]);\n", inputs, index, reduction->start);
}

void tegu_add_accumulators(TeguText *out, const TeguStep *step, const char *inputs) {
  for (int index = 0; index < step->body_count; index++) {
    const TeguBody *body = step->bodies[index]->body;
    for (int n = 0; n < body->reduction_count; n++)
      add_accumulator(out, &body->reductions[n], inputs, index, n);
  }
}

void tegu_add_results(TeguText *out, const TeguStep *step) {
  if (!step->result_count)
    return;
  TeguText results = {0};
  tegu_text_add(out, "#define TG_HAS_RESTS %d\n", tegu_has_rests(step));
  tegu_text_add(out, "#define TG_RESULTS %d\n#define TG_BATCH %d\n#define TG_KIND_OF(result) (",
                step->result_count, tegu_least(step->result_count, RESULTS_AT_ONCE));
  for (int index = 0, first = 0; index < step->body_count; index++) {
    const TeguBody *body = step->bodies[index]->body;
    for (int n = 0; n < body->reduction_count; n++) {
      const TeguReduction *reduction = &body->reductions[n];
      int kind = tegu_kind_of(reduction), count = tegu_numbers_in(reduction->count);
      tegu_text_add(&results, "TG_RESULT(%d, %s, tg_total%d_%d, %d, %d)\n", kind,
                    member_of(reduction), index, n, first, count);
      first += count;
      if (first < step->result_count)
        tegu_text_add(out, "result < %d ? %d : ", first, kind);
      else
        tegu_text_add(out, "%d)\n", kind);
    }
  }
  tegu_text_add(out, "TG_BEGIN_RESULTS\n%s", results.chars);
  free(results.chars);
}

size_t tegu_result_scratch_bytes(const TeguStep *step, int threads) {
  return (size_t)(tegu_least(step->result_count, RESULTS_AT_ONCE) * threads / 32) * 2 *
         sizeof(TeguNumber);
}

static void open_total(TeguText *out, const TeguReduction *reduction, int index, int n) {
  const char *type = type_names[reduction->type];
  if (reduction->count > TEGU_LONGEST_COPIED) {
    tegu_text_add(out, "%s *const total%d = (%s *)tg_total%d_%d;\n", type, n, type, index, n);
    return;
  }
  tegu_text_add(out, "%s total%d", type, n);
  if (reduction->count)
    tegu_text_add(out, "[%d]", reduction->count);
  tegu_text_add(out, " = {");
  for (int at = 0; at < tegu_numbers_in(reduction->count); at++)
    if (tegu_adds_up(reduction))
      tegu_text_add(out, "0,");
    else
      tegu_text_add(out, "tg_total%d_%d[%d][TG_LANE],", index, n, at);
  tegu_text_add(out, "};\n");
}

static void close_total(TeguText *out, const TeguReduction *reduction, int index, int n) {
  const int count = tegu_numbers_in(reduction->count);
  const bool is_paired = tegu_is_paired(reduction);
  for (int at = 0; count <= TEGU_LONGEST_COPIED && at < count; at++) {
    if (is_paired)
      tegu_text_add(out, "tg_add_up(&tg_total%d_%d[%d][TG_LANE], &tg_total%d_%d[%d][TG_LANE], ",
                    index, n, at, index, n, count + at);
    else
      tegu_text_add(out, "tg_total%d_%d[%d][TG_LANE] %s ", index, n, at,
                    tegu_adds_up(reduction) ? "+=" : "=");
    tegu_text_add(out, "total%d", n);
    if (reduction->count)
      tegu_text_add(out, "[%d]", at);
    tegu_text_add(out, "%s;\n", is_paired ? ")" : "");
  }
}

static void add_guarded(TeguText *out, const TeguBody *body, const char *text) {
  int first = body->uniform_count - 2 * body->guarded_axes;
  for (int axis = 0; axis < body->guarded_axes; axis++)
    tegu_text_add(out, "%s(point_%c >= u%d) & (point_%c < u%d)", axis ? " & " : "if (", 'i' + axis,
                  first + 2 * axis, 'i' + axis, first + 2 * axis + 1);
  tegu_text_add(out, ") {\n%s\n}\n", text);
}

// In pairs, a harmless part goes without its guard: it has no reduction, and cannot fault.
static void add_text(TeguText *out, const TeguTraits *traits, int part, bool in_pairs) {
  const TeguBody *body = traits->body;
  const char *text = in_pairs ? body->parts[part].coloured : body->parts[part].text;
  tegu_text_add(out, "do {\n");
  if (body->guarded_axes && !(in_pairs && traits->harmless))
    add_guarded(out, body, text);
  else
    tegu_text_add(out, "%s", text);
  tegu_text_add(out, "\n} while (0);\n#line 1 \"tegu kernel\"\n");
}

void tegu_add_part(TeguText *out, const TeguTraits *traits, int index, int part, bool in_pairs,
                   const char *counts, const char *report) {
  const TeguBody *body = traits->body;
  for (int n = 0; n < body->reduction_count; n++)
    open_total(out, &body->reductions[n], index, n);
  if (body->assertion_count)
    tegu_text_add(out, "int failed = 0;\n");
  add_text(out, traits, part, in_pairs);
  if (body->assertion_count)
    tegu_text_add(out, "if (failed) tg_fail(%s, %d, failed);\n", report, index);
  if (!body->reduction_count)
    return;
  tegu_text_add(out, "if (%s) {\n", counts);
  for (int n = 0; n < body->reduction_count; n++)
    close_total(out, &body->reductions[n], index, n);
  tegu_text_add(out, "}\n");
}

void tegu_end_names(TeguText *out, const TeguBody *body) {
  for (int n = 0; n < body->slot_count; n++) {
    tegu_text_add(out, "#undef cell%d\n", n);
    if (body->slots[n].reads_dynamic)
      tegu_text_add(out, "#undef read%d\n", n);
    if (body->slots[n].stores)
      tegu_text_add(out, "#undef store%d\n", n);
  }
  for (int n = 0; n < body->tap_count; n++)
    tegu_text_add(out, "#undef tap%d\n", n);
}

void tegu_add_indices(TeguText *out, TeguAnchor anchor, const char *const offsets[3]) {
  static const char *const scalings[] = {[TEGU_FROM_POINT] = "",
                                         [TEGU_FROM_PARENT] = " >> 1",
                                         [TEGU_FROM_CHILD] = " * 2",
                                         [TEGU_FROM_ORIGIN] = " * 0"};
  for (int axis = 0; axis < 3; axis++)
    tegu_text_add(out, "%sTG_MOVED(point_%c%s, %s)", axis ? ", " : "", "ijk"[axis],
                  scalings[anchor], offsets[axis]);
}
