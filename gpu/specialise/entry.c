// Where an evaluation starts: the variables around a loop, or the arguments of a condition.
#include "gpu/specialise/shared.h"

static void begin_part(Pe *pe) {
  pe->block = pe->parts[pe->part_count++] = tegu_pe_block(pe);
  pe->block->open = pe->reachable = true;
}

static void declare(Pe *pe, IrNode *variable, Value *value) {
  Object *object = tegu_pe_local(pe, variable, variable->type);
  tegu_pe_bind(pe, variable, object);
  tegu_pe_store(pe, tegu_pe_start_of(pe, object), variable->type, value);
}

static void bind_captures(Pe *pe, const IrNode *captures) {
  for (int i = 0; i < captures->count; i++) {
    Value *entry =
        tegu_pe_with(pe, DO_ADD, tegu_pe_input(pe, INPUT_CAPTURES), i * (int64_t)sizeof(void *));
    IrNode *variable = captures->child[i];
    tegu_pe_bind(pe, variable,
                 tegu_pe_host(pe, tegu_pe_peek(pe, entry, IR_POINTER), variable, false));
  }
}

// A loop may use its minimum or maximum in any way, as in `if (sq(u[]) > sq(peak))`, so each point
// must see a value that the variable could have: the one from before the loop, to begin with.
static Object *start_of_total(Pe *pe, const Object *total, const IrType *number) {
  IrNode *variable = total->origin;
  Value *place = tegu_pe_place(pe, variable);
  if (variable->type->op == IR_POINTER)
    place = tegu_pe_load(pe, place, variable->type);
  int count = total->count ? total->count : 1;
  return tegu_pe_object(pe,
                        (Object){ARRAY, .count = count, .element = number->op,
                                 .address = tegu_pe_number(pe, place),
                                 .extent = tegu_pe_int(pe, count), .first = (int)number->value});
}

static Object *new_total(Pe *pe, const IrNode *reduction) {
  IrNode *variable = reduction->child[0];
  const IrType *type = variable->type;
  Object total = {TOTAL, variable, .reducer = (TeguOperator)reduction->op, .name = pe->total_count};
  if (is_binned(pe) || (is_sieve(pe) && !pe->keeps_totals)) { // no kernel will hold it
    total.reducer = TEGU_SUM;
    if (reduction->child[1])
      total.extent = tegu_pe_convert(pe, tegu_pe_evaluate(pe, reduction->child[1]), IR_I32);
    return tegu_pe_object(pe, total);
  }
  if (reduction->child[1]) {
    Value *count = tegu_pe_convert(pe, tegu_pe_evaluate(pe, reduction->child[1]), IR_I32);
    type = type->type;
    total.count = (int)((is_known(count) ? tegu_pe_pin(pe, count) : 0) * tegu_pe_numbers(pe, type));
    if (total.count < 1 || total.count > MAX_ARRAY)
      tegu_pe_obstacle(pe, "it reduces an array that is empty or too long for a kernel", false);
  } else if (type->op > IR_POINTER) {
    total.count = (int)tegu_pe_numbers(pe, type);
  }
  while (type->op == IR_ARRAY || (ir_is_record(type) && type->count))
    type = ir_is_record(type) ? type->child[0]->type : type->type;
  total.element = promoted(type->op);
  if (pe->wants_body && (total.reducer == TEGU_MIN || total.reducer == TEGU_MAX))
    total.start = start_of_total(pe, &total, type);
  return tegu_pe_object(pe, total);
}

static void bind_totals(Pe *pe, const IrNode *reductions) {
  pe->totals = tegu_pe_take(pe->job, (size_t)reductions->count, sizeof *pe->totals);
  for (; pe->total_count < reductions->count; pe->total_count++) {
    const IrNode *reduction = reductions->child[pe->total_count];
    Object *total = pe->totals[pe->total_count] = new_total(pe, reduction);
    if (total->origin->type->op == IR_POINTER)
      declare(pe, total->origin, tegu_pe_start_of(pe, total));
    else
      tegu_pe_bind(pe, total->origin, total);
  }
}

static void run_part(Pe *pe, IrNode *loop, const IrNode *part) {
  IrNode *point = loop->child[LOOP_POINT], *position = loop->child[LOOP_POSITION];
  const Binding *bindings = pe->bindings;
  Scope scope;
  tegu_pe_open(pe, &scope, ENDS_CONTINUE, loop);
  declare(pe, point, tegu_pe_first_point(pe, point->type));
  if (position)
    declare(pe, position,
            is_over_items(pe) ? tegu_pe_item(pe, position->type)
                              : tegu_pe_unknown(pe, position->type, "it samples a region"));
  if (is_sieve(pe) && is_on_tree(pe) && part->value)
    tegu_pe_read_sets(pe, point, part);
  tegu_pe_run(pe, part->child[0]);
  tegu_pe_close(pe, &scope);
  tegu_pe_unbind(pe, bindings);
}

static void run_loop(Pe *pe, IrNode *loop) {
  const IrNode *parts = loop->child[LOOP_PARTS];
  begin_part(pe);
  bind_captures(pe, loop->child[LOOP_CAPTURES]);
  pe->keeps_totals =
      is_sieve(pe) && !(pe->job->flags & TEGU_BIND_ORDERED) && tegu_ir_only_reduces(loop);
  bind_totals(pe, loop->child[LOOP_REDUCTIONS]);
  for (int part = 0; part < parts->count; part++) {
    if (part) {
      pe->block->open = false;
      begin_part(pe);
    }
    run_part(pe, loop, parts->child[part]);
  }
}

// ---- Boundary conditions ------------------------------------------------------------------------

static void fill_layer(Pe *pe, IrNode *condition, Value *layer) {
  const TeguRow *row = pe->job->row;
  const IrType *type = condition->child[0]->child[0]->type;
  Value *point = tegu_pe_first_point(pe, type), *zero = tegu_pe_int(pe, 0);
  point->items[tegu_ir_member(type, "l")] = layer;
  Value *offset[4] = {zero, zero, zero, zero};
  Value *arguments[4] = {NULL, NULL, tegu_pe_aggregate(pe, 1), zero};
  for (int i = 0; i < 2; i++) {
    offset[row->axis] = tegu_pe_int(pe, i ? row->neighbor : row->point);
    arguments[i] = tegu_pe_move(pe, type, point, TEGU_FROM_POINT, offset);
  }
  Value *field = arguments[2]->items[0] = tegu_pe_input(pe, INPUT_FIELD);
  Value *value = tegu_pe_inline(pe, condition, arguments, 4);
  offset[row->axis] = tegu_pe_int(pe, row->store);
  pe->at = condition;
  tegu_pe_access(pe, tegu_pe_cell(pe, type, point, TEGU_FROM_POINT, offset, field)->object,
                 value ? tegu_pe_convert(pe, value, IR_F64) : tegu_pe_real(pe, 0));
  pe->side_write = pe->block->last;
}

static void run_condition(Pe *pe, IrNode *condition) {
  begin_part(pe);
  Value *layers = tegu_pe_layer_count(pe, tegu_pe_input(pe, INPUT_FIELD));
  if (tegu_pe_decide(pe, tegu_pe_with(pe, DO_LESS_EQUAL, layers, 1))) {
    fill_layer(pe, condition, tegu_pe_int(pe, 0));
    return;
  }
  Value *layer = tegu_pe_fresh(pe, (Value){.op = DO_JOIN, .type = IR_I32});
  tegu_pe_assign(pe, layer, tegu_pe_int(pe, 0));
  Scope scope;
  tegu_pe_open(pe, &scope, ENDS_BREAK, condition);
  scope.statement->op = DO_LOOP;
  tegu_pe_leave_unless(pe, tegu_pe_binary(pe, DO_LESS, layer, layers), &scope);
  fill_layer(pe, condition, layer);
  tegu_pe_assign(pe, layer, tegu_pe_with(pe, DO_ADD, layer, 1));
  tegu_pe_close(pe, &scope);
}

// ---- Starting again -----------------------------------------------------------------------------

static void grant_memory(Pe *pe, const Block *block) {
  for (const Value *statement = block->first; statement; statement = statement->next) {
    if (statement->op == DO_NEED_MEMORY) {
      add_hint(pe, statement->object->origin, HINT_MEMORY);
      pe->again = true;
    }
    for (int i = 0; i < 2 && statement->blocks[i]; i++)
      grant_memory(pe, statement->blocks[i]);
  }
}

// A loop that has been written for the host keeps the host's arithmetic.
static void choose_arithmetic(Pe *pe) {
  const Job *job = pe->job;
  pe->as_host = is_sieve(pe) || (is_binned(pe) && (job->flags & TEGU_BIND_ORDERED || job->changed));
  pe->single = job->facts->real_size == sizeof(float) && !pe->as_host;
  if (is_sieve(pe) || is_binned(pe))
    pe->board = tegu_pe_intern(pe, (Value){UNIFORM, DO_LITERAL, .type = IR_I64});
}

Pe *tegu_pe_specialise(Job *job, IrNode *node) {
  enum { MOST_ROUNDS = 12 };
  for (int round = 1;; round++) {
    Pe *pe = tegu_pe_take(job, 1, sizeof *pe);
    pe->job = job;
    pe->facts = job->facts;
    choose_arithmetic(pe);
    pe->wants_body = job->facts->device && !(job->flags & TEGU_BIND_HOST);
    pe->at = node;
    if (job->row)
      run_condition(pe, node);
    else
      run_loop(pe, node);
    tegu_pe_unbind(pe, NULL);
    for (int part = 0; part < pe->part_count; part++)
      grant_memory(pe, pe->parts[part]);
    if (!pe->again)
      return pe;
    if (round == MOST_ROUNDS) {
      tegu_pe_obstacle(pe, "it is too intricate for a kernel", true);
      return pe;
    }
  }
}
