// Leaves the statements that a programmer would have written.
#include "gpu/specialise/draft.h"

void tegu_draft_visit(Block *block, void (*visit)(Value *, void *), void *data) {
  for (Value *statement = block->first; statement; statement = statement->next) {
    visit(statement, data);
    for (int i = 0; i < 2 && statement->blocks[i]; i++)
      tegu_draft_visit(statement->blocks[i], visit, data);
  }
}

// ---- What is needed -----------------------------------------------------------------------------

static Value **setters_of(Value *statement) {
  if (statement->op == DO_ASSIGN)
    return &statement->target->setters;
  return statement->op == DO_PUT || statement->op == DO_DECLARE ? &statement->object->setters
                                                                : NULL;
}

static void forget(Value *statement, void *unused) {
  (void)unused;
  statement->live = false;
  statement->uses = 0;
  if (setters_of(statement))
    *setters_of(statement) = NULL;
  if (statement->op == DO_ASSIGN || (statement->op == DO_CALL && statement->target))
    statement->target->live = false;
  if (statement->op == DO_DECLARE)
    statement->object->live = 0;
}

static void link_up(Value *statement, void *unused) {
  (void)unused;
  Value **setters = setters_of(statement);
  if (setters) {
    statement->sibling = *setters;
    *setters = statement;
  }
  for (int i = 0; i < 2 && statement->blocks[i]; i++)
    for (Value *inner = statement->blocks[i]->first; inner; inner = inner->next)
      inner->parent = statement;
}

static void need(Value *value) {
  if (!value || value->stage != VARYING || value->live)
    return;
  value->live = true;
  Value *setters = value->setters;
  if (value->op == DO_FETCH && value->object->kind == MEMORY) {
    setters = value->object->live ? NULL : value->object->setters;
    value->object->live |= 1U << number_type(value->type);
  } else if (value->op == DO_PUT) {
    value->object->live |= 1U << number_type(value->in[1]->type);
  }
  for (; setters; setters = setters->sibling)
    need(setters);
  for (int i = 0; i < OPERANDS; i++)
    need(value->in[i]);
  need(value->parent);
}

static void need_effect(Value *statement, void *unused) {
  (void)unused;
  Op op = statement->op;
  if (op == DO_WRITE || op == DO_ASSERT || op == DO_OBSTACLE || op == DO_JUMP || op == DO_CALL ||
      (op == DO_PUT && statement->object->kind != MEMORY))
    need(statement);
}

// ---- Structure ----------------------------------------------------------------------------------

static void append(Block *block, Value *statement) {
  *(block->last ? &block->last->next : &block->first) = statement;
  block->last = statement;
  statement->next = NULL;
}

// Moves the live statements to the end of `kept`. A jump's assignments go before it.
static void sweep(Value *first, Block *kept) {
  for (Value *statement = first, *next; statement; statement = next) {
    next = statement->next;
    statement->parent = NULL;
    if (!statement->live)
      continue;
    for (int i = 0; i < 2 && statement->blocks[i]; i++) {
      Block *block = statement->blocks[i];
      Value *inner = block->first;
      block->first = block->last = NULL;
      sweep(inner, statement->op == DO_JUMP ? kept : block);
    }
    append(kept, statement);
  }
}

// The scopes whose end comes right after that of a block.
typedef struct Tail {
  const Value *scope;
  const struct Tail *outer;
} Tail;

static bool jumps_to_tail(const Value *statement, const Tail *tail) {
  for (; statement && statement->op == DO_JUMP && tail; tail = tail->outer)
    if (tail->scope == statement->target)
      return true;
  return false;
}

// `if (c) { a; jump } b` becomes `if (c) { a; jump } else { b }`, where the jump is not needed.
static void absorb_rest(Value *branch, const Tail *tail) {
  for (int arm = 0; arm < 2 && branch->next; arm++) {
    if (!jumps_to_tail(branch->blocks[arm]->last, tail))
      continue;
    for (Value *rest = branch->next, *next; rest; rest = next) {
      next = rest->next;
      append(branch->blocks[!arm], rest);
    }
    branch->next = NULL;
  }
}

static void straighten(Block *block, const Tail *tail) {
  Value *first = block->first;
  block->first = block->last = NULL;
  for (Value *statement = first, *next; statement; statement = next) {
    if (statement->op == DO_IF)
      absorb_rest(statement, tail);
    next = statement->next;
    const Tail *after = next || statement->op == DO_LOOP ? NULL : tail;
    Tail own = {statement, after};
    for (int i = 0; i < 2 && statement->blocks[i]; i++)
      straighten(statement->blocks[i], statement->op == DO_SCOPE ? &own : after);
    if (jumps_to_tail(statement, after))
      continue;
    if (statement->op == DO_JUMP)
      statement->target->uses++;
    if (statement->op == DO_SCOPE && statement->blocks[0] && !statement->uses)
      sweep(statement->blocks[0]->first, block);
    else
      append(block, statement);
  }
}

static void drop_unused(Pe *pe) {
  void (*const passes[])(Value *, void *) = {forget, link_up, need_effect};
  for (size_t pass = 0; pass < sizeof passes / sizeof *passes; pass++)
    for (int part = 0; part < pe->part_count; part++)
      tegu_draft_visit(pe->parts[part], passes[pass], NULL);
  for (int part = 0; part < pe->part_count; part++) {
    Block *block = pe->parts[part];
    Value *first = block->first;
    block->first = block->last = NULL;
    sweep(first, block);
  }
}

void tegu_draft_tidy(Pe *pe) {
  drop_unused(pe);
  for (int part = 0; part < pe->part_count; part++)
    straighten(pe->parts[part], NULL);
  drop_unused(pe);
}
