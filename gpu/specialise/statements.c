// Statements, other than loops.
#include "gpu/specialise/evaluator.h"

// The innermost scope of a kind, within the current function.
static Scope *find_scope(const Pe *pe, ScopeKind kind, const char *label) {
  for (Scope *scope = pe->scope; scope; scope = scope->outer) {
    if (scope->kind == kind && (!label || (scope->node && !strcmp(scope->node->text, label))))
      return scope;
    if (scope->kind == ENDS_RETURN)
      break;
  }
  return NULL;
}

Value *tegu_pe_decided(Pe *pe, Value *truth) {
  // A test of pid() stays in the loop, so that all ranks agree on what the loop reads and writes.
  if (truth->stage == UNIFORM && !truth->tells_rank)
    return tegu_pe_int(pe, tegu_pe_decide(pe, truth));
  if (truth->op != DO_BOTH)
    return truth;
  Value *first = tegu_pe_decided(pe, truth->in[0]);
  return is_exactly(first, 0)
             ? first
             : tegu_pe_select(pe, first, tegu_pe_decided(pe, truth->in[1]), tegu_pe_int(pe, 0));
}

Value *tegu_pe_choose(Pe *pe, Value *truth, bool structural, Action then, Action otherwise) {
  if (truth->stage != CONSTANT && structural) {
    const Scope *function = find_scope(pe, ENDS_RETURN, NULL);
    if (!function || tegu_ir_is_structural(function->node))
      truth = tegu_pe_decided(pe, truth);
  }
  return tegu_pe_branch(pe, truth, then, otherwise);
}

static Value *run_action(Pe *pe, void *statement) {
  tegu_pe_run(pe, statement);
  return NULL;
}

static void run_if(Pe *pe, IrNode *node) {
  Value *truth = tegu_pe_truth(pe, tegu_pe_evaluate(pe, node->child[0]));
  IrNode *then = node->child[1], *otherwise = node->child[2];
  tegu_pe_choose(pe, truth, tegu_ir_is_structural(then) || tegu_ir_is_structural(otherwise),
                 (Action){run_action, then}, (Action){run_action, otherwise});
}

static void declare(Pe *pe, IrNode *node) {
  IrNode *variable = node->child[0];
  Object *object = tegu_pe_local(pe, variable, variable->type);
  tegu_pe_bind(pe, variable, object);
  Value *place = tegu_pe_start_of(pe, object);
  if (node->op == IR_STATIC) {
    const char *reason = tegu_pe_format(pe, "it changes the static variable '%s'", variable->text);
    tegu_pe_obstacle(pe, reason, false);
    tegu_pe_store(pe, place, variable->type, tegu_pe_unknown(pe, variable->type, reason));
  } else if (node->child[1] || node->op == IR_STATIC_CONSTANT) {
    tegu_pe_initialise(pe, place, variable->type, node->child[1]);
    object->is_constant = node->op == IR_STATIC_CONSTANT;
  }
}

// Runs the statements `from` <= i < `to`. What precedes a label is a scope that a goto can leave.
static Value *run_range(Pe *pe, IrNode *block, int from, int to) {
  int label = to - 1;
  while (label >= from && block->child[label]->kind != IR_LABEL)
    label--;
  if (label >= from) {
    // Declarations stay out of the scope, which they outlive.
    while (from < label && block->child[from]->kind == IR_DECLARATION)
      tegu_pe_run(pe, block->child[from++]);
    Scope scope;
    tegu_pe_open(pe, &scope, ENDS_GOTO, block->child[label]);
    run_range(pe, block, from, label);
    tegu_pe_close(pe, &scope);
    from = label + 1;
  }
  Value *last = NULL;
  for (int i = from; i < to && pe->reachable; i++) {
    if (block->child[i]->kind < IR_BLOCK && i == to - 1)
      last = tegu_pe_evaluate(pe, block->child[i]);
    else
      tegu_pe_run(pe, block->child[i]);
  }
  return last;
}

static Value *run_from(Pe *pe, IrNode *block, int from) {
  const Binding *bindings = pe->bindings;
  int top = pe->top;
  Value *last = run_range(pe, block, from, block->count);
  tegu_pe_unbind(pe, bindings);
  pe->top = top;
  return last;
}

Value *tegu_pe_run_block(Pe *pe, IrNode *block) {
  return run_from(pe, block, 0);
}

// ---- switch: a chain of tests, each with the statements from its label on
// ------------------------

typedef struct {
  IrNode *block;
  Value *value;
  int next;
} Cases;

static bool is_case(const IrNode *block, int index) {
  return index < block->count && block->child[index]->kind == IR_CASE;
}

static Value *run_case(Pe *pe, void *data) {
  const Cases *cases = data;
  run_from(pe, cases->block, cases->next);
  return NULL;
}

static Value *matches(Pe *pe, Value *value, const IrNode *label) {
  Value *low = tegu_pe_evaluate(pe, label->child[0]);
  if (!label->child[1])
    return tegu_pe_binary(pe, DO_EQUAL, value, low);
  Value *above = tegu_pe_binary(pe, DO_LESS_EQUAL, low, value);
  Value *below = tegu_pe_binary(pe, DO_LESS_EQUAL, value, tegu_pe_evaluate(pe, label->child[1]));
  return tegu_pe_binary(pe, DO_BOTH, above, below);
}

static Value *test_cases(Pe *pe, void *data) {
  Cases first = *(const Cases *)data;
  IrNode *block = first.block;
  while (first.next < block->count && !is_case(block, first.next))
    first.next++;
  if (first.next == block->count) {
    for (first.next = 0; first.next < block->count; first.next++)
      if (is_case(block, first.next) && !block->child[first.next]->child[0])
        return run_case(pe, &first);
    return NULL;
  }
  Cases rest = first;
  Value *truth = tegu_pe_int(pe, 0);
  for (; is_case(block, rest.next); rest.next++)
    if (block->child[rest.next]->child[0])
      truth = tegu_pe_select(pe, matches(pe, first.value, block->child[rest.next]),
                             tegu_pe_int(pe, 1), truth);
  return tegu_pe_choose(pe, truth, true, (Action){run_case, &first}, (Action){test_cases, &rest});
}

static bool hides_case(const IrNode *node, int depth) {
  if (!node || node->kind < IR_BLOCK || node->kind == IR_SWITCH)
    return false;
  bool found = node->kind == IR_CASE && depth > 1;
  for (int i = 0; i < node->count; i++)
    found |= hides_case(node->child[i], depth + 1);
  return found;
}

static void run_switch(Pe *pe, IrNode *node) {
  Cases cases = {node->child[1], tegu_pe_number(pe, tegu_pe_evaluate(pe, node->child[0])), 0};
  if (cases.block->kind != IR_BLOCK || hides_case(cases.block, 0)) {
    tegu_pe_obstacle(pe, "a case label lies within another statement", true);
    return;
  }
  Scope scope;
  const Binding *bindings = pe->bindings;
  tegu_pe_open(pe, &scope, ENDS_BREAK, node);
  for (int i = 0; i < cases.block->count; i++) { // a jump to a label may pass declarations
    IrNode *statement = cases.block->child[i];
    if (statement->kind == IR_DECLARATION)
      tegu_pe_bind(pe, statement->child[0],
                   tegu_pe_local(pe, statement->child[0], statement->child[0]->type));
  }
  test_cases(pe, &cases);
  tegu_pe_close(pe, &scope);
  tegu_pe_unbind(pe, bindings);
}

// ---- Jumps --------------------------------------------------------------------------------------

static void jump(Pe *pe, ScopeKind kind, IrNode *node) {
  Scope *scope = find_scope(pe, kind, node->text);
  if (!scope) {
    tegu_pe_obstacle(pe, "it jumps backwards or into a block", true);
    return;
  }
  Value *result = NULL;
  if (kind == ENDS_RETURN && node->child[0])
    result = tegu_pe_cast(pe, tegu_pe_evaluate(pe, node->child[0]), scope->node->type);
  if (pe->reachable)
    tegu_pe_jump(pe, scope, result);
}

void tegu_pe_run(Pe *pe, IrNode *node) {
  if (!node || !pe->reachable)
    return;
  pe->at = node;
  switch (node->kind) {
  case IR_BLOCK:
    tegu_pe_run_block(pe, node);
    break;
  case IR_DECLARATION:
    declare(pe, node);
    break;
  case IR_IF:
    run_if(pe, node);
    break;
  case IR_FOR:
  case IR_DO:
    tegu_pe_loop(pe, node);
    break;
  case IR_SWITCH:
    run_switch(pe, node);
    break;
  case IR_CASE:
  case IR_LABEL:
    break;
  case IR_GOTO:
    jump(pe, ENDS_GOTO, node);
    break;
  case IR_BREAK:
    jump(pe, ENDS_BREAK, node);
    break;
  case IR_CONTINUE:
    jump(pe, ENDS_CONTINUE, node);
    break;
  case IR_RETURN:
    jump(pe, ENDS_RETURN, node);
    break;
  default:
    tegu_pe_evaluate(pe, node);
  }
}
