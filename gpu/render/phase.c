#include "gpu/render/phase.h"

#include <stdio.h>
#include <stdlib.h>

static void add_bound(TeguTileWriter *writer, const TeguItem *item, int part, int axis, bool high,
                      const TeguNeed *need) {
  TeguText *out = &writer->out;
  const TeguSide *side = item->traits->body->side;
  bool wraps = writer->tile->wrapping >> axis & 1;
  if (axis >= writer->tile->dimension || (wraps && !need)) {
    tegu_text_add(out, "%d", high ? tegu_span(&writer->tile->shape, axis) : 0);
    return;
  }
  if (need) {
    int shift = side && side->axis == axis ? side->shift : 0;
    tegu_text_add(out, "%s(tg_a%d.own_%s + %d%s",
                  wraps  ? ""
                  : high ? "tg_least"
                         : "tg_most",
                  axis, high ? "high" : "low", (high ? need->high[axis] : -need->low[axis]) - shift,
                  wraps ? "" : ", ");
  }
  TeguBound bound = tegu_part_bound(item, part, axis, high);
  if (!wraps)
    tegu_text_add(out, "tg_a%d.%s + %d", axis, bound.from_high ? "high" : "low", bound.offset);
  if (need)
    tegu_text_add(out, ")");
}

void tegu_add_range(TeguTileWriter *writer, const TeguItem *item, int part, const TeguNeed *need) {
  for (int n = 0; n < 6; n++) {
    tegu_text_add(&writer->out, n ? ", " : "");
    add_bound(writer, item, part, n / 2, n % 2, need);
  }
}

// An offset as numbers, or as the parameters of readN.
typedef struct {
  const int *numbers; // or NULL
  char texts[3][12];
} Offset;

static Offset constant_offset(const int numbers[3]) {
  Offset offset = {.numbers = numbers};
  for (int axis = 0; axis < 3; axis++)
    snprintf(offset.texts[axis], sizeof offset.texts[axis], "%d", numbers[axis]);
  return offset;
}

static void add_from_plane(TeguTileWriter *writer, int variable, const Offset *offset) {
  int plane = tegu_plane_of(writer, variable);
  if (plane >= 0)
    tegu_text_add(&writer->out, "TG_NEAR(TG_PLANE(%d)", plane);
  else
    tegu_text_add(&writer->out, "TG_NEAR((real *)tg_v%d", variable); // a host's shape
  tegu_text_add(&writer->out, ", %s, %s, %s)", offset->texts[0], offset->texts[1],
                offset->texts[2]);
}

static void add_from_resident(TeguTileWriter *writer, int item, int slot, const Offset *offset) {
  const TeguTile *tile = writer->tile;
  const TeguItem *at = &tile->items[item];
  int variable = at->variables[slot];
  const int *by = offset->numbers;
  if (!by || by[1] || by[2] || tile->shape.for_host || at->traits->body->side) {
    add_from_plane(writer, variable, offset);
    return;
  }
  const char *registers = at->traits->contested[slot] ? "old" : "v";
  bool beyond_strip = tile->shape.threads[0] > 1;
  if (beyond_strip)
    tegu_text_add(&writer->out, "TG_IN_STRIP(%d) ? ", by[0]);
  tegu_text_add(&writer->out, "TG_ROW(tg_%s%d, %d)", registers, variable, by[0]);
  if (beyond_strip) {
    tegu_text_add(&writer->out, " : ");
    add_from_plane(writer, variable, offset);
  }
}

// The value that a slot had at an offset before the item.
static void add_read(TeguTileWriter *writer, int item, int slot, const Offset *offset) {
  const TeguItem *at = &writer->tile->items[item];
  TeguAnchor anchor = at->traits->body->slots[slot].anchor;
  int variable = at->variables[slot];
  const char *const texts[] = {offset->texts[0], offset->texts[1], offset->texts[2]};
  if (anchor != TEGU_FROM_POINT) {
    tegu_text_add(&writer->out, "TG_FOREIGN(%d, ", variable);
    tegu_add_indices(&writer->out, anchor, texts);
    tegu_text_add(&writer->out, ")");
  } else if (tegu_sees_resident(writer->tile, item, slot)) {
    add_from_resident(writer, item, slot, offset);
  } else if (!offset->numbers || !tegu_loads_ahead(at) ||
             !tegu_add_from_column(writer, item, variable, offset->numbers)) {
    tegu_text_add(&writer->out, "TG_MEMORY(%d, %s, %s, %s)", variable, texts[0], texts[1],
                  texts[2]);
  }
}

static bool has_own_cell(const TeguTile *tile, int item, int slot, int part) {
  const TeguItem *at = &tile->items[item];
  const TeguUse *use = &at->traits->uses[part][slot];
  return !at->traits->body->side && (use->cell || use->dynamic) &&
         tile->variables[at->variables[slot]].first_write <= item;
}

static void define_slot(TeguTileWriter *writer, int item, int slot, int part) {
  static const int here[3];
  TeguText *out = &writer->out;
  const TeguItem *at = &writer->tile->items[item];
  const TeguUse *use = &at->traits->uses[part][slot];
  bool own_cell = has_own_cell(writer->tile, item, slot, part);
  if (own_cell) {
    tegu_text_add(out, "real cell%d = TG_AT(tg_v%d, tg_r);\n", slot, at->variables[slot]);
  } else if (use->cell) {
    Offset offset = constant_offset(here);
    tegu_text_add(out, "#define cell%d (", slot);
    add_read(writer, item, slot, &offset);
    tegu_text_add(out, ")\n");
  }
  Offset parameters = {.texts = {"i", "j", "k"}};
  if (use->dynamic) {
    tegu_text_add(out, "#define read%d(i, j, k, l) (", slot);
    if (own_cell && at->traits->written[slot])
      tegu_text_add(out, "!((i) | (j) | (k)) ? cell%d : ", slot);
    add_read(writer, item, slot, &parameters);
    tegu_text_add(out, ")\n");
  }
  if (at->traits->body->slots[slot].stores) {
    tegu_text_add(out, "#define store%d(i, j, k, l) ", slot);
    add_from_plane(writer, at->variables[slot], &parameters);
    tegu_text_add(out, "\n");
  }
}

static bool reaches_rim(const TeguNeed *need) {
  for (int axis = 0; axis < 3; axis++)
    if (need->low[axis] || need->high[axis])
      return true;
  return false;
}

static void add_at_point(TeguTileWriter *writer, int item, int part) {
  TeguText *out = &writer->out;
  const TeguTile *tile = writer->tile;
  const TeguItem *at = &tile->items[item];
  const TeguBody *body = at->traits->body;
  for (int slot = 0; slot < body->slot_count; slot++)
    define_slot(writer, item, slot, part);
  for (int tap = 0; tap < body->tap_count; tap++) {
    if (!at->traits->taps[part][tap])
      continue;
    Offset offset = constant_offset(body->taps[tap].offset);
    tegu_text_add(out, "#define tap%d (", tap);
    add_read(writer, item, body->taps[tap].slot, &offset);
    tegu_text_add(out, ")\n");
  }
  bool repeated = tile->wrapping || reaches_rim(&at->needs[part]);
  tegu_add_part(out, body, item, part, repeated ? "TG_OWNED" : "1", "tg_args.report");
  for (int slot = 0; slot < body->slot_count; slot++)
    if (at->traits->uses[part][slot].writes && has_own_cell(tile, item, slot, part))
      tegu_text_add(out, "TG_AT(tg_v%d, tg_r) = cell%d;\n", at->variables[slot], slot);
  tegu_end_names(out, body);
}

static void open_item(TeguTileWriter *writer, int item) {
  char uniforms[32];
  snprintf(uniforms, sizeof uniforms, "tg_args.body%d", item);
  tegu_text_add(&writer->out, "{\n");
  tegu_add_uniforms(&writer->out, writer->tile->items[item].traits->body, uniforms);
}

void tegu_add_loop(TeguTileWriter *writer, int item) {
  TeguText *out = &writer->out;
  const TeguTile *tile = writer->tile;
  const TeguItem *at = &tile->items[item];
  open_item(writer, item);
  for (int slot = 0; !tile->shape.for_host && slot < at->traits->body->slot_count; slot++) {
    int variable = at->variables[slot];
    if (at->traits->contested[slot] && tegu_sees_resident(tile, item, slot))
      tegu_text_add(out,
                    "TG_REGISTERS(tg_old%d, TG_ROWS);\n"
                    "TG_EVERY_POINT { TG_POINT; TG_AT(tg_old%d, tg_r) = TG_AT(tg_v%d, tg_r); }\n",
                    variable, variable, variable);
  }
  for (int part = 0; part < at->traits->body->part_count; part++) {
    if (!at->needs[part].live)
      continue;
    tegu_text_add(out, "{\nTG_POINTS(");
    tegu_add_range(writer, at, part, &at->needs[part]);
    tegu_text_add(out, ") {\nTG_POINT;\n");
    add_at_point(writer, item, part);
    tegu_text_add(out, "}\n}\n");
  }
  tegu_text_add(out, "}\n");
}

static bool is_condition(const TeguItem *item) {
  return item->live && item->traits->body->side;
}

// Opposite sides never meet, since a tiled level is wider than both their stencils.
static bool fills_conflict(const TeguItem *a, const TeguItem *b) {
  const TeguBody *first = a->traits->body, *second = b->traits->body;
  if (first->side->axis == second->side->axis && first->side->high != second->side->high)
    return false;
  for (int m = 0; m < first->slot_count; m++)
    for (int n = 0; n < second->slot_count; n++)
      if (a->variables[m] == b->variables[n] && (a->traits->written[m] || b->traits->written[n]))
        return true;
  return false;
}

// Puts each condition in the earliest round after those it depends on. Returns how many there are.
static int schedule_fills(const TeguItem *fills, int count, int *rounds) {
  int round_count = 0;
  for (int n = 0; n < count; n++) {
    rounds[n] = is_condition(&fills[n]) ? 0 : -1;
    for (int earlier = 0; rounds[n] >= 0 && earlier < n; earlier++)
      if (rounds[earlier] >= rounds[n] && fills_conflict(&fills[earlier], &fills[n]))
        rounds[n] = rounds[earlier] + 1;
    round_count = tegu_most(round_count, rounds[n] + 1);
  }
  return round_count;
}

static void add_fill(TeguTileWriter *writer, int item, int turn) {
  const TeguItem *at = &writer->tile->items[item];
  open_item(writer, item);
  tegu_text_add(&writer->out, "TG_LINE(%d, %d, ", at->traits->body->side->axis, turn);
  tegu_add_range(writer, at, 0, &at->needs[0]);
  tegu_text_add(&writer->out, ") {\nTG_INDICES;\n");
  add_at_point(writer, item, 0);
  tegu_text_add(&writer->out, "}\n}\n");
}

void tegu_add_fills(TeguTileWriter *writer, int item) {
  const TeguItem *run = &writer->tile->items[item];
  int count = run->end - run->first, rounds[count];
  int round_count = schedule_fills(run, count, rounds);
  for (int round = 0; round < round_count; round++) {
    for (int n = 0, turn = 0; n < count; n++)
      if (rounds[n] == round)
        add_fill(writer, item + n, turn++);
    tegu_text_add(&writer->out, "TG_BARRIER;\n");
  }
}
