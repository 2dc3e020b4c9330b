#include "gpu/render/direct.h"

// A cell is a local variable unless the body can also reach it through memory.
static bool has_local_cell(const TeguTraits *traits, int slot) {
  bool named = false;
  for (int part = 0; part < traits->body->part_count; part++)
    named |= traits->uses[part][slot].cell;
  return named && traits->body->slots[slot].writes_cell && !traits->body->slots[slot].stores;
}

// A slot may belong to a grid of another dimension, when a picture samples a field.
static void add_element(TeguText *out, const TeguSlot *slot, int n) {
  static const char *const parameters[] = {"i", "j", "k"};
  tegu_text_add(out, "#define TG_SLOT%d(i, j, k, l) ", n);
  if (slot->anchor == TEGU_FROM_ORIGIN) {
    tegu_text_add(out, "(i) * tg_slot%d.stride[0] + (j) * tg_slot%d.stride[1] + (k)", n, n);
  } else {
    tegu_text_add(out, "TG_IN_VIEW(tg_slot%d, ", n);
    tegu_add_indices(out, slot->anchor, parameters);
    tegu_text_add(out, ")");
  }
  if (slot->layered)
    tegu_text_add(out, " + (l) * %stg_slot%d.layer_stride",
                  slot->anchor == TEGU_FROM_ORIGIN ? "" : "(tg_index)", n);
  tegu_text_add(out, "\n");
}

static void define_slot(TeguText *out, const TeguTraits *traits, int n, const char *old) {
  const TeguSlot *slot = &traits->body->slots[n];
  add_element(out, slot, n);
  if (has_local_cell(traits, n))
    tegu_text_add(out, "real cell%d = tg_slot%d.base[TG_SLOT%d(0, 0, 0, 0)];\n", n, n, n);
  else
    tegu_text_add(out, "#define cell%d tg_slot%d.base[TG_SLOT%d(0, 0, 0, 0)]\n", n, n, n);
  if (slot->stores)
    tegu_text_add(out, "#define store%d(i, j, k, l) tg_slot%d.base[TG_SLOT%d(i, j, k, l)]\n", n, n,
                  n);
  if (!slot->reads_dynamic)
    return;
  tegu_text_add(out, "#define read%d(i, j, k, l) (", n);
  if (has_local_cell(traits, n))
    tegu_text_add(out, "!((i) | (j) | (k)) ? cell%d : ", n);
  else if (traits->contested[n])
    tegu_text_add(out, "!((i) | (j) | (k)) ? tg_slot%d.base[TG_SLOT%d(0, 0, 0, l)] : ", n, n);
  tegu_text_add(out, "tg_slot%d.%s[TG_SLOT%d(i, j, k, l)])\n", n, old, n);
}

static const char *old_values(const TeguTraits *traits, int slot, bool in_list) {
  return traits->contested[slot] && !in_list ? "other" : "base";
}

static void add_parts(TeguText *out, const TeguTraits *traits, int index, bool in_list) {
  const TeguBody *body = traits->body;
  for (int part = 0; part < body->part_count; part++) {
    tegu_text_add(out, "if (1");
    for (int axis = 0; axis < 3; axis++)
      if (traits->extra[axis] && !body->parts[part].extra[axis])
        tegu_text_add(out, " && point_%c < tg_box.high[%d]", "ijk"[axis], axis);
    tegu_text_add(out, ") {\n");
    tegu_add_part(out, traits, index, part, false, "1",
                  in_list ? "tg_report_to" : "tg_args.report");
    tegu_text_add(out, "}\n");
  }
}

void tegu_add_direct(TeguText *out, const TeguTraits *traits, int index, bool in_list) {
  const TeguBody *body = traits->body;
  for (int n = 0; n < body->slot_count; n++)
    define_slot(out, traits, n, old_values(traits, n, in_list));
  for (int n = 0; n < body->tap_count; n++) {
    const TeguTap *tap = &body->taps[n];
    tegu_text_add(out, "#define tap%d tg_slot%d.%s[TG_SLOT%d(%d, %d, %d, 0)]\n", n, tap->slot,
                  old_values(traits, tap->slot, in_list), tap->slot, tap->offset[0], tap->offset[1],
                  tap->offset[2]);
  }
  add_parts(out, traits, index, in_list);
  for (int n = 0, deferred = 0; n < body->slot_count; n++) {
    if (has_local_cell(traits, n) && in_list && traits->contested[n]) {
      tegu_text_add(out, "tg_later->to[%d] = &tg_slot%d.base[TG_SLOT%d(0, 0, 0, 0)];\n", deferred,
                    n, n);
      tegu_text_add(out, "tg_later->value[%d] = cell%d;\n", deferred++, n);
    } else if (has_local_cell(traits, n)) {
      tegu_text_add(out, "%stg_slot%d.base[TG_SLOT%d(0, 0, 0, 0)] = cell%d;\n",
                    body->splits_by_layer ? "if (!point_first_layer) " : "", n, n, n);
    }
    tegu_text_add(out, "#undef TG_SLOT%d\n", n);
  }
  tegu_end_names(out, body);
}
