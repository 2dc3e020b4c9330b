// Operands get parentheses wherever a compiler would suggest them, and not only where C needs them.
#include "ast/print/print.h"
#include "ir/ir.h"

#include <string.h>

static void put(Printer *printer, const char *chars) {
  text_put(printer->out, chars, strlen(chars));
}

static void print_wrapped(Printer *printer, const Node *node, bool wraps) {
  put(printer, wraps ? "(" : "");
  print_effect(printer, node);
  put(printer, wraps ? ")" : "");
}

static bool is_infix(const Node *node) {
  return node->kind == NODE_BINARY || node->kind == NODE_ASSIGN || node->kind == NODE_CONDITIONAL;
}

static void print_operand(Printer *printer, const Node *node) {
  print_wrapped(printer, node,
                is_infix(node) || node->kind == NODE_UNARY || node->kind == NODE_CAST);
}

void print_value(Printer *printer, const Node *node) {
  print_wrapped(printer, node, node->kind == NODE_BINARY && node->op == OP_COMMA);
}

void print_condition(Printer *printer, const Node *node) {
  print_wrapped(printer, node, node->kind == NODE_ASSIGN);
}

static void print_values(Printer *printer, const List *values, const char *before) {
  EACH(Node, value, *values) {
    put(printer, value_at ? ", " : before);
    print_value(printer, value);
  }
}

static void print_access_arguments(Printer *printer, const Node *node) {
  print_value(printer, node->b);
  if (node->a) {
    put(printer, ", ");
    print_value(printer, node->a);
  }
  print_values(printer, &node->list, ", ");
}

static void print_access(Printer *printer, const char *function, const Node *node) {
  text_add(printer->out, "%s(", function);
  print_access_arguments(printer, node);
  put(printer, ")");
}

// A loop checks its fields before it starts, for the functions that it calls too. Nothing does so
// for a Point that the program got from locate() or its like.
static bool is_located(const Node *point) {
  while (point->kind == NODE_MOVE)
    point = point->b;
  const Symbol *variable = point->kind == NODE_NAME ? point->symbol : NULL;
  if (!variable || variable->is_parameter || (variable->loop && variable->loop->point == variable))
    return false;
  return !variable->initializer || variable->initializer->kind == NODE_CALL;
}

static void print_located(Printer *printer, const Node *node, bool is_target) {
  put(printer, is_target ? "(*tegu_located_at(" : "(tegu_located_get(");
  text_add_quoted(printer->out, node->place.file);
  text_add(printer->out, ", %d, ", node->place.line);
  print_access_arguments(printer, node);
  put(printer, "))");
}

static void print_field(Printer *printer, const Node *node, bool is_target) {
  if (printer->unit && is_located(node->b)) {
    print_located(printer, node, is_target);
    return;
  }
  int view = view_number(printer, node);
  if (view < 0) {
    print_access(printer, is_target ? "(*tegu_at" : "(tegu_get", node);
    put(printer, ")");
    return;
  }
  text_add(printer->out, "(*tegu_in(&tegu_view_%d, &tegu_steps, point", view);
  print_values(printer, &(List){node->list.items, 3, 3}, ", ");
  put(printer, "))");
}

static void print_target(Printer *printer, const Node *node) {
  if (node->kind == NODE_FIELD)
    print_field(printer, node, true);
  else
    print_operand(printer, node);
}

// A chain of like operators stays flat, since compilers limit how deep parentheses nest.
static void print_binary(Printer *printer, const Node *node) {
  const Node *left = node->a;
  bool is_chain = left->kind == NODE_BINARY &&
                  operator_precedence(left->op) == operator_precedence(node->op) &&
                  (node->op < OP_LESS || node->op >= OP_AND);
  if (is_chain)
    print_effect(printer, left);
  else
    print_operand(printer, left);
  text_add(printer->out, node->op == OP_COMMA ? "%s " : " %s ", operator_spelling(node->op));
  print_operand(printer, node->b);
}

static void print_conditional(Printer *printer, const Node *node) {
  print_operand(printer, node->a);
  put(printer, " ? ");
  if (node->b)
    print_operand(printer, node->b);
  put(printer, " : ");
  if (node->c->kind == NODE_CONDITIONAL)
    print_effect(printer, node->c);
  else
    print_operand(printer, node->c);
}

// The members of an anonymous struct or union are named as if they were the outer one's.
static void print_entries(Printer *printer, const Node *braces) {
  const Record *record = braces->type->record;
  EACH(Node, entry, braces->list) {
    const Member *member = record ? record->members.items[entry->integer] : NULL;
    if (member && !member->name && entry->a->kind == NODE_BRACES) {
      print_entries(printer, entry->a);
      continue;
    }
    const Node *before = entry_at ? braces->list.items[entry_at - 1] : NULL;
    if (member && member->name)
      text_add(printer->out, ".%s = ", member->name);
    else if (!member && entry->integer != (before ? before->integer + 1 : 0))
      text_add(printer->out, "[%lld] = ", (long long)entry->integer);
    print_value(printer, entry->a);
    put(printer, ", ");
  }
}

static void print_member(Printer *printer, const Node *node) {
  const Node *object = node->a;
  while (object->kind == NODE_MEMBER && !object->text)
    object = object->a;
  bool is_arrow = object->kind == NODE_UNARY && object->op == OP_DEREFERENCE;
  print_operand(printer, is_arrow ? object->a : object);
  text_add(printer->out, "%s%s", is_arrow ? "->" : ".", node->text);
}

static void print_in_parentheses(Printer *printer, const Type *type) {
  put(printer, "(");
  print_declarator(printer->out, type, "");
  put(printer, ")");
}

static void print_opaque(Printer *printer, const Node *node) {
  int next = 0;
  for (const char *at = node->text; *at; at++)
    if (*at == '$' && next < node->list.count)
      print_value(printer, node->list.items[next++]);
    else
      text_put(printer->out, at, 1);
}

static void print_assertion(Printer *printer, const Node *node) {
  put(printer, "(");
  print_operand(printer, node->a);
  put(printer, " ? (void)0 : tegu_assertion_failed(");
  text_add_quoted(printer->out, node->place.file);
  text_add(printer->out, ", %d, ", node->place.line);
  text_add_quoted(printer->out, node->text);
  put(printer, "))");
}

static void print_unary(Printer *printer, const Node *node) {
  if (node->kind == NODE_UNARY)
    put(printer, operator_spelling(node->op));
  if (node->op == OP_ADDRESS || node->op >= OP_INCREMENT)
    print_target(printer, node->a);
  else
    print_operand(printer, node->a);
  if (node->kind == NODE_POSTFIX)
    put(printer, operator_spelling(node->op));
}

static void print_literal(Printer *printer, const Node *node) {
  bool is_bare = node->a->kind != NODE_BRACES; // a string for an array
  print_in_parentheses(printer, node->type);
  put(printer, is_bare ? "{" : "");
  print_effect(printer, node->a);
  put(printer, is_bare ? "}" : "");
}

// ---- A NaN enters a minimum or a maximum and stays there, as it does in a kernel.

static const Reduction *extreme_among(const Printer *printer, const Node *a, const Node *b) {
  if (!printer->loop || !type_is_number(a->type) || !type_is_number(b->type) ||
      (type_is_integer(a->type) && type_is_integer(b->type)))
    return NULL;
  EACH(Reduction, reduction, printer->loop->reductions)
    if (is_extremum(reduction) &&
        (is_part_of(a, reduction->variable) || is_part_of(b, reduction->variable)))
      return reduction;
  return NULL;
}

static void print_pair(Printer *printer, const Node *a, const Node *b) {
  put(printer, "__extension__({ const double tegu_pair[] = {");
  print_values(printer, &(List){(void *[]){(void *)a, (void *)b}, 2, 2}, "");
  put(printer, "}; ");
}

static bool print_extreme_call(Printer *printer, const Node *call) {
  const char *name = call->a->kind == NODE_NAME ? call->a->text : NULL;
  if (!name || !(ir_names_maths(name, "fmin") || ir_names_maths(name, "fmax")) ||
      call->list.count != 2 || !extreme_among(printer, call->list.items[0], call->list.items[1]))
    return false;
  print_pair(printer, call->list.items[0], call->list.items[1]);
  text_add(printer->out,
           "__builtin_isunordered(tegu_pair[0], tegu_pair[1]) ? __builtin_nan(\"\") : "
           "%s(tegu_pair[0], tegu_pair[1]); })",
           name);
  return true;
}

// On CPU grids, comparing a NaN is a trap already.
static bool print_extreme_test(Printer *printer, const Node *test) {
  bool is_order = test->op >= OP_LESS && test->op <= OP_GREATER_EQUAL;
  const Reduction *reduction = is_order ? extreme_among(printer, test->a, test->b) : NULL;
  if (!reduction || !printer->unit->options->device)
    return false;
  bool is_less = test->op == OP_LESS || test->op == OP_LESS_EQUAL;
  print_pair(printer, test->a, test->b);
  text_add(printer->out, "tegu_pair[0] %s tegu_pair[1] || __builtin_isnan(tegu_pair[%d]); })",
           operator_spelling(test->op), is_less == (reduction->op == REDUCE_MAX));
  return true;
}

void print_effect(Printer *printer, const Node *node) {
  static const char *const moves[] = {"tegu_shifted", "tegu_parent_point", "tegu_child_point"};
  if ((node->kind == NODE_CALL && print_extreme_call(printer, node)) ||
      (node->kind == NODE_BINARY && print_extreme_test(printer, node)))
    return;
  switch (node->kind) {
  case NODE_NAME:
    put(printer, node->symbol ? node->symbol->name : node->text);
    break;
  case NODE_UNARY:
  case NODE_POSTFIX:
    print_unary(printer, node);
    break;
  case NODE_BINARY:
    print_binary(printer, node);
    break;
  case NODE_ASSIGN:
    print_target(printer, node->a);
    text_add(printer->out, " %s= ", operator_spelling(node->op));
    print_value(printer, node->b);
    break;
  case NODE_CONDITIONAL:
    print_conditional(printer, node);
    break;
  case NODE_CALL:
    print_operand(printer, node->a);
    put(printer, "(");
    print_values(printer, &node->list, "");
    put(printer, ")");
    break;
  case NODE_MEMBER:
    print_member(printer, node);
    break;
  case NODE_INDEX:
    print_operand(printer, node->a);
    put(printer, "[");
    print_effect(printer, node->b);
    put(printer, "]");
    break;
  case NODE_CAST:
    print_in_parentheses(printer, node->type);
    print_operand(printer, node->a);
    break;
  case NODE_SIZEOF:
    put(printer, "sizeof");
    if (node->a)
      print_wrapped(printer, node->a, true);
    else
      print_in_parentheses(printer, node->operand);
    break;
  case NODE_LITERAL:
    print_literal(printer, node);
    break;
  case NODE_BRACES:
    put(printer, "{");
    print_entries(printer, node);
    put(printer, "}");
    break;
  case NODE_STATEMENTS:
    put(printer, "(");
    print_statement(printer, node->a);
    put(printer, ")");
    break;
  case NODE_OPAQUE:
    print_opaque(printer, node);
    break;
  case NODE_FIELD:
    print_field(printer, node, false);
    break;
  case NODE_MOVE:
    print_access(printer, moves[node->anchor], node);
    break;
  case NODE_ASSERT:
    print_assertion(printer, node);
    break;
  default:
    if (node->text)
      put(printer, node->text);
    else
      text_add(printer->out, "%lld", (long long)node->integer);
  }
}

void print_expression(Text *out, const Node *node) {
  print_value(&(Printer){.out = out}, node);
}
