// Sites and their variants: one for each structure that a loop has run with.
#include "gpu/specialise/recipe.h"

#include <fenv.h>
#include <stdlib.h>

typedef struct TeguVariant {
  TeguBinding binding; // first, so that a binding leads back here
  Recipe *recipe;
  struct TeguVariant *next;
} Variant;

typedef struct Condition {
  TeguSite site; // first, so that a site leads back here
  void (*function)(void);
  TeguRow row;
  struct Condition *next;
} Condition;

static TeguGridFacts grid_facts;
static Condition *conditions;

void tegu_specialise_start(const TeguGridFacts *facts) {
  grid_facts = *facts;
}

static void describe_loop(TeguBinding *binding, const IrNode *node) {
  binding->file = node->file;
  binding->line = node->line;
  const IrNode *parts = node->kind == IR_LOOP && node->extra ? node->child[LOOP_PARTS] : NULL;
  for (int part = 0; part < 3; part++) // the one bit of a face's `extra` is its direction
    binding->part_axes[part] =
        parts && part < parts->count ? (int)parts->child[part]->value / 2 : -1;
}

static void fill(Variant *variant, Draft *draft) {
  tegu_draft_analyse(draft);
  TeguBinding *binding = &variant->binding;
  *binding = draft->binding;
  for (int n = 0; n < binding->access_count; n++)
    draft->accesses[n].strays = draft->slots[n].strays;
  binding->accesses = draft->accesses;
  describe_loop(binding, draft->node);
  if (binding->reason) {
    TeguText reason = {0};
    tegu_text_add(&reason, "%s", binding->reason);
    binding->reason = reason.chars;
  } else if (draft->pe->wants_body) {
    binding->body = tegu_draft_body(draft);
  }
  variant->recipe = tegu_recipe_new(draft, binding);
  void *arrays[] = {draft->buffers,  draft->slots,   draft->taps,
                    draft->uniforms, draft->helpers, draft->assertions};
  for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
    free(arrays[i]);
}

static const TeguBinding *specialise(TeguSite *site, IrNode *node, const TeguNumber *inputs,
                                     unsigned flags, const TeguRow *row) {
  static unsigned serial;
  Job job = {.facts = &grid_facts, .flags = flags, .serial = ++serial, .row = row};
  memcpy(job.inputs, inputs, sizeof job.inputs);
  fenv_t traps;
  feholdexcept(&traps); // both sides of a branch are evaluated
  Variant *variant = tegu_allocate(1, sizeof *variant);
  fill(variant, &(Draft){.pe = tegu_pe_specialise(&job, node), .node = node});
  fesetenv(&traps);
  tegu_pe_release(&job);
  variant->next = site->variants;
  site->variants = variant;
  if (!tegu_recipe_run(variant->recipe, inputs))
    tegu_fatal_at(node->file, node->line, "what this loop reads changed while it was prepared");
  return &variant->binding;
}

// The variant that fits moves to the front.
static inline const TeguBinding *find(TeguSite *site, const TeguNumber *inputs) {
  for (Variant **link = &site->variants; *link; link = &(*link)->next) {
    Variant *variant = *link;
    if (!tegu_recipe_run(variant->recipe, inputs))
      continue;
    if (variant != site->variants) {
      *link = variant->next;
      variant->next = site->variants;
      site->variants = variant;
    }
    return &variant->binding;
  }
  return NULL;
}

const TeguBinding *tegu_bind(TeguSite *site, void *const *captures, const void *point,
                             unsigned flags) {
  const TeguNumber inputs[INPUT_COUNT] = {[INPUT_CAPTURES] = {(int64_t)(uintptr_t)captures},
                                          [INPUT_POINT] = {(int64_t)(uintptr_t)point}};
  const TeguBinding *binding = find(site, inputs);
  return binding ? binding
                 : specialise(site, tegu_ir_text(site->unit, site->text), inputs, flags, NULL);
}

bool tegu_binding_reads(const TeguBinding *binding, const void *start, size_t bytes) {
  return tegu_recipe_reads(((const Variant *)binding)->recipe, (uintptr_t)start, bytes);
}

bool tegu_binding_holds(const TeguBinding *binding) {
  return tegu_recipe_holds(((const Variant *)binding)->recipe);
}

TeguSite *tegu_condition_site(void (*condition)(void), TeguRow row) {
  for (Condition *known = conditions; known; known = known->next)
    if (known->function == condition && known->row.axis == row.axis &&
        known->row.high == row.high && known->row.point == row.point &&
        known->row.neighbor == row.neighbor && known->row.store == row.store)
      return &known->site;
  Condition *added = tegu_allocate(1, sizeof *added);
  *added = (Condition){.function = condition, .row = row, .next = conditions};
  conditions = added;
  return &added->site;
}

const TeguBinding *tegu_bind_condition(TeguSite *site, int field, const void *point) {
  static const TeguBinding unseen = {.file = "?",
                                     .part_axes = {-1, -1, -1},
                                     .reason =
                                         "its condition is a function that qcc did not compile",
                                     .reason_file = "?",
                                     .may_touch_any = true};
  const TeguNumber inputs[INPUT_COUNT] = {
      [INPUT_POINT] = {(int64_t)(uintptr_t)point}, [INPUT_FIELD] = {field}};
  const TeguBinding *binding = find(site, inputs);
  if (binding)
    return binding;
  const Condition *condition = (const Condition *)site;
  IrNode *function = tegu_ir_function_at((uintptr_t)condition->function);
  if (!function || !function->child[1] || !function->child[0]->count)
    return &unseen;
  return specialise(site, function, inputs, 0, &condition->row);
}
