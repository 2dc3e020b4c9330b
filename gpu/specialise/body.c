// Bodies, each kept once.
#include "gpu/specialise/shared.h"

#include <stdlib.h>

typedef struct Entry {
  TeguBody body;
  TeguSide side;
  char *key;
  struct Entry *next;
} Entry;

static Entry *entries;

static void *copy_of(const void *items, int count, size_t size) {
  return count ? memcpy(tegu_allocate((size_t)count, size), items, (size_t)count * size) : NULL;
}

static void describe_uniforms(Draft *draft) {
  TeguBody *body = &draft->body;
  TeguUniform *uniforms = tegu_allocate((size_t)body->uniform_count + 1, sizeof *uniforms);
  for (int i = 0; i < body->uniform_count; i++) {
    const Uniform *uniform = &draft->uniforms[i];
    if (uniform->array)
      uniforms[i] =
          (TeguUniform){number_type(promoted(uniform->array->element)), uniform->array->count};
    else
      uniforms[i].type = uniform->number ? number_type(uniform->number->type) : TEGU_INT;
    if (uniforms[i].type == TEGU_REAL && is_widened(draft->pe))
      uniforms[i].type = TEGU_LONG; // its bits
    body->number_count += uniform->array ? uniform->array->count : 1;
  }
  body->uniforms = uniforms;
}

static void describe_reductions(Draft *draft) {
  TeguBody *body = &draft->body;
  body->reduction_count = draft->pe->total_count;
  TeguReduction *reductions = tegu_allocate((size_t)body->reduction_count + 1, sizeof *reductions);
  for (int i = 0; i < body->reduction_count; i++) {
    const Object *total = draft->pe->totals[i];
    reductions[i] = (TeguReduction){
        total->reducer, number_type(total->element), total->count, total->element == IR_U64,
        total->start ? tegu_draft_uniform(draft, NULL, total->start) : -1};
  }
  body->reductions = reductions;
}

static void add_ints(TeguText *key, const void *ints, size_t bytes) {
  for (size_t i = 0; i < bytes / sizeof(int); i++)
    tegu_text_add(key, "%d ", ((const int *)ints)[i]);
  tegu_text_add(key, ";");
}

static char *key_of(const TeguBody *body, const TeguSide *side) {
  TeguText key = {0};
  tegu_text_add(&key, "%d %s %d %d %d %d;", body->line, body->file, side->axis, side->high,
                side->slot, side->shift);
  for (const TeguSlot *slot = body->slots; slot < body->slots + body->slot_count; slot++) {
    tegu_text_add(&key, "%d %d %d ", slot->anchor, slot->layered, slot->strays);
    add_ints(&key, slot->low, sizeof slot->low);
    add_ints(&key, slot->high, sizeof slot->high);
  }
  add_ints(&key, body->taps, (size_t)body->tap_count * sizeof *body->taps);
  add_ints(&key, body->uniforms, (size_t)body->uniform_count * sizeof *body->uniforms);
  add_ints(&key, body->reductions, (size_t)body->reduction_count * sizeof *body->reductions);
  for (int i = 0; i < body->assertion_count; i++)
    tegu_text_add(&key, "%s;", body->assertions[i].condition);
  for (const TeguPart *part = body->parts; part < body->parts + body->part_count; part++) {
    add_ints(&key, part->extra, sizeof part->extra);
    tegu_text_add(&key, "%d %s", part->colour != NULL, part->text);
  }
  return key.chars;
}

static void discard(const TeguBody *body) {
  for (int part = 0; part < body->part_count; part++) {
    free((void *)body->parts[part].text);
    free((void *)body->parts[part].colour);
    free((void *)body->parts[part].coloured);
  }
  for (int i = 0; i < body->helper_count; i++) {
    free((void *)body->helpers[i].name);
    free((void *)body->helpers[i].text);
  }
  tegu_code_free(body->code);
  free((void *)body->uniforms);
  free((void *)body->reductions);
}

static void write_parts(Draft *draft) {
  const Pe *pe = draft->pe;
  TeguBody *body = &draft->body;
  if (body->by_parity)
    APPEND(draft->uniforms, body->uniform_count) = (Uniform){0};
  body->part_count = pe->part_count;
  if (!pe->as_host && !body->shares_memory)
    body->code = tegu_draft_encode(draft);
  for (int part = 0; part < pe->part_count; part++) {
    body->parts[part] = tegu_draft_print(draft, part);
    if (pe->as_host)
      tegu_draft_enclose(draft, part);
    for (int axis = 0; axis < 3 && !pe->job->row; axis++)
      body->parts[part].extra[axis] =
          (int)(draft->node->child[LOOP_PARTS]->child[part]->value >> axis) & 1;
  }
}

const TeguBody *tegu_draft_body(Draft *draft) {
  const TeguRow *row = draft->pe->job->row;
  TeguBody *body = &draft->body;
  if (!draft->pe->as_host)
    tegu_draft_contract(draft->pe);
  tegu_draft_share_memory(draft);
  write_parts(draft);
  describe_reductions(draft);
  describe_uniforms(draft);
  body->file = draft->node->file;
  body->line = draft->node->line;
  body->slots = draft->slots;
  body->taps = draft->taps;
  body->helpers = draft->helpers;
  body->assertions = draft->assertions;
  TeguSide side = {.axis = -1};
  if (row)
    side = (TeguSide){row->axis, row->high, draft->pe->side_write->object->access, row->store};
  char *key = key_of(body, &side);
  for (const Entry *entry = entries; entry; entry = entry->next) {
    if (!strcmp(entry->key, key)) {
      free(key);
      discard(body);
      return &entry->body;
    }
  }
  Entry *entry = tegu_allocate(1, sizeof *entry);
  *entry = (Entry){*body, side, key, entries};
  entries = entry;
  entry->body.side = row ? &entry->side : NULL;
  entry->body.slots = copy_of(body->slots, body->slot_count, sizeof *body->slots);
  entry->body.taps = copy_of(body->taps, body->tap_count, sizeof *body->taps);
  entry->body.helpers = copy_of(body->helpers, body->helper_count, sizeof *body->helpers);
  entry->body.assertions =
      copy_of(body->assertions, body->assertion_count, sizeof *body->assertions);
  return &entry->body;
}
