// Moves the wait for each reduction down to where its result is needed.
#include "ast/passes/passes.h"

enum { MAX_PENDING = 64 };

typedef struct {
  const Unit *unit;
  const List *pending; // Reduction
  const Loop *loop;    // the grid loop around the node, or NULL
  int loops, switches; // around the node, within the statement
  bool found;
} Need;

static const Reduction *reduction_of(const List *reductions, const Symbol *variable) {
  EACH(Reduction, reduction, *reductions)
    if (reduction->variable == variable)
      return reduction;
  return NULL;
}

// Results are folded in order, so a loop that reduces the variable again need not wait for it. An
// extremum then starts from an older value, which will do only if the operator is the same.
static bool reads_result(const Need *need, const Node *node) {
  if (node->kind == NODE_LOOP)
    EACH(Reduction, next, node->loop->reductions) {
      const Reduction *earlier = reduction_of(need->pending, next->variable);
      if (earlier && earlier->op != next->op)
        return true;
    }
  return node->kind == NODE_NAME && reduction_of(need->pending, node->symbol) &&
         !(need->loop && loop_reduces(need->loop, node->symbol));
}

static bool crosses_border(const Need *need, const Node *node) {
  if (node->kind == NODE_BREAK || node->kind == NODE_CASE)
    return !need->loops && !need->switches;
  if (node->kind == NODE_CONTINUE)
    return !need->loops;
  // Nothing may come between a pragma and its statement.
  bool is_pragma = node->kind == NODE_VERBATIM && node->text[0] == '#';
  return node->kind == NODE_RETURN || node->kind == NODE_FUNCTION ||
         (node_effects(need->unit, node) & LEAVES_BY_JUMP) ||
         (!need->loop && (node->kind == NODE_GOTO || node->kind == NODE_LABEL || is_pragma));
}

// Looks for a mention of a pending result, or a way in or out of the statement.
static void find_need(Node *node, void *context) {
  Need *need = context, inner = *need;
  need->found = need->found || reads_result(need, node) || crosses_border(need, node);
  if (need->found)
    return;
  inner.loops += node->kind == NODE_FOR || node->kind == NODE_DO;
  inner.switches += node->kind == NODE_SWITCH;
  if (node->kind == NODE_LOOP) {
    EACH(Node, argument, node->loop->arguments)
      find_need(argument, need);
    EACH(Reduction, reduction, node->loop->reductions)
      if (reduction->count)
        find_need(reduction->count, need);
    inner.loop = node->loop;
    inner.loops++;
  }
  node_each_child(node, find_need, &inner);
  need->found |= inner.found;
}

static void sink_in_statement(Unit *unit, Node *statement, List *pending);

// Whether something other than a later statement of the function could read it.
static bool is_exposed(const Unit *unit, const Symbol *variable) {
  return unit->options->as_written || variable->is_global || variable->is_static ||
         variable->usage.escapes || variable->type->kind == TYPE_POINTER ||
         variable->type->kind == TYPE_ARRAY;
}

static void add_wait(Arena *arena, List *statements, Place place, List *pending) {
  list_push(arena, statements, node_verbatim(arena, place, "tegu_wait_for_results();"));
  pending->count = 0;
}

// Results that outlive the block are added to `outer`, unless that is NULL.
static void sink_in_block(Unit *unit, Node *block, List *outer) {
  Arena *arena = unit->arena;
  List statements = {0}, pending = {0};
  Place place = block->place;
  EACH(Node, statement, block->list) {
    Need need = {.unit = unit, .pending = &pending};
    place = statement->place;
    if (pending.count)
      find_need(statement, &need);
    if (need.found)
      add_wait(arena, &statements, place, &pending);
    list_push(arena, &statements, statement);
    int earlier = pending.count;
    sink_in_statement(unit, statement, &pending);
    for (int at = earlier; at < pending.count; at++)
      if (is_exposed(unit, ((Reduction *)pending.items[at])->variable) || at >= MAX_PENDING)
        add_wait(arena, &statements, place, &pending);
  }
  EACH(Reduction, reduction, pending)
    if (!outer || reduction->variable->usage.block == block)
      add_wait(arena, &statements, place, &pending);
  EACH(Reduction, reduction, pending)
    list_push(arena, outer, reduction);
  block->list = statements;
}

static void sink_within(Node *node, void *context);

// The last statement of a ({ }) is its value, so it comes after all waits.
static void sink_before_value(Unit *unit, Node *block) {
  Node *value = block->list.items[--block->list.count];
  sink_in_block(unit, block, NULL);
  sink_within(value, unit);
  list_push(unit->arena, &block->list, value);
}

static void sink_within(Node *node, void *context) {
  if (node->kind == NODE_BLOCK)
    sink_in_block(context, node, NULL);
  else if (node->kind == NODE_STATEMENTS && node->type->kind != TYPE_VOID)
    sink_before_value(context, node->a);
  else
    node_each_child(node, sink_within, context);
}

typedef struct {
  Unit *unit;
  List reductions; // Reduction, the first of each variable
  bool can_leave;
} Reduced;

static void find_reduced(Node *node, void *context) {
  Reduced *reduced = context;
  if (node->kind != NODE_LOOP) {
    node_each_child(node, find_reduced, reduced);
    return;
  }
  EACH(Reduction, reduction, node->loop->reductions) {
    reduced->can_leave &=
        !is_exposed(reduced->unit, reduction->variable) && reduced->reductions.count < MAX_PENDING;
    if (reduced->can_leave && !reduction_of(&reduced->reductions, reduction->variable))
      list_push(reduced->unit->arena, &reduced->reductions, reduction);
  }
}

static void find_declared(Node *node, void *context) {
  Reduced *reduced = context;
  reduced->can_leave &=
      node->kind != NODE_DECLARATION || !reduction_of(&reduced->reductions, node->symbol);
  node_each_child(node, find_declared, reduced);
}

// A C loop that only accumulates its results, pass after pass, needs no wait of its own.
static bool sink_past_loop(Unit *unit, Node *statement, List *pending) {
  Reduced reduced = {.unit = unit, .can_leave = true};
  Need need = {.unit = unit, .pending = &reduced.reductions};
  find_reduced(statement, &reduced);
  if (!reduced.reductions.count)
    return reduced.can_leave;
  find_declared(statement, &reduced);
  find_need(statement, &need);
  if (need.found || !reduced.can_leave)
    return false;
  EACH(Reduction, reduction, reduced.reductions)
    list_push(unit->arena, pending, reduction);
  return true;
}

static void sink_in_statement(Unit *unit, Node *statement, List *pending) {
  if ((statement->kind == NODE_FOR || statement->kind == NODE_DO) &&
      sink_past_loop(unit, statement, pending))
    return;
  if (statement->kind == NODE_LOOP) {
    EACH(Reduction, reduction, statement->loop->reductions)
      list_push(unit->arena, pending, reduction);
  } else if (statement->kind == NODE_BLOCK)
    sink_in_block(unit, statement, pending);
  else if (statement->kind == NODE_IF) {
    sink_within(statement->a, unit);
    sink_in_block(unit, statement->b, pending);
    if (statement->c)
      sink_in_block(unit, statement->c, pending);
  } else
    sink_within(statement, unit);
}

void sink_waits(Unit *unit) {
  const Symbol *done = NULL;
  EACH(Loop, loop, unit->loops)
    if (loop->reductions.count && loop->function != done) {
      done = loop->function;
      sink_within(done->definition, unit);
    }
}
