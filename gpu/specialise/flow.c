// Branches and jumps that the kernel decides, and the joining of the paths that they part.
#include "gpu/specialise/layers.h"

Block *tegu_pe_block(Pe *pe) {
  return tegu_pe_take(pe->job, 1, sizeof(Block));
}

Value **tegu_pe_snapshot(Pe *pe, int top) {
  size_t bytes = (size_t)top * sizeof *pe->cells;
  return memcpy(tegu_pe_take(pe->job, bytes, 1), pe->cells, bytes);
}

static Edge *new_edge(Pe *pe, Block *block, int top, Value *result, Edge *next) {
  Edge *edge = tegu_pe_take(pe->job, 1, sizeof *edge);
  *edge = (Edge){block, tegu_pe_snapshot(pe, top), result, pe->emitted, next};
  return edge;
}

void tegu_pe_assign(Pe *pe, Value *variable, Value *value) {
  value = tegu_pe_convert(pe, tegu_pe_number(pe, value), variable->type);
  if (value != variable)
    tegu_pe_emit(pe, (Value){.op = DO_ASSIGN, .in = {value}, .target = variable});
}

// Moves the statements of a block to the end of the current one.
static void splice(Pe *pe, Block *block) {
  Block *outer = block->spliced_into = pe->block;
  if (!block->first)
    return;
  *(outer->last ? &outer->last->next : &outer->first) = block->first;
  outer->last = block->last;
}

// ---- Joining ------------------------------------------------------------------------------------

typedef struct {
  Edge *edges;
  int count;
  Value *truth; // if set, it selects the first of two edges, whose statements always run
} Junction;

static Value *join_numbers(Pe *pe, const Junction *junction, Value **values, const Value *sample) {
  if (junction->truth) {
    Value *first = tegu_pe_number(pe, values[0]);
    return tegu_pe_select(pe, junction->truth, first, tegu_pe_number(pe, values[1]));
  }
  Value *variable = tegu_pe_fresh(pe, (Value){.op = DO_JOIN, .type = sample->type});
  variable->low = INT64_MAX, variable->high = INT64_MIN;
  Block *outer = pe->block;
  int i = 0;
  for (const Edge *edge = junction->edges; edge; edge = edge->next, i++) {
    if (!values[i])
      continue;
    pe->block = edge->block;
    Value *value = values[i] = tegu_pe_number(pe, values[i]);
    tegu_pe_assign(pe, variable, value);
    variable->low = value->low < variable->low ? value->low : variable->low;
    variable->high = value->high > variable->high ? value->high : variable->high;
    variable->tells_parity |= value->tells_parity;
  }
  pe->block = outer;
  tegu_pe_note_choices(pe, variable, values, junction->count);
  return variable;
}

// `values` has one per edge, NULL where there is none, and is overwritten.
static Value *join(Pe *pe, const Junction *junction, Value **values) {
  Value *sample = NULL;
  bool all_equal = true, same_base = true, all_records = true;
  for (int i = 0; i < junction->count; i++) {
    if (!values[i])
      continue;
    sample = sample ? sample : values[i];
    all_equal &= values[i] == sample;
    same_base &= tegu_pe_same_base(values[i], sample);
    all_records &= values[i]->stage == AGGREGATE && values[i]->count == sample->count;
  }
  if (all_equal)
    return sample;
  if (same_base) {
    for (int i = 0; i < junction->count; i++)
      values[i] = values[i] ? values[i]->in[0] : NULL;
    return tegu_pe_rebase(pe, sample, join(pe, junction, values));
  }
  if (!all_records)
    return join_numbers(pe, junction, values, sample);
  Value *record = tegu_pe_aggregate(pe, sample->count);
  Value **members = tegu_pe_take(pe->job, (size_t)junction->count, sizeof *members);
  for (int member = 0; member < record->count; member++) {
    for (int i = 0; i < junction->count; i++)
      members[i] = values[i] ? values[i]->items[member] : NULL;
    record->items[member] = join(pe, junction, members);
  }
  return record;
}

// Goes on from where all the edges meet, and returns their joined results.
static Value *meet(Pe *pe, Edge *edges, int top, Value *truth) {
  Junction junction = {edges, 0, truth};
  for (const Edge *edge = edges; edge; edge = edge->next)
    junction.count++;
  pe->top = top;
  pe->reachable = edges != NULL;
  if (!edges)
    return NULL;
  Value **values = tegu_pe_take(pe->job, (size_t)junction.count, sizeof *values);
  for (int cell = 0;; cell++) {
    int i = 0;
    for (const Edge *edge = edges; edge; edge = edge->next)
      values[i++] = cell < top ? edge->cells[cell] : edge->result;
    Value *joined = join(pe, &junction, values);
    if (cell == top)
      return joined;
    pe->cells[cell] = joined;
  }
}

// ---- Scopes -------------------------------------------------------------------------------------

void tegu_pe_open(Pe *pe, Scope *scope, ScopeKind kind, IrNode *node) {
  Value *statement = tegu_pe_emit(pe, (Value){.op = DO_SCOPE, .blocks = {tegu_pe_block(pe)}});
  *scope = (Scope){kind, node, statement, NULL, pe->top, pe->scope};
  pe->emitted--; // most scopes vanish
  pe->scope = scope;
  pe->block = statement->blocks[0];
  pe->block->open = true;
}

void tegu_pe_jump(Pe *pe, Scope *scope, Value *result) {
  Block *block = tegu_pe_block(pe);
  tegu_pe_emit(pe, (Value){.op = DO_JUMP, .target = scope->statement, .blocks = {block}});
  scope->edges = new_edge(pe, block, scope->top, result, scope->edges);
  pe->reachable = false;
}

Value *tegu_pe_close(Pe *pe, Scope *scope) {
  Value *statement = scope->statement;
  Block *body = statement->blocks[0];
  Edge *jumps = scope->edges;
  body->open = false;
  pe->scope = scope->outer;
  pe->block = statement->home;
  bool one_last_jump = jumps && !jumps->next && body->last->blocks[0] == jumps->block;
  if (statement->op == DO_SCOPE && (!jumps || one_last_jump)) {
    if (jumps)
      *body->last = (Value){VARYING, DO_NOTHING, .home = body};
    statement->op = DO_NOTHING;
    statement->blocks[0] = NULL;
    splice(pe, body);
    pe->top = scope->top;
    return jumps ? meet(pe, jumps, scope->top, NULL) : NULL;
  }
  bool falls_out = pe->reachable && statement->op == DO_SCOPE;
  return meet(pe, falls_out ? new_edge(pe, body, scope->top, NULL, jumps) : jumps, scope->top,
              NULL);
}

// ---- Branches -----------------------------------------------------------------------------------

static bool is_safe(const Value *statement, bool in_column) {
  if (statement->op == DO_READ)
    return statement->object->anchor == TEGU_FROM_POINT &&
           (in_column || !statement->object->layered) && is_known(statement->in[0]) &&
           is_known(statement->in[1]) && is_known(statement->in[2]);
  if (statement->op == DO_FETCH)
    return statement->object->kind == TOTAL && statement->in[0]->stage == CONSTANT;
  if (statement->op == DO_MATHS)
    return tegu_maths[statement->detail].cost == 1;
  if (in_column && statement->op == DO_DIVIDE && statement->type == IR_F64)
    return true;
  if (statement->op == DO_DIVIDE || statement->op == DO_REMAINDER)
    return statement->in[1]->stage == CONSTANT && !is_exactly(statement->in[1], 0);
  return statement->op <= DO_CONVERT || statement->op == DO_NOTHING;
}

// Whether computing the block for nothing costs less than a branch around it. A thread that walks
// a column waits for memory once more in each layer for each branch that holds a read.
static bool is_cheap(const Pe *pe, const Block *block) {
  enum { MOST_OPERATIONS = 6, MOST_IN_COLUMN = 40 };
  const bool in_column = tegu_pe_has_layers(pe);
  int operations = 0;
  for (const Value *statement = block->first; statement; statement = statement->next) {
    operations += statement->op <= DO_MATHS;
    if (!is_safe(statement, in_column) ||
        operations > (in_column ? MOST_IN_COLUMN : MOST_OPERATIONS))
      return false;
  }
  return true;
}

Value *tegu_pe_branch(Pe *pe, Value *truth, Action then, Action otherwise) {
  if (truth->stage == CONSTANT) {
    Action taken = truth->now.integer ? then : otherwise;
    return taken.run ? taken.run(pe, taken.data) : NULL;
  }
  Block *outer = pe->block;
  int top = pe->top;
  Value **before = tegu_pe_snapshot(pe, top);
  Value *statement = tegu_pe_emit(pe, (Value){.op = DO_IF, .in = {truth}});
  Edge *edges = NULL, **end = &edges;
  for (int arm = 0; arm < 2; arm++) {
    Action action = arm ? otherwise : then;
    memcpy(pe->cells, before, (size_t)top * sizeof *before);
    pe->top = top;
    pe->reachable = true;
    pe->block = statement->blocks[arm] = tegu_pe_block(pe);
    pe->block->open = true;
    Value *result = action.run ? action.run(pe, action.data) : NULL;
    pe->block->open = false;
    if (pe->reachable) {
      *end = new_edge(pe, pe->block, top, result, NULL);
      end = &(*end)->next;
    }
  }
  pe->block = outer;
  if (!is_cheap(pe, statement->blocks[0]) || !is_cheap(pe, statement->blocks[1]))
    return meet(pe, edges, top, NULL);
  for (int arm = 0; arm < 2; arm++)
    splice(pe, statement->blocks[arm]);
  statement->op = DO_NOTHING;
  statement->blocks[0] = statement->blocks[1] = NULL;
  return meet(pe, edges, top, truth);
}

static Value *leave(Pe *pe, void *scope) {
  tegu_pe_jump(pe, scope, NULL);
  return NULL;
}

void tegu_pe_leave_unless(Pe *pe, Value *truth, Scope *scope) {
  tegu_pe_branch(pe, truth, (Action){0}, (Action){leave, scope});
}

typedef struct {
  Value *value;
  int next;
  Value *(*run)(Pe *, Value *, void *);
  void *data;
} Dispatch;

static Value *run_choice(Pe *pe, void *data) {
  const Dispatch *dispatch = data;
  return dispatch->run(pe, dispatch->value->items[dispatch->next], dispatch->data);
}

static Value *run_choices(Pe *pe, void *data) {
  Dispatch *dispatch = data, rest = *dispatch;
  if (++rest.next == dispatch->value->count)
    return run_choice(pe, dispatch);
  Value *chosen =
      tegu_pe_binary(pe, DO_EQUAL, dispatch->value, dispatch->value->items[dispatch->next]);
  return tegu_pe_branch(pe, chosen, (Action){run_choice, dispatch}, (Action){run_choices, &rest});
}

Value *tegu_pe_dispatch(Pe *pe, Value *value, Value *(*run)(Pe *, Value *, void *), void *data) {
  return run_choices(pe, &(Dispatch){value, 0, run, data});
}
