// Calls: the program's functions are inlined, and those of <math.h> become operations.
#include "gpu/specialise/shared.h"

#include <float.h>

static int maths_named(const char *name) {
  for (int index = 0; tegu_maths[index].name; index++)
    if (ir_names_maths(name, tegu_maths[index].name))
      return index;
  return -1;
}

static Value *apply(Pe *pe, const char *name, Value *a, Value *b) {
  return tegu_pe_apply(pe, maths_named(name), a, b);
}

static Value *product(Pe *pe, Value *a, Value *b) {
  return tegu_pe_binary(pe, DO_MULTIPLY, a, b);
}

// A square is exact. The other short forms round differently, so they are for single precision.
static Value *power(Pe *pe, Value *base, Value *exponent) {
  base = tegu_pe_convert(pe, base, IR_F64);
  exponent = tegu_pe_convert(pe, exponent, IR_F64);
  double twice = exponent->stage == CONSTANT && base->stage == VARYING ? 2 * exponent->now.real : 0;
  if (twice == 2 || twice == 4 || (pe->single && twice >= 1 && twice <= 8 && twice == (int)twice)) {
    Value *result = (int)twice % 2 ? apply(pe, "sqrt", base, NULL) : tegu_pe_real(pe, 1);
    for (int i = 0; i < (int)twice / 2; i++)
      result = product(pe, result, base);
    return result;
  }
  return apply(pe, "pow", base, exponent);
}

static bool is_total(const Value *value) {
  return value->op == DO_FETCH && value->object->kind == TOTAL;
}

// fmin and fmax drop a NaN, which a reduction must keep. Comparisons with a total do keep it.
static Value *extreme(Pe *pe, bool largest, Value *a, Value *b) {
  a = tegu_pe_convert(pe, a, IR_F64);
  b = tegu_pe_convert(pe, b, IR_F64);
  if (!is_total(a) && !is_total(b))
    return apply(pe, largest ? "fmax" : "fmin", a, b);
  return tegu_pe_select(pe, tegu_pe_binary(pe, DO_LESS, largest ? b : a, largest ? a : b), a, b);
}

static bool is_any(const char *name, const char *first, const char *second) {
  return ir_names_maths(name, first) || ir_names_maths(name, second);
}

static Value *classified(Pe *pe, const char *name, Value *x) {
  Value *largest = tegu_pe_real(pe, pe->single ? FLT_MAX : DBL_MAX);
  if (ir_names_maths(name, "isnan"))
    return tegu_pe_binary(pe, DO_NOT_EQUAL, x, x);
  if (is_any(name, "isfinite", "finite"))
    return tegu_pe_binary(pe, DO_LESS_EQUAL, apply(pe, "fabs", x, NULL), largest);
  if (is_any(name, "isinf", "isinf_sign")) {
    Value *above = tegu_pe_binary(pe, DO_LESS, largest, x);
    Value *below = tegu_pe_binary(pe, DO_LESS, x, tegu_pe_negate(pe, largest));
    return tegu_pe_binary(pe, DO_SUBTRACT, above, below);
  }
  if (ir_names_maths(name, "signbit"))
    return tegu_pe_with(pe, DO_LESS, apply(pe, "copysign", tegu_pe_real(pe, 1), x), 0);
  return NULL;
}

static Value *maths_of_one(Pe *pe, const char *name, Value *x) {
  if (is_any(name, "abs", "labs") || ir_names_maths(name, "llabs")) {
    x = tegu_pe_number(pe, tegu_pe_convert(pe, x, ir_names_maths(name, "abs") ? IR_I32 : IR_I64));
    Value *negative = tegu_pe_with(pe, DO_LESS, x, 0);
    return tegu_pe_select(pe, negative, tegu_pe_negate(pe, x), x);
  }
  if (is_any(name, "lround", "lrint"))
    return tegu_pe_convert(pe, apply(pe, ir_names_maths(name, "lrint") ? "rint" : "round", x, NULL),
                           IR_I64);
  if (ir_names_maths(name, "exp10"))
    return apply(pe, "pow", tegu_pe_real(pe, 10), x);
  if (ir_names_maths(name, "nan"))
    return tegu_pe_real(pe, NAN);
  return classified(pe, name, tegu_pe_convert(pe, x, IR_F64));
}

static Value *maths_of_two(Pe *pe, const IrNode *function, Value *a, Value *b) {
  const char *name = function->text;
  if (ir_names_maths(name, "pow"))
    return power(pe, a, b);
  if (is_any(name, "fmin", "fmax"))
    return extreme(pe, ir_names_maths(name, "fmax"), a, b);
  if (is_any(name, "ldexp", "scalbn"))
    return product(pe, a, apply(pe, "exp2", b, NULL));
  if (ir_names_maths(name, "modf")) {
    Value *whole = apply(pe, "trunc", a, NULL);
    tegu_pe_store(pe, b, function->type, whole);
    return tegu_pe_binary(pe, DO_SUBTRACT, a, whole);
  }
  return ir_names_maths(name, "expect") ? a : NULL;
}

// NULL if no device has the function.
static Value *maths(Pe *pe, const IrNode *function, Value **arguments, int count) {
  const char *name = function->text;
  if (count == 0)
    return is_any(name, "huge_val", "inf") ? tegu_pe_real(pe, INFINITY) : NULL;
  if (count == 3 && ir_names_maths(name, "fma"))
    return tegu_pe_binary(pe, DO_ADD,
                          product(pe, tegu_pe_convert(pe, arguments[0], IR_F64), arguments[1]),
                          arguments[2]);
  Value *derived = count == 1   ? maths_of_one(pe, name, arguments[0])
                   : count == 2 ? maths_of_two(pe, function, arguments[0], arguments[1])
                                : NULL;
  int index = maths_named(name);
  if (derived || index < 0 || count != (tegu_maths[index].of_one ? 1 : 2))
    return derived;
  return tegu_pe_apply(pe, index, arguments[0], arguments[count - 1]);
}

// ---- The program's functions --------------------------------------------------------------------

static bool is_too_deep(const Pe *pe, const IrNode *function) {
  enum { MOST_RECURSIONS = 8 };
  int recursions = 0;
  for (const Scope *scope = pe->scope; scope; scope = scope->outer)
    recursions += scope->kind == ENDS_RETURN && scope->node == function;
  return recursions > MOST_RECURSIONS;
}

Value *tegu_pe_inline(Pe *pe, IrNode *function, Value **arguments, int count) {
  const Binding *bindings = pe->bindings;
  const IrNode *parameters = function->child[0];
  Scope scope;
  tegu_pe_open(pe, &scope, ENDS_RETURN, function);
  for (int i = 0; i < parameters->count; i++) {
    IrNode *parameter = parameters->child[i];
    Object *object = tegu_pe_local(pe, parameter, parameter->type);
    tegu_pe_bind(pe, parameter, object);
    if (i < count)
      tegu_pe_store(pe, tegu_pe_start_of(pe, object), parameter->type,
                    tegu_pe_cast(pe, arguments[i], parameter->type));
  }
  tegu_pe_run(pe, function->child[1]);
  tegu_pe_unbind(pe, bindings);
  return tegu_pe_close(pe, &scope);
}

typedef struct {
  IrNode *node;
  Value **arguments;
} Call;

static bool carries_field(const IrType *type) {
  if (type->op == IR_POINTER || type->op == IR_ARRAY)
    type = type->type;
  return ir_is_record(type) && type->extra != IR_PLAIN;
}

static Value *call_unseen(Pe *pe, const Call *call, const char *reason, bool hides_fields) {
  const IrNode *node = call->node;
  for (int i = 1; i < node->count; i++)
    hides_fields |= carries_field(node->child[i]->type);
  tegu_pe_obstacle(pe, reason, hides_fields);
  for (int i = 1; i < node->count; i++)
    tegu_pe_clobber(pe, call->arguments[i - 1], reason);
  return tegu_pe_unknown(pe, node->type, reason);
}

static const IrType *pointee(const IrNode *pointer) {
  while (pointer->kind == IR_CAST)
    pointer = pointer->child[0];
  return pointer->type->op == IR_POINTER || pointer->type->op == IR_ARRAY ? pointer->type->type
                                                                          : NULL;
}

// memset() to zero, and memcpy() between arrays of one type. False for other uses.
static bool move_block(Pe *pe, const Call *call, bool clears) {
  Value **arguments = call->arguments;
  const IrType *element = call->node->count == 4 ? pointee(call->node->child[1]) : NULL;
  if (!element || element->op > IR_UNION || arguments[0]->stage != POINTER ||
      arguments[0]->object->kind == HOST || !is_known(arguments[2]) ||
      (clears ? !is_exactly(arguments[1], 0) : pointee(call->node->child[2]) != element))
    return false;
  int64_t size = tegu_pe_bytes(pe, element), bytes = tegu_pe_pin(pe, arguments[2]);
  if (size < 1 || bytes % size || bytes / size > MAX_ARRAY)
    return false;
  Value *moved = tegu_pe_aggregate(pe, (int)(bytes / size));
  for (int i = 0; i < moved->count; i++)
    moved->items[i] =
        clears ? tegu_pe_zero(pe, element)
               : tegu_pe_load(pe, tegu_pe_element(pe, arguments[1], element, tegu_pe_int(pe, i)),
                              element);
  for (int i = 0; i < moved->count; i++)
    tegu_pe_store(pe, tegu_pe_element(pe, arguments[0], element, tegu_pe_int(pe, i)), element,
                  moved->items[i]);
  return true;
}

static bool locates_on_tree(const Pe *pe, const IrNode *function) {
  return is_over_items(pe) && is_on_tree(pe) && !strcmp(function->text, "tegu_locate");
}

// Whether a function without a definition is sure to leave fields and the mesh alone.
static bool is_harmless(const IrNode *function) {
  static const char *const ours[] = {"tegu_locate",       "tegu_fatal",         "tegu_fatal_at",
                                     "tegu_notice",       "tegu_shared_stream", "tegu_own_stream",
                                     "tegu_open_for_rank"};
  for (size_t n = 0; n < sizeof ours / sizeof *ours; n++)
    if (!strcmp(function->text, ours[n]))
      return true;
  return function->extra || !strncmp(function->text, "__builtin_", strlen("__builtin_"));
}

static Value *call_function(Pe *pe, const Call *call, IrNode *function) {
  int count = call->node->count - 1;
  if (is_on_tree(pe) && ir_is_word_access(function->text))
    return tegu_pe_word(pe, call->node->child[1]->type, call->arguments[0], call->arguments[1],
                        count > 2 ? call->arguments[2] : NULL);
  if (is_over_items(pe) && ir_is_item_access(function->text))
    return tegu_pe_item_call(pe, call->node, function->text, call->arguments);
  if (locates_on_tree(pe, function))
    return tegu_pe_locate(pe, call->node->type, call->arguments);
  if (ir_is_atomic(function->text))
    return tegu_pe_atomic(pe, function, call->arguments, count);
  if (function->child[1] && is_too_deep(pe, function))
    return call_unseen(pe, call, tegu_pe_format(pe, "%s calls itself", function->text), false);
  if (function->child[1])
    return tegu_pe_inline(pe, function, call->arguments, count);
  if (ir_is_block_move(function->text) && move_block(pe, call, !strcmp(function->text, "memset")))
    return call->arguments[0];
  Value *result = maths(pe, function, call->arguments, count);
  if (result)
    return function->type->op == IR_F32 ? tegu_pe_convert(pe, result, IR_F32) : result;
  pe->calls_unknown_code |= !is_harmless(function);
  pe->stores_anywhere |= ir_is_block_move(function->text);
  return call_unseen(pe, call, tegu_pe_format(pe, "it calls %s", function->text), false);
}

static Value *call_address(Pe *pe, Value *address, void *data) {
  if (address->stage == VARYING && address->items)
    return tegu_pe_dispatch(pe, address, call_address, data);
  if (!is_known(address)) {
    pe->puzzles++;
    return call_unseen(pe, data, "it picks a function by the point's data", true);
  }
  if (!tegu_pe_pin(pe, address)) { // on a path that the data never take
    tegu_pe_emit(pe, (Value){.op = DO_ASSERT,
                             .in = {tegu_pe_int(pe, 0)},
                             .text = "the function pointer is not NULL"});
    return NULL;
  }
  IrNode *function = tegu_ir_function_at((uintptr_t)address->now.integer);
  pe->calls_unknown_code |= !function;
  return function ? call_function(pe, data, function)
                  : call_unseen(pe, data, "it calls a function that qcc did not compile", false);
}

Value *tegu_pe_call(Pe *pe, IrNode *node) {
  IrNode *callee = node->child[0];
  Value *address =
      callee->kind == IR_CALLEE ? NULL : tegu_pe_number(pe, tegu_pe_evaluate(pe, callee));
  IrNode *function = address ? NULL : tegu_ir_text(node->program->unit, (int)callee->value);
  pe->at = node;
  if (function && !function->child[1] && !ir_is_maths(function->text) &&
      !ir_is_block_move(function->text) && !ir_is_atomic(function->text) &&
      !locates_on_tree(pe, function))
    tegu_pe_obstacle(pe, tegu_pe_format(pe, "it calls %s", function->text),
                     false); // before its arguments' own
  Call call = {node, tegu_pe_take(pe->job, (size_t)node->count, sizeof *call.arguments)};
  for (int i = 1; i < node->count; i++)
    call.arguments[i - 1] = tegu_pe_evaluate(pe, node->child[i]);
  pe->at = node;
  Value *result = address ? call_address(pe, address, &call) : call_function(pe, &call, function);
  pe->at = node;
  return result;
}
