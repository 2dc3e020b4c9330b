#include "gpu/render/phase.h"

#include <stdio.h>
#include <string.h>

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
  char texts[3][32];
} Offset;

static Offset constant_offset(const int numbers[3]) {
  Offset offset = {.numbers = numbers};
  for (int axis = 0; axis < 3; axis++)
    snprintf(offset.texts[axis], sizeof offset.texts[axis], "%d", numbers[axis]);
  return offset;
}

// A harmless phase may compute an offset from meaningless values.
static Offset dynamic_offset(const TeguTile *tile, const TeguItem *item, int slot) {
  Offset offset = {.texts = {"i", "j", "k"}};
  const TeguSlot *reach = &item->traits->body->slots[slot];
  for (int axis = 0; item->traits->harmless && !tile->shape.for_host && axis < 3; axis++)
    snprintf(offset.texts[axis], sizeof offset.texts[axis], "TG_LIMIT(%c, %d, %d)", "ijk"[axis],
             reach -> low[axis], reach -> high[axis]);
  return offset;
}

static void add_from_plane(TeguTileWriter *writer, int variable, const Offset *offset) {
  int plane = tegu_plane_of(writer, variable);
  tegu_text_add(&writer->out, "TG_NEAR(");
  if (plane >= 0)
    tegu_add_plane(&writer->out, writer, plane);
  else
    tegu_text_add(&writer->out, "(real *)tg_v%d, 0", variable); // a host's shape
  tegu_text_add(&writer->out, ", %s, %s, %s)", offset->texts[0], offset->texts[1],
                offset->texts[2]);
}

// `row` counts from tg_r, and the offset from the point.
static void add_along_strip(TeguTileWriter *writer, const TeguItem *item, int slot, int row,
                            const Offset *offset) {
  int variable = item->variables[slot];
  bool beyond_strip = writer->tile->shape.threads[0] > 1;
  if (beyond_strip)
    tegu_text_add(&writer->out, "TG_IN_STRIP(%d) ? ", row);
  tegu_text_add(&writer->out, "TG_ROW(tg_%s%d, %d)", item->traits->contested[slot] ? "old" : "v",
                variable, row);
  if (beyond_strip) {
    tegu_text_add(&writer->out, " : ");
    add_from_plane(writer, variable, offset);
  }
}

static void add_from_resident(TeguTileWriter *writer, const TeguItem *item, int slot,
                              const Offset *offset) {
  const int *by = offset->numbers;
  if (!by || by[1] || by[2] || writer->tile->shape.for_host || item->traits->body->side) {
    add_from_plane(writer, item->variables[slot], offset);
  } else if (writer->in_pairs) {
    tegu_text_add(&writer->out, "tg_pick(tg_odd, ");
    add_along_strip(writer, item, slot, by[0], offset);
    tegu_text_add(&writer->out, ", ");
    add_along_strip(writer, item, slot, by[0] + 1, offset);
    tegu_text_add(&writer->out, ")");
  } else {
    add_along_strip(writer, item, slot, by[0], offset);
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
    add_from_resident(writer, at, slot, offset);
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
    tegu_text_add(out, "real cell%d = TG_%s(tg_v%d, tg_r);\n", slot,
                  writer->in_pairs ? "PICK" : "AT", at->variables[slot]);
  } else if (use->cell) {
    Offset offset = constant_offset(here);
    tegu_text_add(out, "#define cell%d (", slot);
    add_read(writer, item, slot, &offset);
    tegu_text_add(out, ")\n");
  }
  Offset parameters = dynamic_offset(writer->tile, at, slot);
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

int tegu_covering_part(const TeguItem *item, int variable) {
  const TeguBody *body = item->traits->body;
  int found = -1;
  for (int part = 0; !tegu_is_fill(item->traits) && part < body->part_count; part++)
    for (int slot = 0; item->needs[part].live && slot < body->slot_count; slot++) {
      const TeguUse *use = &item->traits->uses[part][slot];
      if (item->variables[slot] != variable || !(use->cell || use->dynamic))
        continue;
      if (!use->covers || found >= 0)
        return -1;
      found = part;
    }
  return found;
}

// Outside its box, a variable that the phase brings into registers is loaded afterwards.
static void keep_cell(TeguTileWriter *writer, int item, int slot) {
  const TeguItem *at = &writer->tile->items[item];
  int variable = at->variables[slot];
  bool fresh = writer->tile->variables[variable].first_write == item &&
               tegu_covering_part(at, variable) >= 0;
  const char *keeps = at->traits->harmless && !fresh ? "TG_IN_BOX" : "true";
  if (writer->in_pairs)
    tegu_text_add(&writer->out, "TG_PUT(tg_v%d, cell%d);\n", variable, slot);
  else
    tegu_text_add(&writer->out, "TG_AT(tg_v%d, tg_r) = tg_pick(%s, TG_AT(tg_v%d, tg_r), cell%d);\n",
                  variable, keeps, variable, slot);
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
  bool repeated = tile->wrapping || tile->shape.marches || reaches_rim(&at->needs[part]);
  bool anywhere = at->traits->harmless && !tile->shape.for_host;
  const char *counts = anywhere ? "TG_IN_BOX && TG_OWNED" : repeated ? "TG_OWNED" : "1";
  tegu_add_part(out, at->traits, item, part, writer->in_pairs, counts, "tg_args.report");
  for (int slot = 0; slot < body->slot_count; slot++)
    if (at->traits->uses[part][slot].writes && has_own_cell(tile, item, slot, part))
      keep_cell(writer, item, slot);
  tegu_end_names(out, body);
}

static void open_item(TeguTileWriter *writer, int item) {
  char uniforms[32];
  snprintf(uniforms, sizeof uniforms, "tg_args.body%d", item);
  tegu_text_add(&writer->out, "{\n");
  tegu_add_uniforms(&writer->out, writer->tile->items[item].traits->body, uniforms);
}

static void add_phase(TeguTileWriter *writer, int item, int part) {
  TeguText *out = &writer->out;
  const TeguItem *at = &writer->tile->items[item];
  writer->in_pairs = tegu_runs_in_pairs(writer->tile, &writer->tile->shape, item, part);
  if (writer->in_pairs)
    tegu_text_add(out, "#undef TG_COLOUR\n#define TG_COLOUR %s\n",
                  at->traits->body->parts[part].colour);
  tegu_text_add(out, "{\nTG_%s%s((", writer->in_pairs ? "PAIRS_" : "",
                at->traits->harmless ? "ANYWHERE" : "WITHIN_RANGE");
  tegu_add_range(writer, at, part, &at->needs[part]);
  tegu_text_add(out, "), (");
  tegu_add_range(writer, at, part, NULL);
  tegu_text_add(out, ")) {\nTG_%sPOINT;\n", writer->in_pairs ? "PAIR_" : "");
  add_at_point(writer, item, part);
  tegu_text_add(out, "}\n}\n");
  writer->in_pairs = false;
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
                    "TG_WHOLE_STRIP TG_AT(tg_old%d, tg_r) = TG_AT(tg_v%d, tg_r);\n",
                    variable, variable, variable);
  }
  for (int part = 0; part < at->traits->body->part_count; part++)
    if (at->needs[part].live)
      add_phase(writer, item, part);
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

static bool have_same_points(const TeguItem *a, const TeguItem *b) {
  const TeguSide *first = a->traits->body->side, *second = b->traits->body->side;
  return a->bounds == b->bounds && first->axis == second->axis && first->shift == second->shift &&
         !memcmp(a->traits->extra, b->traits->extra, sizeof a->traits->extra) &&
         !memcmp(a->needs->low, b->needs->low, sizeof a->needs->low) &&
         !memcmp(a->needs->high, b->needs->high, sizeof a->needs->high);
}

// One loop for a condition and the later ones of its round that have the same points. They are then
// taken out of `rounds`, which starts at `item`.
static void add_line(TeguTileWriter *writer, int item, int *rounds, int turn) {
  const TeguItem *first = &writer->tile->items[item];
  int round = *rounds;
  tegu_text_add(&writer->out, "TG_LINE(%d, %d, ", first->traits->body->side->axis, turn);
  tegu_add_range(writer, first, 0, first->needs);
  tegu_text_add(&writer->out, ") {\nTG_INDICES;\n");
  for (int n = 0; item + n < first->end; n++)
    if (rounds[n] == round && have_same_points(first, first + n)) {
      open_item(writer, item + n);
      add_at_point(writer, item + n, 0);
      tegu_text_add(&writer->out, "}\n");
      rounds[n] = -1;
    }
  tegu_text_add(&writer->out, "}\n");
}

void tegu_add_fills(TeguTileWriter *writer, int item) {
  const TeguItem *run = &writer->tile->items[item];
  int count = run->end - run->first, rounds[count];
  int round_count = schedule_fills(run, count, rounds);
  for (int round = 0; round < round_count; round++) {
    for (int n = 0, turn = 0; n < count; n++)
      if (rounds[n] == round)
        add_line(writer, item + n, rounds + n, turn++);
    tegu_text_add(&writer->out, "TG_BARRIER;\n");
  }
}
