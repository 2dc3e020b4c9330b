#include "gpu/op/traits.h"

#include "base/map.h"
#include "base/report.h"
#include "gpu/memory/storage.h"

#include <strings.h>

#include <string.h>

enum {
  // In a list: the instructions that usually run, which one block must do alone, and all of them,
  // which are compiled again for each list.
  HEAVIEST_COMMAND = 300,
  LONGEST_COMMAND = 3000,
  HEAVIEST_HARMLESS = 200, // for each part
  MOST_UNIFORM_BYTES = 512,
  MOST_SLOTS = 48
};

static void widen(TeguUse *use, const int low[3], const int high[3]) {
  use->neighbours = use->reads = true;
  for (int axis = 0; axis < 3; axis++) {
    use->low[axis] = tegu_least(use->low[axis], low[axis]);
    use->high[axis] = tegu_most(use->high[axis], high[axis]);
  }
}

static void study_part(TeguTraits *traits, int part) {
  const TeguBody *body = traits->body;
  bool *taps = tegu_allocate((size_t)body->tap_count + 1, sizeof *taps);
  TeguUse *uses = tegu_allocate((size_t)body->slot_count + 1, sizeof *uses);
  for (int n = 0; n < body->slot_count; n++) {
    const TeguSlot *slot = &body->slots[n];
    TeguUse *use = &uses[n];
    *use = (TeguUse){.cell = slot->cell_in >> part & 1, .dynamic = slot->read_in >> part & 1};
    use->writes = (use->cell && slot->writes_cell) || slot->stores;
    use->covers = (slot->covered_by >> part & 1) && !slot->reads_cell && !use->dynamic;
    use->reads = use->cell && !use->covers;
    if (use->dynamic)
      widen(use, slot->low, slot->high);
  }
  for (int n = 0; n < body->tap_count; n++) {
    taps[n] = body->taps[n].named_in >> part & 1;
    if (taps[n])
      widen(&uses[body->taps[n].slot], body->taps[n].offset, body->taps[n].offset);
  }
  for (int axis = 0; axis < 3; axis++)
    traits->extra[axis] |= body->parts[part].extra[axis];
  traits->uses[part] = uses;
  traits->taps[part] = taps;
}

// Along its own axis, a condition meets only the one ghost that it writes.
static bool reaches_other_points(const TeguBody *body, const TeguSlot *slot) {
  for (int axis = 0; axis < 3; axis++)
    if ((slot->low[axis] || slot->high[axis]) && !(body->side && body->side->axis == axis))
      return true;
  return false;
}

static void find_writes(TeguTraits *traits) {
  const TeguBody *body = traits->body;
  bool *written = tegu_allocate((size_t)body->slot_count + 1, sizeof *written);
  bool *contested = tegu_allocate((size_t)body->slot_count + 1, sizeof *contested);
  for (int n = 0; n < body->slot_count; n++) {
    const TeguSlot *slot = &body->slots[n];
    written[n] = slot->writes_cell || slot->stores;
    contested[n] =
        written[n] && slot->anchor == TEGU_FROM_POINT && reaches_other_points(body, slot);
    traits->contested_count += contested[n];
  }
  traits->written = written;
  traits->contested = contested;
}

static void lay_out_uniforms(TeguTraits *traits) {
  const TeguBody *body = traits->body;
  TeguPacking *packing = tegu_allocate((size_t)body->number_count + 1, sizeof *packing);
  traits->packing = packing;
  int offset = 0;
  for (int n = 0; n < body->uniform_count; n++) {
    TeguNumberType type = body->uniforms[n].type;
    int size = type == TEGU_INT ? 4 : type == TEGU_LONG ? 8 : (int)tegu_real_size;
    offset = (int)tegu_round_up(offset, size);
    for (int left = tegu_numbers_in(body->uniforms[n].count); left > 0; left--, offset += size)
      *packing++ = (TeguPacking){offset, type};
  }
  traits->uniform_bytes = (int)tegu_round_up(offset, 8);
}

static const char *why_untiled(const TeguTraits *traits) {
  const TeguBody *body = traits->body;
  if (traits->wrap_axis >= 0)
    return NULL;
  if (body->shares_memory)
    return "a loop's points share memory";
  for (int n = 0; n < body->slot_count; n++) {
    const TeguSlot *slot = &body->slots[n];
    if (slot->layered)
      return "a loop uses layers";
    if (slot->anchor == TEGU_FROM_ORIGIN)
      return "a loop reads cells by their absolute position";
    if (slot->stores && (!body->side || slot->anchor != TEGU_FROM_POINT))
      return "a loop writes away from its own point";
  }
  for (int n = 0; n < body->reduction_count; n++)
    if (body->reductions[n].count > TEGU_LONGEST_COPIED)
      return "a loop reduces a long array";
  if (body->side && traits->contested_count)
    return "a condition reads its own field along the side";
  if (traits->uniform_bytes > MOST_UNIFORM_BYTES || body->slot_count > MOST_SLOTS)
    return "a loop has too many inputs";
  return NULL;
}

static bool is_listable(const TeguTraits *traits) {
  const TeguBody *body = traits->body;
  for (int n = 0; n < body->slot_count; n++)
    if (traits->contested[n] && body->slots[n].stores && !traits->in_place)
      return false;
  const bool is_light = body->likely_weight <= HEAVIEST_COMMAND && body->weight <= LONGEST_COMMAND;
  return !body->reduction_count && (is_light || traits->in_place) &&
         traits->contested_count <= TEGU_MOST_DEFERRED &&
         traits->uniform_bytes <= MOST_UNIFORM_BYTES && body->slot_count <= MOST_SLOTS;
}

static bool is_harmless(const TeguBody *body) {
  for (int n = 0; n < body->part_count; n++)
    if (!body->parts[n].is_straight)
      return false;
  return !body->side && !body->assertion_count &&
         body->weight <= HEAVIEST_HARMLESS * body->part_count;
}

static TeguTraits *study(const TeguBody *body) {
  static uint32_t studied;
  TeguTraits *traits = tegu_allocate(1, sizeof *traits);
  *traits = (TeguTraits){.body = body, .id = ++studied, .wrap_axis = ffs((int)body->wraps) - 1};
  for (int part = 0; part < body->part_count; part++)
    study_part(traits, part);
  for (int n = 0; n < body->reduction_count; n++)
    traits->result_count += tegu_numbers_in(body->reductions[n].count);
  for (int n = 0; n < body->slot_count; n++)
    traits->has_layers |= body->slots[n].layered;
  traits->in_place = body->reads_other_colour && body->part_count == 1 && body->parts[0].colour;
  find_writes(traits);
  lay_out_uniforms(traits);
  traits->untiled = why_untiled(traits);
  traits->listable = is_listable(traits) && !body->shares_memory;
  traits->harmless = is_harmless(body);
  return traits;
}

const TeguTraits *tegu_traits(const TeguBody *body) {
  static TeguMap known;
  static const TeguTraits *recent[1024];
  const TeguTraits **guess = &recent[(uintptr_t)body * 0x9e3779b97f4a7c15u >> 54];
  if (!*guess || (*guess)->body != body) {
    void **place = tegu_map_place(&known, &body, sizeof body);
    if (!*place)
      *place = study(body);
    *guess = *place;
  }
  return *guess;
}

void tegu_pack_uniforms(char *to, const TeguTraits *traits, const TeguNumber *numbers) {
  for (int n = 0; n < traits->body->number_count; n++) {
    TeguPacking packing = traits->packing[n];
    if (packing.type == TEGU_INT)
      memcpy(to + packing.offset, &(int32_t){(int32_t)numbers[n].integer}, sizeof(int32_t));
    else if (packing.type == TEGU_REAL && tegu_real_size == sizeof(float))
      memcpy(to + packing.offset, &(float){(float)numbers[n].real}, sizeof(float));
    else
      memcpy(to + packing.offset, &numbers[n], sizeof numbers[n]);
  }
}
