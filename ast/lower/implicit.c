// The variables that come with a Point: x, y, Delta and their like. The core's macro
// POINT_VARIABLES() declares them all, and those that nothing uses are dropped again.
#include "ast/parse/parser.h"

static void count_mentions(Node *node, void *context) {
  if (node->kind == NODE_NAME && node->symbol)
    node->symbol->usage.mentions++;
  node_each_child(node, count_mentions, context);
}

static void find_effect(Node *node, void *found) {
  bool is_step =
      (node->kind == NODE_UNARY || node->kind == NODE_POSTFIX) && node->op >= OP_INCREMENT;
  if (node->kind == NODE_ASSIGN || is_step) {
    const Symbol *target = root_variable(node->a);
    *(bool *)found |= !target || !target->usage.is_implicit || target->usage.mentions > 0;
  }
  node_each_child(node, find_effect, found);
}

static bool is_needed(Node *statement) {
  if (statement->kind == NODE_DECLARATION)
    return statement->symbol->kind != SYMBOL_VARIABLE || statement->symbol->usage.mentions > 0;
  bool has_effect = statement->kind != NODE_EXPRESSION || statement->a->kind == NODE_CALL;
  find_effect(statement, &has_effect);
  return has_effect;
}

static void drop_unused(List *statements) {
  int first = statements->count;
  for (int at = statements->count - 1; at >= 0; at--)
    if (is_needed(statements->items[at])) {
      count_mentions(statements->items[at], NULL);
      statements->items[--first] = statements->items[at];
    }
  *statements =
      (List){statements->items + first, statements->count - first, statements->count - first};
}

// A parameter keeps its meaning, and the variable of the same name steps aside.
static void yield_to_parameter(Parser *p, Symbol *variable) {
  Binding *binding = name_of(p, variable->name)->binding;
  const Binding *outer = visible(p, binding->hidden);
  if (binding->symbol == variable && outer && outer->depth == p->depth - 1 &&
      outer->symbol->is_parameter) {
    binding->symbol = outer->symbol;
    variable->name = arena_format(p->arena, "tegu_%s", variable->name);
  }
}

static void declare_implicit_variables(Parser *p, const Token *at, Range steps) {
  List each = range_split(p->arena, steps, ",");
  EACH(Range, step, each)
    statements_of(p, quote(p, at, "int %sg = %R;", &"i\0j\0k"[2 * (step_at % 3)], *step));
  if (name_of(p, "POINT_VARIABLES")->macro)
    statements_of(p, quote(p, at, "POINT_VARIABLES();"));
  EACH(Node, statement, p->context.block->list) {
    statement->place = place_of(at);
    if (statement->kind != NODE_DECLARATION || statement->symbol->is_global)
      continue;
    struct Usage *usage = &statement->symbol->usage;
    usage->is_implicit = usage->may_be_unused = true;
    usage->mentions = 0;
    yield_to_parameter(p, statement->symbol);
  }
}

void with_implicit_variables(Parser *p, const Token *at, Range steps, void (*parse)(Parser *)) {
  nest(p);
  Node *outer = open_block(p, at);
  declare_implicit_variables(p, at, steps);
  Node *prologue = open_block(p, at);
  parse(p);
  Node *body = close_block(p, prologue);
  drop_unused(&prologue->list);
  const Node *only = body->list.count == 1 ? body->list.items[0] : NULL;
  emit(p, only && only->kind == NODE_BLOCK ? body->list.items[0] : body);
  emit(p, close_block(p, outer));
  p->nesting--;
}
