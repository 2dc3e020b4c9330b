// Reductions that are used against their operator. A loop on one thread gives such a program the
// result that C does, but where cells run at once each starts from a total of its own.
#include "ast/passes/passes.h"

#include <string.h>

typedef struct {
  Unit *unit;
  const Reduction *reduction;
  const Loop *loop;
  bool is_reported;
} Audit;

typedef struct {
  const Symbol *variable;
  bool is_found;
} Search;

static void search(Node *node, void *context) {
  Search *state = context;
  state->is_found |= node->kind == NODE_NAME && node->symbol == state->variable;
  node_each_child(node, search, state);
}

static bool mentions(Node *node, const Symbol *variable) {
  Search state = {variable, false};
  search(node, &state);
  return state.is_found;
}

static void complain(Audit *audit, const Node *node, bool is_error, const char *problem) {
  static const char *const operators[] = {"+", "min", "max", "||"};
  if (!audit->is_reported)
    (is_error ? unit_error : unit_warn)(audit->unit, node->place, "reduction(%s:%s) %s",
                                        operators[audit->reduction->op],
                                        audit->reduction->variable->name, problem);
  audit->is_reported = true;
}

// ---- Sums

static void audit_sum(Node *node, void *context) {
  Audit *audit = context;
  const Symbol *total = audit->reduction->variable;
  bool is_step = node->op == OP_INCREMENT || node->op == OP_DECREMENT;
  if ((node->kind == NODE_ASSIGN || is_step) && is_part_of(node->a, total)) {
    if (node->op == OP_MULTIPLY || node->op == OP_DIVIDE)
      complain(audit, node, true,
               "adds up what each cell gives, so scaling it here has no meaning: scale it after "
               "the loop, or for a product add logarithms");
    else if (node->op == OP_NONE && !mentions(node->b, total))
      complain(audit, node, false, "adds up what the cells assign here: write '+=' for a sum");
    else if (node->op != OP_NONE && !is_step)
      audit_sum(node->b, audit);
  } else if (node->type && type_is_number(node->type) && is_part_of(node, total)) {
    complain(audit, node, false,
             "has its total only after the loop, and this reads a part of it: use a second loop, "
             "or mark this one serial");
  } else if (node->op != OP_ADDRESS) {
    node_each_child(node, audit_sum, audit);
  }
}

// ---- Minima and maxima

// 1 if the condition says that the variable is the smaller side, -1 if the larger, else 0.
static int smallness(const Node *condition, const Symbol *variable) {
  if (condition->kind != NODE_BINARY || condition->op < OP_LESS || condition->op > OP_GREATER_EQUAL)
    return 0;
  int side = is_part_of(condition->a, variable) - is_part_of(condition->b, variable);
  return condition->op == OP_LESS || condition->op == OP_LESS_EQUAL ? side : -side;
}

// 1 if assigning this value can only raise the variable, -1 if only lower it, else 0.
static int trend(Node *value, const Symbol *variable) {
  while (value->kind == NODE_CAST)
    value = value->a;
  if (value->kind == NODE_CONDITIONAL && value->b)
    return smallness(value->a, variable) *
           (is_part_of(value->c, variable) - is_part_of(value->b, variable));
  if (value->kind != NODE_CALL || value->a->kind != NODE_NAME || value->list.count != 2 ||
      !(is_part_of(value->list.items[0], variable) || is_part_of(value->list.items[1], variable)))
    return 0;
  return !strncmp(value->a->text, "fmax", 4) - !strncmp(value->a->text, "fmin", 4);
}

static void check_trend(Audit *audit, const Node *node, int direction) {
  if (direction == (audit->reduction->op == REDUCE_MIN ? 1 : -1))
    complain(audit, node, true,
             direction > 0 ? "is raised here: was max meant?" : "is lowered here: was min meant?");
}

static bool tests_another_extreme(const Audit *audit, const Node *condition) {
  EACH(Reduction, other, audit->loop->reductions)
    if (other != audit->reduction && other->op != REDUCE_SUM &&
        smallness(condition, other->variable))
      return true;
  return false;
}

// Looks at the assignments that depend on this condition alone.
static void audit_guarded(Audit *audit, Node *condition, Node *node) {
  const Symbol *extreme = audit->reduction->variable;
  if (node->kind == NODE_BLOCK) {
    EACH(Node, item, node->list)
      audit_guarded(audit, condition, item);
  } else if (node->kind == NODE_EXPRESSION) {
    audit_guarded(audit, condition, node->a);
  } else if (node->kind == NODE_BINARY && node->op == OP_COMMA) {
    audit_guarded(audit, condition, node->a);
    audit_guarded(audit, condition, node->b);
  } else if (node->kind == NODE_ASSIGN && is_part_of(node->a, extreme) &&
             !mentions(node->b, extreme)) {
    check_trend(audit, node, smallness(condition, extreme));
    if (tests_another_extreme(audit, condition) && !mentions(condition, extreme))
      complain(audit, node, false,
               "does not give the value at another variable's extreme: find that cell in a second "
               "loop, or mark this one serial");
  }
}

static void audit_extreme(Node *node, void *context) {
  Audit *audit = context;
  const Symbol *extreme = audit->reduction->variable;
  bool is_step = node->op == OP_INCREMENT || node->op == OP_DECREMENT;
  if ((node->kind == NODE_ASSIGN || is_step) && is_part_of(node->a, extreme)) {
    if (is_step || (node->op >= OP_ADD && node->op <= OP_DIVIDE))
      complain(audit, node, true,
               "keeps one cell's value, so arithmetic on it here has no meaning: was + meant?");
    else if (node->op == OP_NONE)
      check_trend(audit, node, trend(node->b, extreme));
  } else if (node->kind == NODE_IF) {
    audit_guarded(audit, node->a, node->b);
  }
  node_each_child(node, audit_extreme, audit);
}

void check_reductions(Unit *unit) {
  if (!unit->options->device && !unit->options->openmp && !unit->options->mpi)
    return;
  EACH(Loop, loop, unit->loops)
    EACH(Reduction, reduction, loop->reductions) {
      bool is_in_order = loop->serial || loop->cpu || loop->kind == LOOP_POINT;
      Audit audit = {unit, reduction, loop, false};
      if (!is_in_order && reduction->op != REDUCE_OR)
        (reduction->op == REDUCE_SUM ? audit_sum : audit_extreme)(loop->parts[0].body, &audit);
    }
}
