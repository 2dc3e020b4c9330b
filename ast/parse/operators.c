// Builds expressions with their types, and checks their operands.
#include "ast/parse/parser.h"

static Type *unknown(void) {
  return type_basic(TYPE_UNKNOWN, false);
}

const char *type_text(Parser *p, const Type *type) {
  Text text = {.arena = p->arena};
  print_declarator(&text, type, "");
  return text.chars;
}

static void raise_height(Node *node, const Node *child) {
  if (child && child->height >= node->height)
    node->height = child->height + 1;
}

Node *finished(Parser *p, Node *node, Type *type) {
  node->type = type;
  raise_height(node, node->a);
  raise_height(node, node->b);
  raise_height(node, node->c);
  EACH(Node, item, node->list)
    raise_height(node, item);
  p->tallest = node->height > p->tallest ? node->height : p->tallest;
  if (node->height > MAX_HEIGHT)
    unit_fail(p->unit, node->place, "this expression chains more than %d operators: split it",
              MAX_HEIGHT);
  return node;
}

static Node *operation(Parser *p, NodeKind kind, Place place, Operator op, Node *a, Node *b) {
  Node *node = node_new(p->arena, kind, place);
  node->op = op;
  node->a = a;
  node->b = b;
  return node;
}

Node *make_integer(Parser *p, Place place, int64_t value) {
  Node *node = node_new(p->arena, NODE_INTEGER, place);
  node->integer = value;
  return finished(p, node, type_basic(TYPE_INT, false));
}

Node *make_name(Parser *p, Place place, Symbol *symbol) {
  Node *node = node_new(p->arena, NODE_NAME, place);
  node->symbol = symbol;
  node->text = symbol->name;
  use_symbol(p, symbol);
  return finished(p, node, symbol->type);
}

static bool is_address(const Type *type) {
  return type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION;
}

// The commonest slip is a field without its brackets.
_Noreturn static void fail_as_number(Parser *p, const Node *value) {
  const char *name = value->kind == NODE_NAME ? value->text : "f";
  if (type_role(value->type) == ROLE_SCALAR)
    unit_fail(p->unit, value->place, "a field is not a number: write %s[] for its value", name);
  if (is_handle(value->type))
    unit_fail(p->unit, value->place, "a %s is not a number: take a component, as in %s.x[]",
              type_text(p, value->type), name);
  unit_fail(p->unit, value->place, "a number is needed here, but this is a '%s'",
            type_text(p, value->type));
}

void check_condition(Parser *p, const Node *value) {
  if (value->type->record || value->type->kind == TYPE_VOID)
    fail_as_number(p, value);
}

static void check_number(Parser *p, const Node *value) {
  if (value->type->kind != TYPE_UNKNOWN && !type_is_number(value->type))
    fail_as_number(p, value);
}

static void check_integer(Parser *p, const Node *value, const char *use) {
  check_number(p, value);
  if (value->type->kind != TYPE_UNKNOWN && !type_is_integer(value->type))
    unit_fail(p->unit, value->place, "%s needs an integer, but this is a '%s': cast it to int", use,
              type_text(p, value->type));
}

void check_assignable(Parser *p, Type *type, const Node *value) {
  const Type *given = value->type;
  if (type->kind == TYPE_UNKNOWN || given->kind == TYPE_UNKNOWN || type->kind == TYPE_UNION)
    return;
  if (type_is_number(type))
    check_condition(p, value);
  bool real_and_address =
      (is_address(type) && given->kind >= TYPE_FLOAT && type_is_number(given)) ||
      (is_address(given) && type->kind >= TYPE_FLOAT && type_is_number(type));
  if (type->record == given->record && !real_and_address)
    return;
  const char *advice = "";
  if (type->kind == TYPE_POINTER && is_handle(type->base) && is_handle(given))
    advice = ": put it in braces to make a list";
  else if (is_handle(type) && type_is_number(given))
    advice = ": to set a field's values, write f[] = ... in a foreach() loop";
  unit_fail(p->unit, value->place, "a '%s' is needed here, but this is a '%s'%s",
            type_text(p, type), type_text(p, given), advice);
}

static bool is_lvalue(const Node *node) {
  while (node->kind == NODE_MEMBER)
    node = node->a;
  if (node->kind == NODE_NAME)
    return !node->symbol || node->symbol->kind == SYMBOL_VARIABLE;
  return node->kind == NODE_INDEX || node->kind == NODE_FIELD || node->kind == NODE_LITERAL ||
         node->kind == NODE_OPAQUE || (node->kind == NODE_UNARY && node->op == OP_DEREFERENCE);
}

void note_assignment(Parser *p, Node *target) {
  if (!is_lvalue(target))
    unit_fail(p->unit, target->place, "this cannot be assigned to: was '==' meant?");
  Symbol *variable = root_variable(target);
  if (variable && target->kind == NODE_NAME && variable->type->is_const)
    unit_fail(p->unit, target->place, "'%s' is read-only here: use a variable of your own",
              variable->name);
  if (variable)
    variable->is_assigned = true;
}

static Type *address_type(Parser *p, Node *operand) {
  Symbol *variable = root_variable(operand);
  if (variable) {
    variable->address_taken = true;
    variable->usage.escapes |= !p->context.loop;
  }
  return type_derived(p->arena, TYPE_POINTER, operand->type);
}

static Type *pointed_type(Parser *p, const Node *pointer) {
  if (pointer->type->kind == TYPE_UNKNOWN)
    return unknown();
  if (!is_address(pointer->type))
    unit_fail(p->unit, pointer->place, "a pointer or an array is needed here, but this is a '%s'",
              type_text(p, pointer->type));
  return pointer->type->kind == TYPE_FUNCTION ? pointer->type : pointer->type->base;
}

Node *make_unary(Parser *p, Place place, Operator op, Node *a) {
  Node *node = operation(p, NODE_UNARY, place, op, a, NULL);
  switch (op) {
  case OP_ADDRESS:
    return finished(p, node, address_type(p, a));
  case OP_DEREFERENCE:
    return finished(p, node, pointed_type(p, a));
  case OP_NOT:
    check_condition(p, a);
    return finished(p, node, type_basic(TYPE_INT, false));
  case OP_INCREMENT:
  case OP_DECREMENT:
    check_condition(p, a);
    note_assignment(p, a);
    return finished(p, node, a->type);
  default:
    check_number(p, a);
    return finished(p, node, type_promoted(a->type));
  }
}

static Type *binary_type(Parser *p, Operator op, const Node *a, const Node *b) {
  if (op == OP_COMMA)
    return type_decayed(p->arena, b->type);
  check_condition(p, a);
  check_condition(p, b);
  if (op >= OP_LESS)
    return type_basic(TYPE_INT, false);
  if (op == OP_SUBTRACT && is_address(a->type) && is_address(b->type))
    return type_basic(TYPE_LONG, false);
  if ((op == OP_ADD || op == OP_SUBTRACT) && (is_address(a->type) || is_address(b->type))) {
    check_integer(p, is_address(a->type) ? b : a, "an offset from a pointer");
    return type_decayed(p->arena, is_address(a->type) ? a->type : b->type);
  }
  check_number(p, a);
  check_number(p, b);
  if (op >= OP_REMAINDER) {
    const char *use = op == OP_BIT_XOR ? "'^' is no power (that is pow()), and" : "this operator";
    check_integer(p, a, use);
    check_integer(p, b, use);
  }
  return op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT ? type_promoted(a->type)
                                                     : type_common(a->type, b->type);
}

Node *make_binary(Parser *p, Place place, Operator op, Node *a, Node *b) {
  return finished(p, operation(p, NODE_BINARY, place, op, a, b), binary_type(p, op, a, b));
}

Node *make_assign(Parser *p, Place place, Operator op, Node *a, Node *b) {
  note_assignment(p, a);
  if (op == OP_NONE)
    check_assignable(p, a->type, b);
  else
    binary_type(p, op, a, b);
  return finished(p, operation(p, NODE_ASSIGN, place, op, a, b), a->type);
}

static Type *merged_type(Parser *p, Node *b, Node *c) {
  Type *left = type_decayed(p->arena, b->type), *right = type_decayed(p->arena, c->type);
  if (left->kind == TYPE_VOID || right->kind == TYPE_VOID)
    return type_basic(TYPE_VOID, false);
  if (left->record || right->record) {
    check_assignable(p, left, c);
    return left;
  }
  if (left->kind == TYPE_POINTER && (right->kind != TYPE_POINTER || left->base->kind != TYPE_VOID))
    return left;
  return right->kind == TYPE_POINTER ? right : type_common(left, right);
}

Node *make_conditional(Parser *p, Place place, Node *a, Node *b, Node *c) {
  Node *node = operation(p, NODE_CONDITIONAL, place, OP_NONE, a, b);
  node->c = c;
  check_condition(p, a);
  return finished(p, node, merged_type(p, b ? b : a, c));
}

Node *make_member(Parser *p, Place place, Node *a, const char *name) {
  int path[MAX_MEMBER_PATH];
  if (a->type->kind == TYPE_UNKNOWN) {
    Node *node = operation(p, NODE_MEMBER, place, OP_NONE, a, NULL);
    node->text = name;
    node->integer = -1;
    return finished(p, node, unknown());
  }
  int length = a->type->record ? find_member(a->type->record, name, path, MAX_MEMBER_PATH) : 0;
  for (int step = 0; step < length; step++) {
    const Member *member = a->type->record->members.items[path[step]];
    a = finished(p, operation(p, NODE_MEMBER, place, OP_NONE, a, NULL), member->type);
    a->text = member->name;
    a->integer = path[step];
  }
  return length ? a : NULL;
}

Node *make_index(Parser *p, Place place, Node *a, Node *b) {
  check_integer(p, b, "an index");
  return finished(p, operation(p, NODE_INDEX, place, OP_NONE, a, b), pointed_type(p, a));
}

Node *make_literal(Parser *p, Node *braces) {
  return finished(p, operation(p, NODE_LITERAL, braces->place, OP_NONE, braces, NULL),
                  braces->type);
}

// Braces keep one more than their highest entry's number in `integer`.
void add_entry(Parser *p, Node *braces, int64_t number, Node *value) {
  Node *entry = operation(p, NODE_ENTRY, value->place, OP_NONE, value, NULL);
  entry->integer = number;
  braces->integer = number < braces->integer ? braces->integer : number + 1;
  list_push(p->arena, &braces->list, finished(p, entry, value->type));
}
