// Variables and field values that code can reach without naming them: through a pointer, or from a
// nested function. The other passes leave those as the program wrote them.
#include "ast/passes/passes.h"
#include "ir/ir.h"

#include <string.h>

static bool is_address(const Node *node) {
  return node->kind == NODE_UNARY && node->op == OP_ADDRESS;
}

bool is_inner_array(const Node *node) {
  return (node->kind == NODE_MEMBER || node->kind == NODE_INDEX || node->kind == NODE_UNARY) &&
         node->type->kind == TYPE_ARRAY;
}

// Whether the callee only reads and writes through that argument, and forgets it on return.
static bool only_follows(const Node *call, int argument) {
  const Symbol *callee = call->a->kind == NODE_NAME ? call->a->symbol : NULL;
  if (callee && callee->is_system)
    return ir_is_maths(callee->name);
  return callee && callee->usage.is_traced && argument < callee->type->parameters.count &&
         !((Symbol *)callee->type->parameters.items[argument])->usage.is_kept;
}

// ---- Pointers that are kept: used other than to follow them, test them or lend them

static void keep_all(Node *node, void *context) {
  if (node->kind == NODE_NAME && node->symbol)
    node->symbol->usage.is_kept = true;
  node_each_child(node, keep_all, context);
}

static void find_kept(Node *node, void *context);

static void note_followed(Node *pointer, void *context) {
  if (is_inner_array(pointer))
    node_each_child(pointer, note_followed, context);
  else if (pointer->kind != NODE_NAME)
    find_kept(pointer, context);
}

static void find_kept(Node *node, void *context) {
  bool follows = node->kind == NODE_INDEX || node->op == OP_DEREFERENCE;
  bool tests = node->kind == NODE_IF || node->op == OP_NOT || node->op == OP_EQUAL ||
               node->op == OP_NOT_EQUAL || node->op == OP_AND || node->op == OP_OR;
  if (node->kind == NODE_NAME || is_address(node) || is_inner_array(node))
    keep_all(node, context);
  else if (node->kind == NODE_CALL) {
    find_kept(node->a, context);
    EACH(Node, argument, node->list)
      (only_follows(node, argument_at) ? note_followed : find_kept)(argument, context);
  } else
    node_each_child(node, follows || tests ? note_followed : find_kept, context);
}

// ---- Addresses that outlive the expression, or the cell, that takes them

typedef struct {
  Unit *unit;
  const Loop *loop;
  bool is_at_point, is_nested; // within a grid loop or a function of a Point; a nested function
} Trace;

static void note_held(Trace *trace, const Node *place) {
  Symbol *variable = root_variable(place->kind == NODE_FIELD ? place->a : place);
  if (place->kind != NODE_FIELD) {
    // Within its loop, a reduced variable is the cell's own total.
    if (variable && !(trace->loop && loop_reduces(trace->loop, variable)))
      variable->usage.escapes = true;
  } else if (variable && variable->usage.is_local_field && !variable->is_assigned)
    variable->usage.escapes = true;
  else if (!variable || !variable->is_global || variable->is_assigned || variable->address_taken)
    trace->unit->copies_outlive_uses = true;
  if (variable && place->kind == NODE_FIELD) // the pointer is as good as a copy of the handle
    variable->usage.is_copied = true;
}

static void trace_node(Node *node, void *context);

static void trace_lent(Node *node, Trace *trace) {
  if (is_address(node) || is_inner_array(node))
    node_each_child(node, trace_node, trace);
  else
    trace_node(node, trace);
}

static bool takes_point(const Node *function) {
  EACH(Symbol, parameter, function->type->parameters)
    if (type_role(parameter->type) == ROLE_POINT)
      return true;
  return false;
}

static void trace_scope(Node *node, Trace inner) {
  if (node->kind == NODE_LOOP)
    inner.loop = node->loop;
  else
    inner.is_nested |= !node->symbol->is_global;
  inner.is_at_point = node->kind == NODE_LOOP || takes_point(node);
  node_each_child(node, trace_node, &inner);
}

static void trace_declaration(Node *node, Trace *trace) {
  Symbol *variable = node->symbol;
  // An attribute may name a function that gets the variable's address at the end of its block.
  variable->usage.escapes |=
      variable->type->is_volatile || (node->attributes && !variable->usage.is_local_field);
  if (node->a && trace->is_at_point && variable->type->kind == TYPE_POINTER &&
      !variable->usage.is_kept && !variable->is_static)
    trace_lent(node->a, trace);
  else
    node_each_child(node, trace_node, trace);
}

static bool sets_delete_hook(const Node *node) {
  return node->kind == NODE_ASSIGN && node->a->kind == NODE_MEMBER && node->a->text &&
         !strcmp(node->a->text, "delete");
}

static void trace_node(Node *node, void *context) {
  Trace *trace = context;
  if (node->kind == NODE_NAME && node->symbol && trace->is_nested)
    node->symbol->usage.escapes |= !node->symbol->is_global;
  if (is_address(node) || is_inner_array(node))
    note_held(trace, is_address(node) ? node->a : node);
  if (sets_delete_hook(node))
    trace->unit->has_delete_hooks = trace->unit->copies_outlive_uses = true;

  if (node->kind == NODE_LOOP || node->kind == NODE_FUNCTION)
    trace_scope(node, *trace);
  else if (node->kind == NODE_DECLARATION)
    trace_declaration(node, trace);
  else if (node->kind == NODE_INDEX) {
    trace_lent(node->a, trace);
    trace_node(node->b, trace);
  } else if (node->kind == NODE_CALL) {
    trace_node(node->a, trace);
    EACH(Node, argument, node->list)
      if (only_follows(node, argument_at))
        trace_lent(argument, trace);
      else
        trace_node(argument, trace);
  } else
    node_each_child(node, trace_node, trace);
}

void find_exposed(Unit *unit) {
  EACH(Node, item, unit->items)
    if (item->symbol && item->symbol->is_reachable) {
      find_kept(item, NULL);
      item->symbol->usage.is_traced |= item->kind == NODE_FUNCTION;
      trace_node(item, &(Trace){.unit = unit});
    }
}
