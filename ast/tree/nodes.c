// Making, copying, walking and evaluating nodes.
#include "ast/tree/ast.h"

Node *node_new(Arena *arena, NodeKind kind, Place place) {
  Node *node = arena_take(arena, sizeof *node);
  node->kind = kind;
  node->place = place;
  return node;
}

Node *node_verbatim(Arena *arena, Place place, const char *text) {
  Node *node = node_new(arena, NODE_VERBATIM, place);
  node->text = text;
  return node;
}

Node *node_copy(Arena *arena, const Node *node) {
  if (!node)
    return NULL;
  Node *copy = arena_take(arena, sizeof *copy);
  *copy = *node;
  copy->a = node_copy(arena, node->a);
  copy->b = node_copy(arena, node->b);
  copy->c = node_copy(arena, node->c);
  copy->list = (List){0};
  EACH(Node, item, node->list)
    list_push(arena, &copy->list, node_copy(arena, item));
  return copy;
}

typedef void (*Visitor)(Node *child, void *context);

// A typedef's lengths were evaluated where it was declared.
static void each_length(const Type *type, Visitor visit, void *context) {
  for (; type && !type->spelling && type->kind != TYPE_FUNCTION; type = type->base)
    if (type->kind == TYPE_ARRAY && type->length_node)
      visit(type->length_node, context);
}

static void each_loop_child(const Loop *loop, Visitor visit, void *context) {
  EACH(Node, argument, loop->arguments)
    visit(argument, context);
  EACH(Reduction, reduction, loop->reductions)
    if (reduction->count)
      visit(reduction->count, context);
  for (int part = 0; part < loop->part_count; part++)
    visit(loop->parts[part].body, context);
}

void node_each_child(Node *node, Visitor visit, void *context) {
  if (node->kind == NODE_LOOP)
    each_loop_child(node->loop, visit, context);
  else if (node->kind == NODE_DECLARATION)
    each_length(node->symbol->type, visit, context);
  else if (node->kind == NODE_CAST)
    each_length(node->type, visit, context);
  else if (node->kind == NODE_SIZEOF && !node->a)
    each_length(node->operand, visit, context);
  Node *children[] = {node->a, node->b, node->c};
  if (node->kind == NODE_DO)
    children[0] = node->b, children[1] = node->a;
  else if (node->kind == NODE_FOR)
    children[1] = node->c, children[2] = node->b;
  for (int at = 0; at < 3; at++)
    if (children[at])
      visit(children[at], context);
  EACH(Node, item, node->list)
    visit(item, context);
}

const char *operator_spelling(Operator op) {
  static const char *const spellings[] = {"",  "+", "-", "*",  "/",  "%",  "<<", ">>", "&",  "|",
                                          "^", "<", ">", "<=", ">=", "==", "!=", "&&", "||", ",",
                                          "+", "-", "!", "~",  "&",  "*",  "++", "--"};
  return spellings[op];
}

int operator_precedence(Operator op) {
  static const int levels[] = {0, 9, 9, 10, 10, 10, 8, 8, 5, 3, 4, 7, 7, 7, 7, 6, 6, 2, 1, 0};
  return levels[op];
}

static int64_t wrapped(uint64_t value, const Type *type) {
  switch (type->kind) {
  case TYPE_BOOL:
    return value != 0;
  case TYPE_CHAR:
    return type->is_unsigned ? (int64_t)(uint8_t)value : (int64_t)(int8_t)value;
  case TYPE_SHORT:
    return type->is_unsigned ? (int64_t)(uint16_t)value : (int64_t)(int16_t)value;
  case TYPE_INT:
    return type->is_unsigned ? (int64_t)(uint32_t)value : (int64_t)(int32_t)value;
  default:
    return (int64_t)value;
  }
}

static bool fold_division(Operator op, int64_t a, int64_t b, bool is_unsigned, uint64_t *value) {
  if (b == 0 || (a == INT64_MIN && b == -1))
    return false;
  if (is_unsigned)
    *value = op == OP_DIVIDE ? (uint64_t)a / (uint64_t)b : (uint64_t)a % (uint64_t)b;
  else
    *value = op == OP_DIVIDE ? a / b : a % b;
  return true;
}

static bool fold_binary(const Node *node, uint64_t *value) {
  int64_t a, b;
  if (node->op == OP_COMMA || !node_constant(node->b, &b) || !node_constant(node->a, &a))
    return false;
  const Type *common = type_common(node->a->type, node->b->type);
  uint64_t x = wrapped(a, common), y = wrapped(b, common);
  int order = common->is_unsigned ? (x > y) - (x < y) : (a > b) - (a < b);
  if (node->op == OP_DIVIDE || node->op == OP_REMAINDER)
    return fold_division(node->op, (int64_t)x, (int64_t)y, common->is_unsigned, value);
  int shift = (int)(b & 63);
  const uint64_t results[] = {[OP_ADD] = x + y,
                              [OP_SUBTRACT] = x - y,
                              [OP_MULTIPLY] = x * y,
                              [OP_SHIFT_LEFT] = (uint64_t)a << shift,
                              [OP_SHIFT_RIGHT] = node->type->is_unsigned ? (uint64_t)a >> shift
                                                                         : (uint64_t)(a >> shift),
                              [OP_BIT_AND] = x & y,
                              [OP_BIT_OR] = x | y,
                              [OP_BIT_XOR] = x ^ y,
                              [OP_LESS] = (order < 0),
                              [OP_GREATER] = (order > 0),
                              [OP_LESS_EQUAL] = order <= 0,
                              [OP_GREATER_EQUAL] = order >= 0,
                              [OP_EQUAL] = order == 0,
                              [OP_NOT_EQUAL] = order != 0,
                              [OP_AND] = a && b,
                              [OP_OR] = a || b};
  *value = results[node->op];
  return true;
}

static bool fold_unary(const Node *node, uint64_t *value) {
  int64_t a;
  if (node->op > OP_COMPLEMENT || !node_constant(node->a, &a))
    return false;
  const uint64_t results[] = {
      [OP_PLUS] = a, [OP_NEGATE] = -(uint64_t)a, [OP_NOT] = !a, [OP_COMPLEMENT] = ~(uint64_t)a};
  *value = results[node->op];
  return true;
}

static bool fold(const Node *node, int64_t *value) {
  switch (node->kind) {
  case NODE_INTEGER:
    *value = node->integer;
    return true;
  case NODE_NAME:
    *value = node->symbol ? node->symbol->value : 0;
    return node->symbol && node->symbol->kind == SYMBOL_ENUMERATOR;
  case NODE_SIZEOF:
    *value = type_size(node->operand);
    return *value >= 0;
  case NODE_CAST:
    if (node->a->kind != NODE_REAL)
      return node_constant(node->a, value);
    if (!(node->a->real < 1e18))
      return false;
    *value = node->type->kind == TYPE_BOOL ? node->a->real != 0 : (int64_t)node->a->real;
    return true;
  case NODE_UNARY:
    return fold_unary(node, (uint64_t *)value);
  case NODE_BINARY:
    return fold_binary(node, (uint64_t *)value);
  case NODE_CONDITIONAL:
    if (!node_constant(node->a, value))
      return false;
    return *value ? !node->b || node_constant(node->b, value) : node_constant(node->c, value);
  default:
    return false;
  }
}

bool node_constant(const Node *node, int64_t *value) {
  int64_t folded = 0;
  if (!node->type || !type_is_integer(node->type) || !fold(node, &folded))
    return false;
  *value = wrapped(folded, node->type);
  return true;
}

Symbol *root_variable(const Node *node) {
  while (node->kind == NODE_MEMBER ||
         (node->kind == NODE_INDEX && node->a->type->kind == TYPE_ARRAY))
    node = node->a;
  return node->kind == NODE_NAME ? node->symbol : NULL;
}

bool is_part_of(const Node *node, const Symbol *variable) {
  while (node->kind == NODE_MEMBER || node->kind == NODE_INDEX)
    node = node->a;
  return node->kind == NODE_NAME && node->symbol == variable;
}

bool node_same_variable(const Node *a, const Node *b) {
  if (a->kind == NODE_MEMBER && b->kind == NODE_MEMBER)
    return a->integer == b->integer && node_same_variable(a->a, b->a);
  return a->kind == NODE_NAME && b->kind == NODE_NAME && a->symbol == b->symbol;
}
