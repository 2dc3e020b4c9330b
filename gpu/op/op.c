#include "gpu/op/op.h"

#include "gpu/device/device.h"

#include <limits.h>
#include <string.h>

enum {
  NO_CODE = 16,
  MOST_LAYERED_SLOTS = 48,
  MOST_LAYERED_UNIFORM_BYTES = 1024,
  LONGEST_LAYERED_FILL = 1 << 15 // one block takes all its points
};

int tegu_list_threads(void) {
  static int threads;
  if (!threads)
    threads = tegu_device()->gpu_shapes ? 256 : 1024;
  return threads;
}

static unsigned bound_code(int index, int low, int high) {
  unsigned from_low = (unsigned)(index - low + TEGU_BOUND_BIAS);
  unsigned from_high = (unsigned)(index - high + TEGU_BOUND_BIAS);
  return from_low < 8 ? from_low : from_high < 8 ? from_high | TEGU_FROM_HIGH : NO_CODE;
}

static bool encode_bounds(TeguOp *op) {
  const TeguLayout *layout = &op->extent->layout;
  op->bounds = op->open_ends << TEGU_OPEN_SHIFT;
  for (int axis = 0; axis < layout->dimension; axis++) {
    int low = layout->cells.low[axis], high = layout->cells.high[axis];
    unsigned first = bound_code(op->box.low[axis], low, high);
    unsigned last = bound_code(op->box.high[axis], low, high);
    if ((first | last) & NO_CODE)
      return false;
    op->bounds |= (first | last << 4) << 8 * axis;
  }
  return true;
}

static bool fills_one_row_at_its_side(const TeguOp *op, const TeguSide *side) {
  const TeguBox *cells = &op->extent->layout.cells;
  int axis = side->axis, target = op->box.low[axis] + side->shift;
  return op->box.high[axis] == op->box.low[axis] + 1 &&
         (side->high ? target >= cells->high[axis] : target <= cells->low[axis]);
}

// A body nearly always runs again on the same points, so each keeps its last answer.
static bool points_suit_tiles(TeguOp *op) {
  static TeguOp recent[256];
  TeguOp *last = &recent[op->traits->id % 256];
  if (last->traits == op->traits && last->extent == op->extent &&
      last->open_ends == op->open_ends && !memcmp(&last->box, &op->box, sizeof op->box)) {
    op->bounds = last->bounds;
    return true;
  }
  const TeguSide *side = op->traits->body->side;
  if (op->traits->untiled || !encode_bounds(op) || (side && !fills_one_row_at_its_side(op, side)))
    return false;
  *last = *op;
  return true;
}

static bool suits_tiles(TeguOp *op) {
  const TeguBody *body = op->traits->body;
  if (!points_suit_tiles(op))
    return false;
  for (int n = 0; n < body->slot_count; n++) {
    const TeguStorage *storage = op->storages[n];
    bool on_level = body->slots[n].anchor == TEGU_FROM_POINT;
    if (storage->layers > 1 || on_level != (storage->extent == op->extent) ||
        !storage->extent->margin_before)
      return false;
    if (storage->extent->wide)
      op->bounds |= TEGU_WIDE;
  }
  return true;
}

// Each thread of a list can hold back the writes of one point.
static bool suits_list(const TeguOp *op) {
  const TeguBody *body = op->traits->body;
  for (int n = 0; n < body->slot_count; n++)
    if (op->storages[n]->extent->wide ||
        (body->slots[n].anchor != TEGU_FROM_POINT && tegu_op_aliases(op, n)))
      return false;
  if (!op->traits->contested_count)
    return op->traits->listable;
  TeguBox points = tegu_op_points(op);
  return op->traits->listable && tegu_box_count(&points) <= tegu_list_threads();
}

bool tegu_can_join_list(const TeguOp *op) {
  return op->route == TEGU_LISTED ||
         (op->route == TEGU_LAYERED && tegu_is_tiny(op->extent) && suits_list(op));
}

static bool suits_layered_fills(const TeguOp *op) {
  const TeguTraits *traits = op->traits;
  return (traits->body->splits_by_layer || !traits->has_layers) && !traits->contested_count &&
         tegu_box_count(&op->box) <= LONGEST_LAYERED_FILL;
}

bool tegu_can_join_layers(const TeguOp *op) {
  const TeguBody *body = op->traits->body;
  if (body->shares_memory || !op->extent || op->extent->layout.dimension > 2 ||
      body->slot_count > MOST_LAYERED_SLOTS ||
      op->traits->uniform_bytes > MOST_LAYERED_UNIFORM_BYTES)
    return false;
  for (int n = 0; n < body->slot_count; n++) {
    TeguAnchor anchor = body->slots[n].anchor;
    if (anchor == TEGU_FROM_ORIGIN ||
        (anchor == TEGU_FROM_POINT) != (op->storages[n]->extent == op->extent) ||
        (anchor != TEGU_FROM_POINT && tegu_op_aliases(op, n)))
      return false;
  }
  return !tegu_is_fill(op->traits) || suits_layered_fills(op);
}

static bool uses_layers(const TeguOp *op) {
  for (int n = 0; op->traits->has_layers && n < op->traits->body->slot_count; n++)
    if (op->storages[n]->layers > 1)
      return true;
  return false;
}

void tegu_op_route(TeguOp *op) {
  TeguScale scale = op->extent ? op->extent->scale : TEGU_SCALE_IRREGULAR;
  if (uses_layers(op) && tegu_can_join_layers(op))
    op->route = TEGU_LAYERED;
  else if (tegu_is_tiny(op->extent))
    op->route = suits_list(op) ? TEGU_LISTED : TEGU_PLAIN;
  else
    op->route = scale != TEGU_SCALE_IRREGULAR && suits_tiles(op) ? TEGU_TILED : TEGU_PLAIN;
}

TeguBox tegu_op_points(const TeguOp *op) {
  TeguBox points = op->box;
  for (int axis = 0; axis < 3; axis++)
    if (!(op->open_ends >> axis & 1))
      points.high[axis] += op->traits->extra[axis];
  return points;
}

bool tegu_op_aliases(const TeguOp *op, int slot) {
  if (op->traits->written[slot])
    return false;
  for (int n = 0; n < op->traits->body->slot_count; n++)
    if (op->traits->written[n] && op->storages[n] == op->storages[slot])
      return true;
  return false;
}

static bool spans_level(const TeguOp *op) {
  const TeguBox *cells = &op->extent->layout.cells;
  for (int axis = 0; axis < 3; axis++)
    if (op->box.low[axis] > cells->low[axis] || op->box.high[axis] < cells->high[axis])
      return false;
  return true;
}

static bool overwrites(const TeguOp *op, const TeguStorage *storage) {
  const TeguBody *body = op->traits->body;
  bool covered = false;
  for (int slot = 0; slot < body->slot_count; slot++)
    for (int part = 0; op->storages[slot] == storage && part < body->part_count; part++) {
      const TeguUse *use = &op->traits->uses[part][slot];
      if (use->neighbours || (use->cell && !use->covers))
        return false;
      covered |= use->covers;
    }
  return covered && op->route == TEGU_TILED && !tegu_is_fill(op->traits) && spans_level(op);
}

bool tegu_ops_overwrite(const TeguOp *ops, int count, const TeguStorage *storage) {
  for (const TeguOp *op = ops; op < ops + count && op->serial <= storage->last_use; op++)
    for (int slot = 0; slot < op->traits->body->slot_count; slot++)
      if (op->storages[slot] == storage)
        return overwrites(op, storage);
  return false;
}

// The cells of a slot that the op may write, or with `reads` may touch in any way.
static TeguBox footprint(const TeguOp *op, int n, bool reads) {
  const TeguBody *body = op->traits->body;
  const TeguSlot *slot = &body->slots[n];
  if (slot->anchor != TEGU_FROM_POINT || (slot->stores && !body->side))
    return (TeguBox){{INT_MIN, INT_MIN, INT_MIN}, {INT_MAX, INT_MAX, INT_MAX}};
  TeguBox box = tegu_op_points(op);
  for (int axis = 0; axis < 3; axis++) {
    int shift = slot->stores && body->side && body->side->axis == axis ? body->side->shift : 0;
    box.low[axis] += reads ? tegu_least(shift, slot->low[axis]) : shift;
    box.high[axis] += reads ? tegu_most(shift, slot->high[axis]) : shift;
  }
  return box;
}

static bool overlap(TeguBox a, TeguBox b) {
  for (int axis = 0; axis < 3; axis++)
    if (a.high[axis] <= b.low[axis] || b.high[axis] <= a.low[axis])
      return false;
  return true;
}

static bool disturbs(const TeguOp *writer, const TeguOp *other) {
  for (int w = 0; w < writer->traits->body->slot_count; w++)
    for (int n = 0; writer->traits->written[w] && n < other->traits->body->slot_count; n++)
      if (writer->storages[w] == other->storages[n] &&
          overlap(footprint(writer, w, false), footprint(other, n, true)))
        return true;
  return false;
}

bool tegu_ops_conflict(const TeguOp *a, const TeguOp *b) {
  return disturbs(a, b) || disturbs(b, a);
}
