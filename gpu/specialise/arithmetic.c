// Operations on numbers: folded, left to the host or left to the kernel, by their operands' stages.
#include "gpu/specialise/evaluator.h"

enum { MAX_CHOICES = 16, FARTHEST = 1 << 28 };

static bool is_bounded(const Value *value) {
  return value->type != IR_F64 && value->low >= INT32_MIN && value->high <= INT32_MAX;
}

static bool is_truth(const Value *value) {
  return value->stage <= VARYING && value->type == IR_I32 && value->low >= 0 && value->high <= 1;
}

static void include(Value *result, int64_t low, int64_t high) {
  result->low = low < result->low ? low : result->low;
  result->high = high > result->high ? high : result->high;
}

// Bounds tell how far an offset that depends on the point can reach.
static void bound(Value *result, const Value *a, const Value *b) {
  bool by_constant = b && b->stage == CONSTANT && is_bounded(b) && b->low > 0;
  Op op = result->op;
  if (op >= DO_LESS && op <= DO_EITHER) {
    result->high = 1;
  } else if (result->type != IR_I32) {
    return;
  } else if (op == DO_BIT_AND && by_constant) {
    result->high = b->high;
  } else if (op == DO_REMAINDER && by_constant) {
    include(result, a->low >= 0 ? 0 : 1 - b->high, b->high - 1);
  } else if (op == DO_NEGATE && is_bounded(a)) {
    result->low = -a->high, result->high = -a->low;
  } else if (b && is_bounded(a) && is_bounded(b) &&
             (op <= DO_MULTIPLY || (by_constant && (op == DO_DIVIDE || op == DO_SHIFT_RIGHT)))) {
    result->low = INT64_MAX, result->high = INT64_MIN;
    for (int corner = 0; corner < 4; corner++) {
      TeguNumber x = {corner & 1 ? a->low : a->high}, y = {corner & 2 ? b->low : b->high};
      int64_t end = tegu_compute(op, IR_I64, 0, x, y, y).integer;
      include(result, end, end);
    }
    if (!is_bounded(result))
      result->low = result->high = 0;
  }
}

static bool selects_constant(const Value *value) {
  return value->stage == VARYING && value->op == DO_SELECT && value->in[1]->stage == CONSTANT &&
         value->in[2]->stage == CONSTANT;
}

static Value *operation(Pe *pe, Op op, IrTypeKind type, int detail, Value *a, Value *b, Value *c) {
  IrTypeKind operand_type = a->type;
  // Arithmetic on a sign is done now, for both signs: upwind schemes make their offsets that way.
  Value *choice = !b || b->stage == CONSTANT ? a : a->stage == CONSTANT ? b : NULL;
  if (!c && choice && selects_constant(choice)) {
    Value *arms[2];
    for (int i = 0; i < 2; i++)
      arms[i] = operation(pe, op, type, detail, choice == a ? a->in[1 + i] : a,
                          choice == a ? b : choice->in[1 + i], NULL);
    return tegu_pe_select(pe, choice->in[0], arms[0], arms[1]);
  }
  Value model = {CONSTANT, op, type, .in = {a, b, c}, .detail = detail};
  TeguNumber now[3] = {{0}};

  for (int i = 0; i < 3 && model.in[i]; i++) {
    if (model.in[i]->stage > model.stage)
      model.stage = model.in[i]->stage;
    model.tells_parity |= model.in[i]->tells_parity;
    now[i] = model.in[i]->now;
  }
  if (model.stage != VARYING)
    model.now = tegu_compute(op, operand_type, detail, now[0], now[1], now[2]);
  if (model.stage == CONSTANT)
    return tegu_pe_constant(pe, type, model.now);
  if (op == DO_SELECT && b && c) {
    model.low = b->low, model.high = b->high;
    include(&model, c->low, c->high);
  } else {
    bound(&model, a, b);
  }
  return tegu_pe_intern(pe, model);
}

// ---- Indices and pointers -----------------------------------------------------------------------

Value *tegu_pe_index(Pe *pe, TeguAnchor anchor, int axis, Value *offset) {
  return tegu_pe_intern(pe, (Value){INDEX, DO_ADD, IR_I32, {offset}, .detail = 4 * anchor + axis});
}

Value *tegu_pe_rebase(Pe *pe, const Value *based, Value *offset) {
  return tegu_pe_intern(pe, (Value){based->stage, based->op, based->type, .in = {offset},
                                    .detail = based->detail, .object = based->object});
}

bool tegu_pe_same_base(const Value *a, const Value *b) {
  return (a->stage == INDEX || a->stage == POINTER) && a->stage == b->stage &&
         a->detail == b->detail && a->object == b->object;
}

Value *tegu_pe_coordinate(Pe *pe, int axis) {
  enum { FINEST = 28 };
  if (axis == LEVEL_AXIS)
    return tegu_pe_intern(pe,
                          (Value){VARYING, DO_COORDINATE, IR_I32, .detail = axis, .high = FINEST});
  return tegu_pe_intern(pe, (Value){VARYING, DO_COORDINATE, IR_I32, .detail = axis,
                                    .low = -pe->facts->ghosts, .high = FARTHEST});
}

// A pointer into the kernel's own memory gets a made-up address that names its object.
static Value *address_of(Pe *pe, const Value *pointer) {
  const Object *object = pointer->object;
  TeguNumber made_up = {INT64_C(1) << 62 | (int64_t)object->number << 32};
  Value *base = object->kind == HOST ? object->address : tegu_pe_constant(pe, IR_U64, made_up);
  return tegu_pe_binary(pe, DO_ADD, base, pointer->in[0]);
}

Value *tegu_pe_number(Pe *pe, Value *value) {
  if (!value || value->stage == AGGREGATE)
    return tegu_pe_unknown_number(pe, IR_I32, "it uses a value that only the host has");
  if (value->stage == POINTER)
    return address_of(pe, value);
  if (value->stage != INDEX)
    return value;
  Value *base = tegu_pe_coordinate(pe, (int)value->detail % 4);
  if (value->detail / 4 == TEGU_FROM_PARENT)
    base = tegu_pe_with(pe, DO_SHIFT_RIGHT, base, 1);
  else if (value->detail / 4 == TEGU_FROM_CHILD)
    base = tegu_pe_with(pe, DO_MULTIPLY, base, 2);
  return tegu_pe_binary(pe, DO_ADD, base, value->in[0]);
}

static Value *halved(Pe *pe, TeguAnchor anchor, int axis, Value *offset) {
  if (anchor == TEGU_FROM_POINT && (offset->stage != CONSTANT || offset->now.integer % 2))
    offset = tegu_pe_binary(pe, DO_ADD,
                            tegu_pe_with(pe, DO_BIT_AND, tegu_pe_coordinate(pe, axis), 1), offset);
  return tegu_pe_index(pe, anchor == TEGU_FROM_POINT ? TEGU_FROM_PARENT : TEGU_FROM_POINT, axis,
                       tegu_pe_with(pe, DO_SHIFT_RIGHT, offset, 1));
}

static Value *doubled(Pe *pe, TeguAnchor anchor, int axis, Value *offset) {
  offset = tegu_pe_with(pe, DO_MULTIPLY, offset, 2);
  if (anchor == TEGU_FROM_POINT)
    return tegu_pe_index(pe, TEGU_FROM_CHILD, axis, offset);
  Value *odd = tegu_pe_with(pe, DO_BIT_AND, tegu_pe_coordinate(pe, axis), 1);
  return tegu_pe_index(pe, TEGU_FROM_POINT, axis, tegu_pe_binary(pe, DO_SUBTRACT, offset, odd));
}

// The result if it is still an index or a distance, else NULL.
static Value *index_result(Pe *pe, Op op, Value *a, Value *b) {
  if (a->stage != INDEX && (op == DO_ADD || op == DO_MULTIPLY))
    return index_result(pe, op, b, a);
  if (tegu_pe_same_base(a, b) && (op == DO_SUBTRACT || (op >= DO_LESS && op <= DO_NOT_EQUAL)))
    return tegu_pe_binary(pe, op, a->in[0], b->in[0]);
  if (a->stage != INDEX || b->stage > VARYING || b->type != IR_I32)
    return NULL;
  TeguAnchor anchor = (TeguAnchor)(a->detail / 4);
  int axis = (int)a->detail % 4;
  Value *offset = a->in[0];
  if (op == DO_ADD || op == DO_SUBTRACT)
    return tegu_pe_rebase(pe, a, tegu_pe_binary(pe, op, offset, b));
  bool halves = (op == DO_SHIFT_RIGHT && is_exactly(b, 1)) ||
                (op == DO_DIVIDE && is_exactly(b, 2) && offset->low >= pe->facts->ghosts);
  if (halves && anchor != TEGU_FROM_PARENT)
    return halved(pe, anchor, axis, offset);
  if (op == DO_MULTIPLY && is_exactly(b, 2) && anchor != TEGU_FROM_CHILD)
    return doubled(pe, anchor, axis, offset);
  return NULL;
}

// ---- Numbers ------------------------------------------------------------------------------------

Value *tegu_pe_convert(Pe *pe, Value *value, IrTypeKind kind) {
  if (kind == IR_BOOL)
    return tegu_pe_truth(pe, value);
  if (value && value->stage == (kind == IR_POINTER ? POINTER : INDEX) &&
      promoted(kind) == value->type && kind >= IR_I32)
    return value;
  value = tegu_pe_number(pe, value);
  // In single precision the kernel's own numbers are floats already.
  if (kind > IR_F64 || (kind == IR_F32 && pe->single && value->stage == VARYING))
    kind = promoted(kind);
  if (kind == value->type)
    return value;
  return operation(pe, DO_CONVERT, promoted(kind), kind, value, NULL, NULL);
}

Value *tegu_pe_truth(Pe *pe, Value *value) {
  if (value && value->stage == POINTER && value->object->kind != HOST)
    return tegu_pe_int(pe, 1);
  value = tegu_pe_number(pe, value);
  return is_truth(value) ? value : tegu_pe_with(pe, DO_NOT_EQUAL, value, 0);
}

Value *tegu_pe_not(Pe *pe, Value *value) {
  value = tegu_pe_truth(pe, value);
  if (value->op == DO_EQUAL || value->op == DO_NOT_EQUAL) {
    Value *opposite = tegu_pe_binary(pe, value->op == DO_EQUAL ? DO_NOT_EQUAL : DO_EQUAL,
                                     value->in[0], value->in[1]);
    opposite->tells_parity |= value->tells_parity;
    return opposite;
  }
  return tegu_pe_with(pe, DO_EQUAL, value, 0);
}

Value *tegu_pe_negate(Pe *pe, Value *value) {
  value = tegu_pe_number(pe, value);
  return operation(pe, DO_NEGATE, value->type, 0, value, NULL, NULL);
}

static Value *simplified_integer(Pe *pe, Op op, Value *a, Value *b) {
  if (b->stage != CONSTANT || a->stage == CONSTANT)
    return NULL;
  int64_t number = b->now.integer;
  if (op == DO_SUBTRACT)
    return tegu_pe_binary(pe, DO_ADD, a, tegu_pe_negate(pe, b));
  if (op == DO_ADD && a->op == DO_ADD && a->in[1]->stage == CONSTANT)
    return tegu_pe_binary(pe, DO_ADD, a->in[0], tegu_pe_binary(pe, DO_ADD, a->in[1], b));
  if (number == 0 && (op == DO_MULTIPLY || op == DO_BIT_AND))
    return b;
  if (op == DO_REMAINDER && a->low >= 0 && number > 0 && number <= FARTHEST &&
      !(number & (number - 1)))
    return tegu_pe_with(pe, DO_BIT_AND, a, number - 1);
  if (op == DO_NOT_EQUAL && number == 0 && is_truth(a))
    return a;
  return number == 0 && op == DO_ADD ? a : NULL;
}

// A power of two needs no help: compilers multiply by its exact reciprocal.
static bool is_slow_divisor(const Value *divisor) {
  int exponent;
  return divisor->stage == UNIFORM || (divisor->stage == CONSTANT && divisor->now.real != 0 &&
                                       fabs(frexp(divisor->now.real, &exponent)) != 0.5);
}

// On a tree, Delta and its like: one reciprocal then serves all of a point's divisions by it.
static bool depends_on_level_alone(const Value *value, int depth) {
  enum { DEEPEST = 8 };
  if (!value || is_known(value))
    return true;
  if (value->stage != VARYING || value->op > DO_MATHS || depth > DEEPEST)
    return value->op == DO_COORDINATE && value->detail == LEVEL_AXIS;
  return depends_on_level_alone(value->in[0], depth + 1) &&
         depends_on_level_alone(value->in[1], depth + 1) &&
         depends_on_level_alone(value->in[2], depth + 1);
}

// Division by a number that the host knows becomes products, in a way that leaves x/x at 1.
static Value *quick_quotient(Pe *pe, Value *a, Value *b) {
  if (!pe->single)
    return operation(pe, DO_QUOTIENT, IR_F64, 0, a, b,
                     tegu_pe_binary(pe, DO_DIVIDE, tegu_pe_real(pe, 1), b));
  if (!pe->wants_body ||
      !tegu_pe_decide(pe, operation(pe, DO_RECIPROCAL, IR_I32, RECIPROCAL_FITS, b, NULL, NULL)))
    return NULL;
  Value *lead = operation(pe, DO_RECIPROCAL, IR_F64, RECIPROCAL_LEAD, b, NULL, NULL);
  return operation(pe, DO_QUOTIENT, IR_F64, 0, a, lead,
                   operation(pe, DO_RECIPROCAL, IR_F64, RECIPROCAL_REST, b, NULL, NULL));
}

// Only exact rewritings, except in single precision, which the CPU grid does not have to equal.
static Value *simplified(Pe *pe, Op op, Value *a, Value *b) {
  if ((op == DO_MULTIPLY || op == DO_DIVIDE) && is_exactly(b, 1))
    return a;
  if (a->type != IR_F64)
    return simplified_integer(pe, op, a, b);
  if ((op == DO_EQUAL || op == DO_NOT_EQUAL) && is_exactly(b, 0) && a->op == DO_CONVERT &&
      a->in[0]->type != IR_F64)
    return tegu_pe_with(pe, op, a->in[0], 0);
  if (is_exactly(b, 0) && op <= DO_SUBTRACT &&
      (pe->single || (op == DO_ADD) == (signbit(b->now.real) != 0)))
    return a;
  if (op == DO_DIVIDE && a->stage == VARYING && is_slow_divisor(b))
    return quick_quotient(pe, a, b);
  if (op == DO_DIVIDE && a->stage == VARYING && b->stage == VARYING && is_on_tree(pe) &&
      !pe->single && depends_on_level_alone(b, 0))
    return quick_quotient(pe, a, b);
  if (pe->single && op == DO_MULTIPLY && a->stage == VARYING && a->op == DO_MULTIPLY &&
      is_known(b) && is_known(a->in[1]))
    return tegu_pe_binary(pe, DO_MULTIPLY, a->in[0], tegu_pe_binary(pe, DO_MULTIPLY, a->in[1], b));
  return NULL;
}

// In a comparison with a running minimum or maximum, the operand that wins if it holds.
static Value *winner(Value *smaller, Value *larger) {
  for (int i = 0; i < 2; i++) {
    const Value *total = i ? smaller : larger;
    if (total->op == DO_FETCH && total->object->kind == TOTAL && total->type == IR_F64) {
      TeguOperator reducer = total->object->reducer;
      return reducer == TEGU_MIN ? smaller : reducer == TEGU_MAX ? larger : NULL;
    }
  }
  return NULL;
}

static bool mentions_index(const Value *value) {
  if (value->op == DO_COORDINATE)
    return value->detail != LEVEL_AXIS;
  return value->stage == VARYING && value->op <= DO_SUBTRACT &&
         (mentions_index(value->in[0]) || mentions_index(value->in[1]));
}

// Dividing an integer by zero kills the host device, and gives a GPU any number.
static Value *checked_divisor(Pe *pe, Value *divisor) {
  Value *usable = tegu_pe_with(pe, DO_NOT_EQUAL, divisor, 0);
  if (divisor->low > 0 || divisor->high < 0 || (is_known(usable) && tegu_pe_decide(pe, usable)))
    return divisor;
  tegu_pe_emit(pe, (Value){.op = DO_ASSERT, .in = {usable}, .text = "an integer divisor is not 0"});
  return tegu_pe_binary(pe, DO_ADD, divisor, tegu_pe_not(pe, usable));
}

Value *tegu_pe_binary(Pe *pe, Op op, Value *a, Value *b) {
  Value *result =
      a && b && (a->stage == INDEX || b->stage == INDEX) ? index_result(pe, op, a, b) : NULL;
  if (result)
    return result;
  a = tegu_pe_number(pe, a);
  b = tegu_pe_number(pe, b);
  if (op != DO_SHIFT_LEFT && op != DO_SHIFT_RIGHT) {
    IrTypeKind common = a->type > b->type ? a->type : b->type;
    a = tegu_pe_convert(pe, a, common);
    b = tegu_pe_convert(pe, b, common);
  }
  if (a->stage < b->stage && (op == DO_ADD || op == DO_MULTIPLY))
    return tegu_pe_binary(pe, op, b, a);
  if ((result = simplified(pe, op, a, b)))
    return result;
  if ((op == DO_DIVIDE || op == DO_REMAINDER) && a->type != IR_F64 && pe->wants_body &&
      !(is_known(a) && is_known(b)))
    b = checked_divisor(pe, b);
  result = operation(pe, op, op >= DO_LESS ? IR_I32 : a->type, 0, a, b, NULL);
  if ((op == DO_REMAINDER || op == DO_BIT_AND) && result->stage == VARYING && mentions_index(a))
    result->tells_parity = true;
  // A NaN wins, so that it enters a minimum or a maximum and stays there.
  Value *best = op == DO_LESS || op == DO_LESS_EQUAL ? winner(a, b) : NULL;
  if (best && best->stage != CONSTANT)
    return tegu_pe_binary(pe, DO_EITHER, result, tegu_pe_binary(pe, DO_NOT_EQUAL, best, best));
  return result;
}

Value *tegu_pe_with(Pe *pe, Op op, Value *a, int64_t b) {
  return tegu_pe_binary(pe, op, a, tegu_pe_int(pe, b));
}

void tegu_pe_note_choices(Pe *pe, Value *joined, Value *const *values, int count) {
  if (joined->type == IR_F64 || joined->stage != VARYING || joined->items)
    return;
  Value *choices[MAX_CHOICES];
  int found = 0;
  for (int i = 0; i < count; i++) {
    if (!values[i])
      continue;
    if (!is_known(values[i]) && !values[i]->items)
      return;
    for (int k = 0; k < (is_known(values[i]) ? 1 : values[i]->count); k++) {
      Value *choice = is_known(values[i]) ? values[i] : values[i]->items[k];
      int place = 0;
      while (place < found && choices[place] != choice)
        place++;
      if (place == MAX_CHOICES)
        return;
      choices[place] = choice;
      found += place == found;
    }
  }
  joined->items = tegu_pe_take(pe->job, MAX_CHOICES, sizeof *choices);
  memcpy(joined->items, choices, (size_t)found * sizeof *choices);
  joined->count = found;
}

Value *tegu_pe_select(Pe *pe, Value *truth, Value *a, Value *b) {
  if (truth->stage == CONSTANT || a == b)
    return truth->now.integer ? a : b;
  if (a->type == IR_I32 && is_exactly(a, 1) && is_exactly(b, 0))
    return truth;
  if (a->type == IR_I32 && is_exactly(a, 0) && is_exactly(b, 1))
    return tegu_pe_not(pe, truth);
  if (truth->op == DO_EQUAL && is_truth(truth->in[0]) && is_exactly(truth->in[1], 0))
    return tegu_pe_select(pe, truth->in[0], b, a);
  if (is_truth(a) && is_truth(b) && is_exactly(b, 0))
    return tegu_pe_binary(pe, DO_BOTH, truth, a);
  if (is_truth(a) && is_truth(b) && is_exactly(a, 1))
    return tegu_pe_binary(pe, DO_EITHER, truth, b);
  b = tegu_pe_convert(pe, b, a->type);
  Value *result = operation(pe, DO_SELECT, a->type, 0, truth, a, b);
  tegu_pe_note_choices(pe, result, (Value *[]){a, b}, 2);
  return result;
}

Value *tegu_pe_apply(Pe *pe, int maths, Value *a, Value *b) {
  a = tegu_pe_convert(pe, a, IR_F64);
  b = tegu_maths[maths].of_two ? tegu_pe_convert(pe, b, IR_F64) : NULL;
  return operation(pe, DO_MATHS, IR_F64, maths, a, b, NULL);
}
