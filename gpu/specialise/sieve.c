// Makes a sieve of a loop that needs the host at some of its points. Each path through the loop is
// cut where it first does so. A point that takes such a path yields: it undoes what it has done,
// and leaves a record from which the host can run it.
#include "gpu/specialise/shared.h"

#include <stdlib.h>

// ---- Reductions ---------------------------------------------------------------------------------

static bool mentions(const IrNode *node, const IrNode *reductions) {
  for (int i = 0; node && node->kind == IR_VARIABLE && i < reductions->count; i++)
    if (reductions->child[i]->child[0]->value == node->value)
      return true;
  for (int i = 0; node && i < node->count; i++)
    if (mentions(node->child[i], reductions))
      return true;
  return false;
}

static bool is_change(const IrNode *node) {
  return node->kind == IR_ASSIGN || ((node->kind == IR_UNARY || node->kind == IR_POSTFIX) &&
                                     (node->op == IR_INCREMENT || node->op == IR_DECREMENT));
}

// Whether the value of a reduced variable can go anywhere but into the expression's own.
static bool leaks(const IrNode *node, const IrNode *reductions) {
  if (!mentions(node, reductions))
    return false;
  const IrNode *callee = node->kind == IR_CALL ? node->child[0] : NULL;
  if (callee && (callee->kind != IR_CALLEE ||
                 !ir_is_maths(tegu_ir_text(callee->program->unit, (int)callee->value)->text)))
    return true;
  bool found = is_change(node) || node->kind == IR_STATEMENTS || node->kind == IR_OPAQUE ||
               (node->kind == IR_UNARY && node->op == IR_ADDRESS);
  for (int i = 0; i < node->count; i++)
    found |= leaks(node->child[i], reductions);
  return found;
}

// With `must`, the statement depends on a reduced variable, and may only change such variables.
static bool only_reduces(const IrNode *node, const IrNode *reductions, bool must) {
  if (!node || (!must && !mentions(node, reductions)))
    return true;
  if (is_change(node))
    return mentions(node->child[0], reductions) &&
           (node->count < 2 || !leaks(node->child[1], reductions));
  const bool tests = node->kind == IR_IF || node->kind == IR_FOR || node->kind == IR_DO;
  if (node->kind != IR_BLOCK && !tests)
    return false;
  const bool depends = tests && mentions(node->child[0], reductions);
  bool holds = !depends || (node->kind == IR_IF && !leaks(node->child[0], reductions));
  for (int i = tests; i < node->count; i++)
    holds &= only_reduces(node->child[i], reductions, must || depends);
  return holds;
}

// A function could read a global, and a long array is too much to undo.
bool tegu_ir_only_reduces(const IrNode *loop) {
  const IrNode *reductions = loop->child[LOOP_REDUCTIONS], *parts = loop->child[LOOP_PARTS];
  bool holds = true;
  for (int i = 0; i < reductions->count; i++)
    holds &= !reductions->child[i]->child[1] && !reductions->child[i]->child[0]->extra;
  for (int i = 0; i < parts->count; i++)
    holds &= only_reduces(parts->child[i]->child[0], reductions, false);
  return holds;
}

void tegu_pe_read_sets(Pe *pe, const IrNode *point, const IrNode *part) {
  const bool is_vertex = part->value == (1 << pe->facts->dimension) - 1;
  Value *step = tegu_pe_int(pe, -1), *steps[] = {step, step, step};
  Value *own = tegu_pe_first_point(pe, point->type), *word = tegu_pe_int(pe, TEGU_SETS_WORD);
  tegu_pe_word(pe, point->type, own, word, NULL);
  if (is_vertex)
    tegu_pe_word(pe, point->type, tegu_pe_move(pe, point->type, own, TEGU_FROM_POINT, steps), word,
                 NULL);
}

// ---- Cutting ------------------------------------------------------------------------------------

static const char yield_text[] = "yields = 1";

typedef struct {
  Pe *pe;
  Value *scope;     // around the whole part
  bool at_unknowns; // those that are left are needed
  bool hides_fields;
} Cut;

static Block *block_of(Pe *pe, Value *statement) {
  Block *block = tegu_pe_block(pe);
  block->first = block->last = statement;
  return block;
}

static bool needs_host(const Cut *cut, const Value *statement) {
  const Pe *pe = cut->pe;
  const bool of_total = statement->object && statement->object->kind == TOTAL && !pe->keeps_totals;
  switch (statement->op) {
  case DO_WRITE:
    return pe->job->flags & TEGU_BIND_ORDERED;
  case DO_PUT:
    return of_total;
  case DO_FETCH:
    return of_total && cut->at_unknowns;
  case DO_UNKNOWN:
    return cut->at_unknowns;
  case DO_CALL:
    return true;
  default:
    return statement->op == DO_OBSTACLE;
  }
}

static void drop(Value *statement, void *unused) {
  (void)unused;
  statement->live = false;
  if (statement->op == DO_ASSIGN)
    statement->target->setters = NULL;
}

// Puts `yields = 1` and a jump in the place of a statement and all after it.
static void yield(const Cut *cut, Block *block, Value *before) {
  Value **link = before ? &before->next : &block->first;
  tegu_draft_visit(block_of(cut->pe, *link), drop, NULL);
  Value *call = tegu_pe_fresh(cut->pe, (Value){.op = DO_CALL, .text = yield_text});
  *link = block->last = tegu_pe_fresh(
      cut->pe, (Value){.op = DO_JUMP, .target = cut->scope, .blocks = {block_of(cut->pe, call)}});
}

// The host tells of a failed assertion, after all that the earlier points have printed.
static void test_assertion(Pe *pe, Value *assertion) {
  assertion->op = DO_IF;
  assertion->blocks[0] = tegu_pe_block(pe);
  assertion->blocks[1] = block_of(pe, tegu_pe_fresh(pe, (Value){.op = DO_OBSTACLE}));
}

static bool cut_block(const Cut *cut, Block *block);

// Whether a path goes on after the statement. A scope's `depth` says so of the jumps to its end.
static bool cut_within(const Cut *cut, Value *statement) {
  if (!statement->blocks[0])
    return true;
  statement->depth = false;
  const bool passes = cut_block(cut, statement->blocks[0]);
  if (statement->op == DO_IF)
    return cut_block(cut, statement->blocks[1]) || passes;
  if (statement->op == DO_JUMP) {
    statement->target->depth |= passes;
    return false;
  }
  return statement->depth || (passes && statement->op == DO_SCOPE);
}

// Returns whether a path reaches the end of the block.
static bool cut_block(const Cut *cut, Block *block) {
  for (Value *statement = block->first, *before = NULL; statement;
       before = statement, statement = statement->next) {
    if (statement->op == DO_ASSERT)
      test_assertion(cut->pe, statement);
    if (needs_host(cut, statement)) {
      yield(cut, block, before);
      return false;
    }
    if (!cut_within(cut, statement)) {
      tegu_draft_visit(block_of(cut->pe, statement->next), drop, NULL);
      statement->next = NULL;
      block->last = statement;
      return false;
    }
  }
  return true;
}

static void note_hidden_fields(Value *statement, void *data) {
  ((Cut *)data)->hides_fields |= statement->op == DO_OBSTACLE && statement->detail;
}

// The first round leaves the host's own values that only it would use, such as what it prints.
const char *tegu_draft_cut(Draft *draft) {
  Pe *pe = draft->pe;
  Cut cut = {.pe = pe, .hides_fields = pe->calls_unknown_code};
  for (int part = 0; part < pe->part_count; part++)
    tegu_draft_visit(pe->parts[part], note_hidden_fields, &cut);
  if (cut.hides_fields)
    return "the host may use fields that cannot be seen";
  bool passes = false;
  for (int round = 0; round < 2; round++) {
    cut.at_unknowns = round;
    passes = false;
    for (int part = 0; part < pe->part_count; part++) {
      cut.scope = tegu_pe_fresh(pe, (Value){.op = DO_SCOPE, .blocks = {pe->parts[part]}});
      passes |= cut_block(&cut, pe->parts[part]);
      pe->parts[part] = block_of(pe, cut.scope);
    }
    tegu_draft_tidy(pe);
  }
  if (!pe->keeps_totals)
    pe->total_count = 0;
  // A side of the box is few cells, even if they all yield.
  return passes || pe->job->flags & TEGU_BIND_LEVEL ? NULL : "all its cells need the host";
}

// ---- Records ------------------------------------------------------------------------------------

static bool is_word(const Pe *pe, const Object *buffer) {
  return is_on_tree(pe) && buffer->handle->now.integer >= pe->facts->first_word;
}

// A point that yields runs after the others, or before them. So none may see what another writes.
static bool writes_privately(const Draft *draft, int n) {
  const TeguAccess *access = &draft->accesses[n];
  bool holds = access->anchor == TEGU_FROM_POINT && !draft->slots[n].stores &&
               !is_word(draft->pe, draft->buffers[n]) && tegu_recorded_cells(access) == 1;
  for (int other = 0; other < draft->binding.access_count; other++)
    holds &= draft->accesses[other].anchor == TEGU_FROM_POINT;
  return holds && !(access->used_by & (access->used_by - 1));
}

static void open_slot(Draft *draft, int n) {
  const TeguAccess *access = &draft->accesses[n];
  TeguSlot *slot = &draft->slots[n];
  if (access->written) {
    slot->reads_cell = slot->writes_cell = true;
    slot->covered_by = 0;
    slot->cell_in |= access->written_by;
    return;
  }
  slot->reads_dynamic = true;
  slot->read_in |= access->used_by;
  for (int axis = 0; axis < 3; axis++) {
    const int low = tegu_recorded_low(access, axis), high = tegu_recorded_high(access, axis);
    slot->low[axis] = low < slot->low[axis] ? low : slot->low[axis];
    slot->high[axis] = high > slot->high[axis] ? high : slot->high[axis];
  }
}

// After a store to an address that the data decide, the host must watch what the kernel took for
// granted. If that changes, it can take over the remaining points only from a loop that wrote none.
const char *tegu_draft_open_slots(Draft *draft) {
  const Pe *pe = draft->pe;
  bool writes = pe->total_count > 0;
  for (int n = 0; n < draft->binding.access_count; n++) {
    writes |= draft->accesses[n].written;
    if (draft->accesses[n].written && !writes_privately(draft, n))
      return "its cells see each other's new values";
    if (draft->accesses[n].anchor == TEGU_FROM_POINT)
      open_slot(draft, n);
  }
  bool indexes_host = false;
  for (const Object *object = pe->objects; object; object = object->next)
    indexes_host |= object->kind == ARRAY;
  return pe->stores_anywhere && (writes || indexes_host) ? "it may change what it tests" : NULL;
}

static int layers_of(Draft *draft, int n) {
  Pe *pe = draft->pe;
  const Object *buffer = draft->buffers[n];
  return buffer->layered ? (int)tegu_pe_pin(pe, tegu_pe_layer_count(pe, buffer->handle)) : 1;
}

static void add_stencil(TeguText *out, Draft *draft, int n, int column) {
  const TeguAccess *access = &draft->accesses[n];
  tegu_text_add(out, "for (int layer = 0, at = %d; layer < %d; layer++)\n", column,
                layers_of(draft, n));
  for (int axis = 0; axis < 3; axis++)
    tegu_text_add(out, "for (int d%d = %d; d%d <= %d; d%d++)\n", axis,
                  tegu_recorded_low(access, axis), axis, tegu_recorded_high(access, axis), axis);
  tegu_text_add(out, "  %s(record + at++) = read%d(d0, d1, d2, layer);\n",
                is_word(draft->pe, draft->buffers[n]) ? "*(int *)" : "*", n);
}

static void add_transfers(TeguText *out, Draft *draft, int part, bool is_final) {
  for (int n = 0, column = 0; n < draft->binding.access_count; n++) {
    const TeguAccess *access = &draft->accesses[n];
    if (access->anchor != TEGU_FROM_POINT)
      continue;
    if (access->used_by >> part & 1) {
      if (access->written && is_final)
        tegu_text_add(out, "cell%d = record[%d];\n", n, column);
      else if (access->written)
        tegu_text_add(out, "record[%d] = cell%d;\n", column, n);
      else if (!is_final)
        add_stencil(out, draft, n, column);
    }
    column += layers_of(draft, n) * tegu_recorded_cells(access);
  }
}

static void add_old_value(TeguText *out, const char *type, const char *name, int n, int element) {
  TeguText place = {0};
  tegu_text_add(&place, element < 0 ? "%s%d" : "%s%d[%d]", name, n, element);
  if (type)
    tegu_text_add(out, "const %s old_%s%d_%d = %s;\n", type, name, n, element + 1, place.chars);
  else
    tegu_text_add(out, "%s = old_%s%d_%d;\n", place.chars, name, n, element + 1);
  free(place.chars);
}

// Keeps all that the part may change, or puts it back.
static void add_old_values(TeguText *out, const Draft *draft, int part, bool keeps) {
  for (int n = 0; n < draft->binding.access_count; n++)
    if (draft->accesses[n].written_by >> part & 1)
      add_old_value(out, keeps ? "real" : NULL, "cell", n, -1);
  for (int n = 0; n < draft->pe->total_count; n++) {
    const Object *total = draft->pe->totals[n];
    for (int element = total->count ? 0 : -1; element < total->count; element++)
      add_old_value(out, keeps ? tegu_draft_type(total->element) : NULL, "total", n, element);
  }
}

void tegu_draft_add_records(Draft *draft, TeguText *out, int part, const char *statements) {
  add_old_values(out, draft, part, true);
  tegu_text_add(out, "int yields = 0;\n%s", statements);
  tegu_text_add(out, "if (yields || !tegu_is_final(u0)) {\n");
  add_old_values(out, draft, part, false);
  tegu_text_add(out,
                "}\nreal *const record =\n"
                "  yields ? tegu_record(u0, point_i, point_j, point_k, %s%d) : 0;\n"
                "if (record && tegu_is_final(u0)) {\n",
                is_on_tree(draft->pe) ? "4 * point_level + " : "", part);
  add_transfers(out, draft, part, true);
  tegu_text_add(out, "} else if (record) {\n");
  add_transfers(out, draft, part, false);
  tegu_text_add(out, "}\n");
}
