// Warnings about code in grid loops that is valid C, and seldom does what was meant.
#include "ast/passes/passes.h"

#include <float.h>
#include <math.h>

typedef struct {
  Unit *unit;
  List *functions; // Node: those that the loop calls, still to be inspected
  bool is_single;  // the code runs in a single-precision kernel
} Inspection;

static void check_handle(Unit *unit, const Node *access) {
  Symbol *handle = root_variable(access->a);
  if (!handle || !type_role(handle->type) || handle->initializer || handle->is_parameter ||
      handle->is_assigned || handle->address_taken || handle->usage.is_inspected ||
      (handle->is_global && !unit->options->whole_program))
    return;
  handle->usage.is_inspected = true;
  unit_warn(unit, handle->place,
            "'%s' is used as a field, but is never given one: declare it as %s[]", handle->name,
            handle->name);
}

static void find_exit(Node *node, void *found) {
  *(bool *)found |=
      node->kind == NODE_BREAK || node->kind == NODE_RETURN || node->kind == NODE_GOTO;
  node_each_child(node, find_exit, found);
}

static const Node *literal_of(const Node *node) {
  const Symbol *named = node->kind == NODE_NAME ? node->symbol : NULL;
  if (named && named->initializer && !named->is_assigned)
    node = named->initializer;
  return node->kind == NODE_REAL ? node : NULL;
}

// An iteration whose only way out is a tolerance below the spacing of floats can run for ever.
static void check_tolerance(Unit *unit, Node *loop) {
  const Node *test = loop->a;
  if (!test || test->kind != NODE_BINARY || test->op < OP_LESS || test->op > OP_GREATER_EQUAL)
    return;
  const Node *limit =
      literal_of(test->op == OP_GREATER || test->op == OP_GREATER_EQUAL ? test->b : test->a);
  bool has_exit = false;
  find_exit(loop->b, &has_exit);
  if (limit && limit->real != 0 && fabs(limit->real) < FLT_EPSILON && !has_exit)
    unit_warn(unit, test->place,
              "this kernel runs in single precision, and may never get below %g: limit the "
              "iterations, or compile with -DDOUBLE_PRECISION",
              limit->real);
}

static void inspect(Node *node, void *context) {
  const Inspection *inspection = context;
  Symbol *function = node->kind == NODE_NAME ? node->symbol : NULL;
  if (node->kind == NODE_FIELD)
    check_handle(inspection->unit, node);
  else if ((node->kind == NODE_FOR || node->kind == NODE_DO) && inspection->is_single)
    check_tolerance(inspection->unit, node);
  else if (function && function->definition && !function->usage.is_inspected) {
    function->usage.is_inspected = true;
    list_push(inspection->unit->arena, inspection->functions, function->definition);
  }
  node_each_child(node, inspect, context);
}

void warn_of_hazards(Unit *unit) {
  EACH(Loop, loop, unit->loops) {
    const TranslateOptions *options = unit->options;
    List bodies = {0};
    Inspection inspection = {
        unit, &bodies, options->device && options->single_precision && !loop->serial && !loop->cpu};
    list_push(unit->arena, &bodies, loop->parts[0].body);
    EACH(Node, body, bodies)
      inspect(body, &inspection);
  }
}
