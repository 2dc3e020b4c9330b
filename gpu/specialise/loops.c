// Loops within a point's code. Short constant ones are unrolled, and so are those that walk a
// list; the others stay loops. Each way is an attempt that can be taken back.
#include "gpu/specialise/evaluator.h"

enum {
  MOST_TURNS = 64,
  MOST_STATEMENTS = 700, // beyond these, compiling the copies takes longer than it saves
  MOST_FORCED_TURNS = 1024,
  MOST_FORCED_STATEMENTS = 100000
};

typedef struct {
  Value **cells;
  int emitted, guard_count;
} Attempt;

static Attempt begin_attempt(Pe *pe) {
  return (Attempt){tegu_pe_snapshot(pe, pe->top), pe->emitted, pe->guard_count};
}

// Forgets an open scope and all that happened in it.
static void take_back(Pe *pe, const Attempt *attempt, Scope *scope) {
  Value *statement = scope->statement;
  statement->blocks[0]->open = false;
  statement->blocks[0] = NULL;
  statement->op = DO_NOTHING;
  pe->block = statement->home;
  pe->scope = scope->outer;
  for (Scope *outer = pe->scope; outer; outer = outer->outer)
    while (outer->edges && outer->edges->serial > attempt->emitted)
      outer->edges = outer->edges->next;
  pe->top = scope->top;
  memcpy(pe->cells, attempt->cells, (size_t)pe->top * sizeof *pe->cells);
  pe->emitted = attempt->emitted;
  pe->guard_count = attempt->guard_count;
  pe->reachable = true;
}

static Value *truth_of(Pe *pe, IrNode *condition) {
  return condition ? tegu_pe_truth(pe, tegu_pe_evaluate(pe, condition)) : tegu_pe_int(pe, 1);
}

static void run_turn(Pe *pe, IrNode *loop) {
  Scope turn;
  tegu_pe_open(pe, &turn, ENDS_CONTINUE, loop);
  tegu_pe_run(pe, loop->child[1]);
  tegu_pe_close(pe, &turn);
  tegu_pe_run(pe, loop->child[2]);
}

// Unless forced, it gives up when the number of turns is large, uniform or varying.
static bool unroll(Pe *pe, IrNode *loop, bool forced) {
  Attempt attempt = begin_attempt(pe);
  Scope scope;
  tegu_pe_open(pe, &scope, ENDS_BREAK, loop);
  for (int turns = 0, undecided = 0; pe->reachable; turns++) {
    Value *goes_on =
        turns || loop->kind == IR_FOR ? truth_of(pe, loop->child[0]) : tegu_pe_int(pe, 1);
    if (forced)
      goes_on = tegu_pe_decided(pe, goes_on);
    if (is_exactly(goes_on, 0))
      break;
    undecided += goes_on->stage != CONSTANT;
    int statements = pe->emitted - attempt.emitted;
    if (forced ? turns > MOST_FORCED_TURNS || (turns > MOST_TURNS && undecided > turns) ||
                     statements > MOST_FORCED_STATEMENTS
               : turns > MOST_TURNS || statements > MOST_STATEMENTS || undecided > turns ||
                     goes_on->stage == UNIFORM) {
      take_back(pe, &attempt, &scope);
      return false;
    }
    tegu_pe_leave_unless(pe, goes_on, &scope);
    run_turn(pe, loop);
  }
  tegu_pe_close(pe, &scope);
  return true;
}

// ---- Loops that stay ----------------------------------------------------------------------------

// For each cell, its value at the head of the loop, and the variable in it if it changes.
typedef struct {
  Value **values, **variables;
  int top;
} Head;

// Makes the head general enough for the values that a turn leaves. Returns whether it had to.
static bool widen(Pe *pe, Head *head) {
  bool widened = false;
  for (int i = 0; i < head->top; i++) {
    Value *first = head->values[i], *next = pe->cells[i], *variable = head->variables[i];
    bool based = next && tegu_pe_same_base(first ? first : next, next);
    if (!next || next == first || (variable && (variable == first || based)))
      continue;
    variable = tegu_pe_fresh(pe, (Value){.op = DO_JOIN, .type = based ? IR_I32 : next->type});
    if (first && first->stage == CONSTANT && first->type != IR_F64 && first->low >= 0 &&
        next->low > first->low)
      variable->start = first;
    head->variables[i] = variable;
    head->values[i] = based ? tegu_pe_rebase(pe, next, variable) : variable;
    widened = true;
  }
  return widened;
}

// Assigns all the variables at once: one may be the value of another.
static void enter_head(Pe *pe, const Head *head) {
  Value **sources = tegu_pe_snapshot(pe, head->top);
  for (int i = 0; i < head->top; i++) {
    if (!head->variables[i] || !sources[i])
      continue;
    bool based = head->values[i] != head->variables[i];
    sources[i] = based ? sources[i]->in[0] : tegu_pe_number(pe, sources[i]);
    if (sources[i]->op == DO_JOIN && sources[i] != head->variables[i])
      sources[i] =
          tegu_pe_emit(pe, (Value){.op = DO_COPY, .type = sources[i]->type, .in = {sources[i]}});
  }
  for (int i = 0; i < head->top; i++)
    if (head->variables[i] && sources[i])
      tegu_pe_assign(pe, head->variables[i], sources[i]);
}

// A counter's limit tells how much of an array the loop can read, from the next term on.
static void test(Pe *pe, IrNode *condition, Scope *scope) {
  if (condition && condition->kind == IR_BINARY && condition->op == IR_AND) {
    for (int i = 0; i < 2 && pe->reachable; i++)
      test(pe, condition->child[i], scope);
    return;
  }
  Value *goes_on = truth_of(pe, condition), *counter = goes_on->in[0];
  if ((goes_on->op == DO_LESS || goes_on->op == DO_LESS_EQUAL) && counter->start &&
      !counter->limit && is_known(goes_on->in[1]) && scope->node->kind == IR_FOR)
    counter->limit = tegu_pe_with(pe, DO_ADD, goes_on->in[1], goes_on->op == DO_LESS_EQUAL);
  tegu_pe_leave_unless(pe, goes_on, scope);
}

// After the loop, a counter may be one step past its limit. Only a step of 1 keeps
// that within an element of the array.
static void relax_limits(Pe *pe, const Head *head) {
  for (int i = 0; i < head->top; i++) {
    Value *counter = head->variables[i], *next = pe->cells[i];
    if (!counter || !counter->limit)
      continue;
    bool by_one = pe->reachable && next && next->op == DO_ADD && next->in[0] == counter &&
                  is_exactly(next->in[1], 1);
    Value *empty = tegu_pe_binary(pe, DO_LESS, counter->limit, counter->start);
    Value *last = tegu_pe_select(
        pe, empty, tegu_pe_convert(pe, counter->start, counter->limit->type), counter->limit);
    counter->limit = by_one ? tegu_pe_with(pe, DO_ADD, last, 1) : NULL;
  }
}

// Evaluates one turn for any number of them, until the head covers what the turn leaves.
static bool roll(Pe *pe, IrNode *loop, bool despite_puzzles) {
  Attempt attempt = begin_attempt(pe);
  Head head = {tegu_pe_snapshot(pe, pe->top), NULL, pe->top};
  head.variables = tegu_pe_take(pe->job, (size_t)head.top, sizeof *head.variables);
  for (int puzzles = pe->puzzles;; pe->puzzles = puzzles) {
    Scope outer, scope;
    tegu_pe_open(pe, &outer, ENDS_GOTO, NULL);
    enter_head(pe, &head);
    memcpy(pe->cells, head.values, (size_t)head.top * sizeof *pe->cells);
    tegu_pe_open(pe, &scope, ENDS_BREAK, loop);
    scope.statement->op = DO_LOOP;
    pe->writes++;
    for (int i = 0; i < head.top; i++)
      if (head.variables[i])
        head.variables[i]->limit = NULL;
    if (loop->kind == IR_FOR)
      test(pe, loop->child[0], &scope);
    if (pe->reachable)
      run_turn(pe, loop);
    if (pe->reachable && loop->kind == IR_DO)
      test(pe, loop->child[0], &scope);
    bool puzzled = pe->puzzles != puzzles && !despite_puzzles;
    if (!puzzled && !(pe->reachable && widen(pe, &head))) {
      if (pe->reachable)
        enter_head(pe, &head);
      relax_limits(pe, &head);
      tegu_pe_close(pe, &scope);
      tegu_pe_close(pe, &outer);
      return true;
    }
    pe->block->open = false;
    take_back(pe, &attempt, &outer);
    if (puzzled) {
      pe->puzzles = puzzles;
      return false;
    }
  }
}

// Hints spare a nested loop the attempts that failed before.
void tegu_pe_loop(Pe *pe, IrNode *loop) {
  if (!has_hint(pe, loop, HINT_ROLL) && unroll(pe, loop, false))
    return;
  add_hint(pe, loop, HINT_ROLL);
  if (!has_hint(pe, loop, HINT_UNROLL) && roll(pe, loop, false))
    return;
  add_hint(pe, loop, HINT_UNROLL);
  if (!has_hint(pe, loop, HINT_ROLL_ANYWAY) && unroll(pe, loop, true))
    return;
  add_hint(pe, loop, HINT_ROLL_ANYWAY);
  roll(pe, loop, true);
}
