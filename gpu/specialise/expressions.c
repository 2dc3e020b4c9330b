// Expressions, other than calls.
#include "gpu/specialise/evaluator.h"

static bool is_pointer(const IrType *type) {
  return type->op == IR_POINTER || type->op == IR_ARRAY;
}

Value *tegu_pe_cast(Pe *pe, Value *value, const IrType *type) {
  if (type->op == IR_VOID)
    return tegu_pe_int(pe, 0);
  return type->op <= IR_POINTER ? tegu_pe_convert(pe, value, type->op) : value;
}

// ---- Initializers -------------------------------------------------------------------------------

Value *tegu_pe_zero(Pe *pe, const IrType *type) {
  if (!ir_is_record(type) && type->op != IR_ARRAY)
    return tegu_pe_constant(pe, promoted(type->op), (TeguNumber){0});
  int count = type->op == IR_ARRAY   ? (int)tegu_pe_length(pe, type)
              : type->op == IR_UNION ? 1
                                     : type->count;
  Value *value = tegu_pe_aggregate(pe, count > 0 ? count : 0);
  for (int i = 0; i < count; i++)
    value->items[i] = tegu_pe_zero(pe, ir_is_record(type) ? type->child[i]->type : type->type);
  return value;
}

static void fill(Pe *pe, Value *place, const IrType *type, IrNode *initializer) {
  if (initializer->kind != IR_BRACES) {
    tegu_pe_store(pe, place, type, tegu_pe_cast(pe, tegu_pe_evaluate(pe, initializer), type));
    return;
  }
  for (int i = 0; i < initializer->count; i++) {
    const IrNode *entry = initializer->child[i];
    if (ir_is_record(type))
      fill(pe, tegu_pe_member(pe, place, type, (int)entry->value), type->child[entry->value]->type,
           entry->child[0]);
    else if (type->op == IR_ARRAY)
      fill(pe, tegu_pe_element(pe, place, type->type, tegu_pe_int(pe, entry->value)), type->type,
           entry->child[0]);
    else
      fill(pe, place, type, entry->child[0]);
  }
}

void tegu_pe_initialise(Pe *pe, Value *place, const IrType *type, IrNode *initializer) {
  if (!initializer || initializer->kind == IR_BRACES)
    tegu_pe_store(pe, place, type, tegu_pe_zero(pe, type));
  if (initializer)
    fill(pe, place, type, initializer);
}

// ---- Places -------------------------------------------------------------------------------------

static Value *variable_place(Pe *pe, IrNode *node) {
  Object *object = node->program->variables[node->value];
  if (!object && node->extra) {
    uintptr_t address = (uintptr_t)node->program->unit->globals[node->extra - 1];
    object = tegu_pe_host(pe, tegu_pe_address(pe, address), node, node->op);
  }
  return object ? tegu_pe_start_of(pe, object)
                : tegu_pe_unknown_number(pe, IR_POINTER, "it uses a variable that is out of reach");
}

// IR_FIELD gives a place, and IR_MOVE a Point.
static Value *stencil(Pe *pe, IrNode *node) {
  Value *operands[6];
  for (int i = 0; i < 6; i++)
    operands[i] = i < node->count ? tegu_pe_evaluate(pe, node->child[i]) : tegu_pe_int(pe, 0);
  pe->at = node;
  const IrType *point = node->child[0]->type;
  if (node->kind == IR_MOVE)
    return tegu_pe_move(pe, point, operands[0], node->op, operands + 1);
  Value *handle = operands[5]->stage == AGGREGATE ? operands[5]->items[0] : operands[5];
  return tegu_pe_cell(pe, point, operands[0], node->op, operands + 1, handle);
}

static Value *element_place(Pe *pe, IrNode *node) {
  int base = !is_pointer(node->child[0]->type);
  Value *pointer = tegu_pe_evaluate(pe, node->child[base]);
  return tegu_pe_element(pe, pointer, node->type, tegu_pe_evaluate(pe, node->child[!base]));
}

static Value *temporary(Pe *pe, IrNode *node, IrNode *initializer) {
  Value *place = tegu_pe_start_of(pe, tegu_pe_local(pe, node, node->type));
  tegu_pe_initialise(pe, place, node->type, initializer);
  return place;
}

Value *tegu_pe_place(Pe *pe, IrNode *node) {
  switch (node->kind) {
  case IR_VARIABLE:
    return variable_place(pe, node);
  case IR_MEMBER:
    return tegu_pe_member(pe, tegu_pe_place(pe, node->child[0]), node->child[0]->type,
                          (int)node->value);
  case IR_INDEX:
    return element_place(pe, node);
  case IR_FIELD:
    return stencil(pe, node);
  case IR_LITERAL:
    return temporary(pe, node, node->child[0]);
  case IR_CALLEE:
    return tegu_pe_evaluate(pe, node);
  case IR_OPAQUE:
    tegu_pe_evaluate(pe, node);
    return tegu_pe_unknown_number(pe, IR_POINTER, node->text);
  default:
    if (node->kind == IR_UNARY && node->op == IR_DEREFERENCE)
      return tegu_pe_evaluate(pe, node->child[0]);
    return temporary(pe, node, node);
  }
}

static Value *value_at(Pe *pe, IrNode *node) {
  Value *place = tegu_pe_place(pe, node);
  if (node->type->op == IR_ARRAY)
    return tegu_pe_decay(pe, place, node);
  if (node->kind != IR_VARIABLE)
    pe->at = node;
  return node->type->op == IR_CODE ? place : tegu_pe_load(pe, place, node->type);
}

// ---- Operators ----------------------------------------------------------------------------------

static Value *combine(Pe *pe, IrOperator op, Value *a, const IrType *a_type, Value *b,
                      const IrType *b_type) {
  static const Op ops[] = {[IR_ADD] = DO_ADD,
                           [IR_SUBTRACT] = DO_SUBTRACT,
                           [IR_MULTIPLY] = DO_MULTIPLY,
                           [IR_DIVIDE] = DO_DIVIDE,
                           [IR_REMAINDER] = DO_REMAINDER,
                           [IR_SHIFT_LEFT] = DO_SHIFT_LEFT,
                           [IR_SHIFT_RIGHT] = DO_SHIFT_RIGHT,
                           [IR_BIT_AND] = DO_BIT_AND,
                           [IR_BIT_OR] = DO_BIT_OR,
                           [IR_BIT_XOR] = DO_BIT_XOR,
                           [IR_LESS] = DO_LESS,
                           [IR_GREATER] = DO_LESS,
                           [IR_LESS_EQUAL] = DO_LESS_EQUAL,
                           [IR_GREATER_EQUAL] = DO_LESS_EQUAL,
                           [IR_EQUAL] = DO_EQUAL,
                           [IR_NOT_EQUAL] = DO_NOT_EQUAL};
  if (op == IR_ADD && is_pointer(b_type))
    return tegu_pe_element(pe, b, b_type->type, a);
  if (op == IR_SUBTRACT && is_pointer(b_type))
    return tegu_pe_distance(pe, a, b, b_type->type);
  if (op <= IR_SUBTRACT && is_pointer(a_type))
    return tegu_pe_element(pe, a, a_type->type, op == IR_ADD ? b : tegu_pe_negate(pe, b));
  if (tegu_pe_same_base(a, b) && a->stage == POINTER)
    a = a->in[0], b = b->in[0];
  bool swaps = op == IR_GREATER || op == IR_GREATER_EQUAL;
  return tegu_pe_binary(pe, ops[op], swaps ? b : a, swaps ? a : b);
}

// Assignments and increments. `operand` is NULL for a step of 1.
static Value *update(Pe *pe, IrNode *node, IrOperator op, IrNode *operand) {
  IrNode *target = node->child[0];
  Value *value = operand ? tegu_pe_evaluate(pe, operand) : tegu_pe_int(pe, 1);
  Value *place = tegu_pe_place(pe, target), *before = NULL;
  pe->at = node;
  if (op != IR_SET) {
    before = tegu_pe_load(pe, place, target->type);
    value = combine(pe, op, before, target->type, value,
                    operand ? operand->type : node->program->types);
  }
  value = tegu_pe_cast(pe, value, target->type);
  tegu_pe_store(pe, place, target->type, value);
  return node->kind == IR_POSTFIX ? before : value;
}

static Value *unary(Pe *pe, IrNode *node) {
  IrNode *operand = node->child[0];
  switch (node->op) {
  case IR_INCREMENT:
  case IR_DECREMENT:
    return update(pe, node, node->op == IR_INCREMENT ? IR_ADD : IR_SUBTRACT, NULL);
  case IR_ADDRESS:
    return tegu_pe_place(pe, operand);
  case IR_DEREFERENCE:
    return value_at(pe, node);
  case IR_NEGATE:
    return tegu_pe_negate(pe, tegu_pe_evaluate(pe, operand));
  case IR_NOT:
    return tegu_pe_not(pe, tegu_pe_evaluate(pe, operand));
  case IR_COMPLEMENT:
    return tegu_pe_with(pe, DO_BIT_XOR, tegu_pe_evaluate(pe, operand), -1);
  default:
    return tegu_pe_evaluate(pe, operand);
  }
}

// One arm of a conditional: a node or a value, converted to a type.
typedef struct {
  IrNode *node;
  Value *value;
  const IrType *type; // NULL for a truth value
} Arm;

static Value *run_arm(Pe *pe, void *data) {
  const Arm *arm = data;
  Value *value = arm->node ? tegu_pe_evaluate(pe, arm->node) : arm->value;
  return arm->type ? tegu_pe_cast(pe, value, arm->type) : tegu_pe_truth(pe, value);
}

static Value *choose_arm(Pe *pe, Value *condition, bool structural, Arm then, Arm otherwise) {
  structural |= tegu_ir_is_structural(then.node) || tegu_ir_is_structural(otherwise.node);
  return tegu_pe_choose(pe, tegu_pe_truth(pe, condition), structural, (Action){run_arm, &then},
                        (Action){run_arm, &otherwise});
}

static Value *conditional(Pe *pe, IrNode *node) {
  Value *condition = tegu_pe_evaluate(pe, node->child[0]);
  const IrType *type = node->type;
  return choose_arm(pe, condition, is_pointer(type) || type->extra != IR_PLAIN,
                    (Arm){node->child[1], condition, type}, (Arm){node->child[2], NULL, type});
}

static Value *binary(Pe *pe, IrNode *node) {
  IrNode *left = node->child[0], *right = node->child[1];
  Value *a = tegu_pe_evaluate(pe, left);
  if (node->op == IR_AND)
    return choose_arm(pe, a, false, (Arm){.node = right}, (Arm){.value = tegu_pe_int(pe, 0)});
  if (node->op == IR_OR)
    return choose_arm(pe, a, false, (Arm){.value = tegu_pe_int(pe, 1)}, (Arm){.node = right});
  Value *b = tegu_pe_evaluate(pe, right);
  if (node->op == IR_COMMA)
    return b;
  pe->at = node;
  Value *result = combine(pe, node->op, a, left->type, b, right->type);
  return node->type->op == IR_F32 ? tegu_pe_convert(pe, result, IR_F32) : result;
}

// ---- The rest -----------------------------------------------------------------------------------

static Value *assertion(Pe *pe, IrNode *node) {
  Value *holds = tegu_pe_truth(pe, tegu_pe_evaluate(pe, node->child[0]));
  pe->at = node;
  if (!is_exactly(holds, 1))
    tegu_pe_emit(pe, (Value){.op = DO_ASSERT, .in = {holds}, .text = node->text});
  return tegu_pe_int(pe, 0);
}

static Value *opaque(Pe *pe, IrNode *node) {
  for (int i = 0; i < node->count; i++)
    tegu_pe_run(pe, node->child[i]);
  pe->at = node;
  if (node->count)
    tegu_pe_obstacle(pe, node->text, false);
  return node->type->op == IR_ARRAY ? tegu_pe_unknown_number(pe, IR_POINTER, node->text)
                                    : tegu_pe_unknown(pe, node->type, node->text);
}

static Value *number(Pe *pe, const IrNode *node, IrTypeKind written_as, int64_t bits) {
  if (node->type->op > IR_POINTER)
    return tegu_pe_unknown(pe, node->type, "it uses a type that only the host has");
  return tegu_pe_cast(pe, tegu_pe_constant(pe, written_as, (TeguNumber){bits}), node->type);
}

static Value *evaluate(Pe *pe, IrNode *node) {
  switch (node->kind) {
  case IR_INTEGER:
    return number(pe, node, IR_I64, node->value);
  case IR_REAL:
    return number(pe, node, IR_F64, node->value);
  case IR_SIZEOF:
    return number(pe, node, IR_I64, tegu_pe_bytes(pe, node->child[0]->type));
  case IR_CALLEE:
    return tegu_pe_address(pe, (uintptr_t)node->program->unit->functions[node->extra - 1]);
  case IR_UNARY:
  case IR_POSTFIX:
    return unary(pe, node);
  case IR_BINARY:
    return binary(pe, node);
  case IR_ASSIGN:
    return update(pe, node, node->op, node->child[1]);
  case IR_CONDITIONAL:
    return conditional(pe, node);
  case IR_CALL:
    return tegu_pe_call(pe, node);
  case IR_CAST:
    return tegu_pe_cast(pe, tegu_pe_evaluate(pe, node->child[0]), node->type);
  case IR_STATEMENTS:
    return tegu_pe_run_block(pe, node->child[0]);
  case IR_MOVE:
    return stencil(pe, node);
  case IR_ASSERT:
    return assertion(pe, node);
  case IR_OPAQUE:
    return opaque(pe, node);
  default:
    return value_at(pe, node);
  }
}

Value *tegu_pe_evaluate(Pe *pe, IrNode *node) {
  enum { MOST_STEPS = 3000000 };
  static const char too_long[] = "it is too long for a kernel";
  if (++pe->steps > MOST_STEPS) {
    tegu_pe_obstacle(pe, too_long, true);
    return tegu_pe_unknown_number(pe, node->type->op, too_long);
  }
  Value *value = evaluate(pe, node);
  return value ? value : tegu_pe_zero(pe, node->type); // of a function that returns nothing
}
