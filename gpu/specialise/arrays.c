// Host memory as a loop sees it: single uniforms, arrays of them, and constant tables.
#include "gpu/specialise/shared.h"

// Enough for a number for each droplet. The queues hold copies of it on the stack.
enum { LONGEST_INDEXED = 1 << 17 };

static const char *name_of(const Object *object) {
  return object->origin && object->origin->kind == IR_VARIABLE ? object->origin->text : NULL;
}

static bool is_changed(const Pe *pe, int64_t start, int64_t end) {
  for (const Range *range = pe->job->changed; range; range = range->next)
    if (start < range->end && range->start < end)
      return true;
  return false;
}

static const char *change_reason(Pe *pe, const Object *object) {
  const char *name = name_of(object);
  return name ? tegu_pe_format(pe, "it changes the outer variable '%s'", name)
              : "it changes the host's memory through a pointer";
}

// What the loop changes is not uniform, so the evaluation starts again, knowing that.
void tegu_pe_note_change(Pe *pe, const Object *object, const Value *offset, int64_t bytes) {
  pe->stores_anywhere |= !is_known(offset) && !object->extent;
  int64_t start = object->address->now.integer + (is_known(offset) ? offset->now.integer : 0);
  if (!is_known(offset) && object->extent)
    bytes = object->extent->now.integer;
  if (bytes < 1 || is_changed(pe, start, start + bytes))
    return;
  Range *range = tegu_pe_take(pe->job, 1, sizeof *range);
  *range = (Range){start, start + bytes, pe->job->changed};
  pe->job->changed = range;
  pe->again = true;
}

void tegu_pe_store_host(Pe *pe, Object *object, Value *offset, int64_t bytes) {
  tegu_pe_obstacle(pe, change_reason(pe, object), false);
  tegu_pe_note_change(pe, object, offset, bytes);
}

static bool is_negative(Pe *pe, Value *value) {
  return tegu_pe_decide(pe, tegu_pe_with(pe, DO_LESS, value, 0));
}

static Value *fetch(Pe *pe, Object *object, Value *index) {
  return tegu_pe_intern(
      pe, (Value){VARYING, DO_FETCH, promoted(object->element), {index}, .object = object});
}

Value *tegu_pe_look_up(Pe *pe, Value **constants, int count, Value *index) {
  size_t bytes = (size_t)count * sizeof *constants;
  Object *table = pe->objects;
  while (table && (table->kind != TABLE || table->count != count ||
                   memcmp(table->values, constants, bytes) != 0))
    table = table->next;
  if (!table) {
    table = tegu_pe_object(pe, (Object){TABLE, .count = count, .element = constants[0]->type});
    table->values = memcpy(tegu_pe_take(pe->job, bytes, 1), constants, bytes);
  }
  return fetch(pe, table, index);
}

// `offset` is a multiple of `size`.
static Value *in_elements(Pe *pe, Value *offset, int64_t size) {
  if (offset->op == DO_MULTIPLY && offset->in[1]->stage == CONSTANT &&
      offset->in[1]->now.integer % size == 0)
    return tegu_pe_with(pe, DO_MULTIPLY, offset->in[0], offset->in[1]->now.integer / size);
  if (offset->op != DO_ADD || offset->stage != VARYING)
    return tegu_pe_with(pe, DO_DIVIDE, offset, size);
  Value *first = in_elements(pe, offset->in[0], size);
  return tegu_pe_binary(pe, DO_ADD, first, in_elements(pe, offset->in[1], size));
}

// The least or the greatest value of an offset made of loops' counters and of numbers with narrow
// bounds, such as `k & 3`; NULL if it has none.
static Value *extreme(Pe *pe, Value *offset, bool greatest) {
  if (is_known(offset))
    return offset;
  if (offset->limit)
    return tegu_pe_convert(
        pe, greatest ? tegu_pe_with(pe, DO_SUBTRACT, offset->limit, 1) : offset->start, IR_I32);
  if (offset->low >= 0 && offset->high < MAX_ARRAY)
    return tegu_pe_int(pe, greatest ? offset->high : offset->low);
  if (offset->op == DO_CONVERT && offset->in[0]->limit)
    return extreme(pe, offset->in[0], greatest);
  if (offset->op != DO_ADD &&
      (offset->op != DO_MULTIPLY || !is_known(offset->in[1]) || is_negative(pe, offset->in[1])))
    return NULL;
  Value *a = extreme(pe, offset->in[0], greatest), *b = extreme(pe, offset->in[1], greatest);
  return a && b ? tegu_pe_binary(pe, offset->op, a, b) : NULL;
}

static Value *extent_of(Pe *pe, const Object *object, Value *offset, const IrType *type) {
  Value *least = object->extent ? NULL : extreme(pe, offset, false);
  if (!least || is_negative(pe, least))
    return object->extent;
  return tegu_pe_with(pe, DO_ADD, extreme(pe, offset, true), type->value);
}

// A short table of pointers is a choice among them, which can then be followed or called.
static Value *select_pointer(Pe *pe, Object *object, int count, Value *index, const IrType *type) {
  Value *chosen = NULL;
  for (int i = 0; i < count; i++) {
    Value *entry = tegu_pe_load_host(pe, object, tegu_pe_int(pe, i * type->value), type);
    chosen = i ? tegu_pe_select(pe, tegu_pe_with(pe, DO_EQUAL, index, i), entry, chosen) : entry;
  }
  return chosen;
}

// Lengths that change share the kernel of the next power of two.
static int capacity_for(Pe *pe, Value *count) {
  enum { SMALLEST = 16 };
  if (count->stage == CONSTANT)
    return count->now.integer > 0 ? (int)count->now.integer : 1;
  int capacity = SMALLEST;
  while (capacity < count->now.integer)
    capacity *= 2;
  tegu_pe_guard(pe, count, capacity > SMALLEST ? capacity / 2 + 1 : INT32_MIN, capacity);
  return capacity;
}

static Value *load_table(Pe *pe, Object *object, int count, Value *index, const IrType *type) {
  Value **constants = tegu_pe_take(pe->job, (size_t)count, sizeof *constants);
  for (int i = 0; i < count; i++) {
    constants[i] = tegu_pe_load_host(pe, object, tegu_pe_int(pe, i * type->value), type);
    if (constants[i]->stage != CONSTANT)
      return NULL;
  }
  return tegu_pe_look_up(pe, constants, count, index);
}

static Value *load_indexed(Pe *pe, Object *object, Value *offset, const IrType *type) {
  enum { MOST_POINTERS = 16 };
  if (type->op == IR_POINTER && object->extent && object->extent->stage == CONSTANT &&
      object->extent->low >= type->value && object->extent->low <= MOST_POINTERS * type->value &&
      object->of_pointers)
    return select_pointer(pe, object, (int)(object->extent->low / type->value),
                          in_elements(pe, offset, type->value), type);
  if (!pe->wants_body)
    return tegu_pe_unknown(pe, type, "it indexes an array of the host");
  Value *extent = extent_of(pe, object, offset, type);
  Value *count = extent ? tegu_pe_with(pe, DO_DIVIDE, extent, type->value) : NULL;
  if (!count ||
      tegu_pe_decide(pe, tegu_pe_binary(pe, DO_LESS, tegu_pe_int(pe, LONGEST_INDEXED), count))) {
    pe->puzzles++;
    return tegu_pe_unknown(
        pe, type,
        count ? tegu_pe_format(pe, "it indexes an array of more than %d numbers", LONGEST_INDEXED)
              : "it indexes a pointer of unknown extent by the point's data");
  }
  int64_t start = object->address->now.integer;
  if (is_changed(pe, start, start + extent->now.integer))
    return tegu_pe_unknown(pe, type, change_reason(pe, object));
  Value *index = in_elements(pe, offset, type->value), *value = NULL;
  int capacity = capacity_for(pe, count);
  if (object->is_constant && count->stage == CONSTANT && capacity <= MAX_ARRAY)
    value = load_table(pe, object, capacity, index, type);
  Object array = {
      ARRAY,           .count = capacity,        .element = type->op, .address = object->address,
      .extent = count, .first = (int)type->value};
  return value ? value
               : fetch(pe, tegu_pe_shared_object(pe, array, array.address, count, type->op), index);
}

Value *tegu_pe_load_host(Pe *pe, Object *object, Value *offset, const IrType *type) {
  const int64_t start = object->address->now.integer + (is_known(offset) ? offset->now.integer : 0);
  if (is_binned(pe) && is_changed(pe, start, start + type->value))
    return tegu_pe_load_bin(pe, object, offset, type);
  if (!is_known(offset))
    return load_indexed(pe, object, offset, type);
  // The constant part goes last, where a recipe adds it for nothing.
  bool splits = offset->op == DO_ADD && offset->in[1]->stage == CONSTANT;
  Value *address = tegu_pe_binary(pe, DO_ADD, object->address, splits ? offset->in[0] : offset);
  if (splits)
    address = tegu_pe_binary(pe, DO_ADD, address, offset->in[1]);
  if (is_changed(pe, address->now.integer, address->now.integer + type->value))
    return tegu_pe_unknown(pe, type, change_reason(pe, object));

  if (object->is_constant && object->address->op == DO_LITERAL && offset->stage == CONSTANT &&
      type->op != IR_POINTER)
    return tegu_pe_constant(pe, promoted(type->op), tegu_peek(address->now.integer, type->op));
  return tegu_pe_peek(pe, address, type->op);
}
