// A GPU keeps a local array in registers only if all its indices are constants. So where the
// indices are the counters of short loops, as in a solve down a column, the compiler is asked to
// unroll them. That is a hint: a wrong guess here costs time, and changes no result.
#include "gpu/specialise/layers.h"

enum {
  MOST_NUMBERS = 256,      // in all arrays; a thread has no more registers
  MOST_STATEMENTS = 20000, // once unrolled
  RAREST_USE = 16,         // with fewer uses than one in so many statements, memory costs little
  DEEPEST = 12             // of the expressions that are followed
};

typedef struct {
  Pe *pe;
  int numbers, turns; // a loop is taken to have as many turns as the shortest array has numbers
  bool is_hopeless;
} Arrays;

// The length of an array is guarded, so a uniform that follows from it has one value in this body.
static bool is_settled(const Pe *pe, const Value *value) {
  if (!value || value->stage == CONSTANT)
    return true;
  if (value->stage != UNIFORM || value->type != IR_I32)
    return false;
  for (const Guard *guard = pe->guards; guard < pe->guards + pe->guard_count; guard++)
    if (guard->value == value && guard->low == guard->high)
      return true;
  return value->op <= DO_SELECT && is_settled(pe, value->in[0]) && is_settled(pe, value->in[1]) &&
         is_settled(pe, value->in[2]);
}

static bool is_step_of(const Value *value, const Value *counter) {
  return value->op <= DO_SUBTRACT && value->in[0] == counter && value->in[1]->stage == CONSTANT;
}

// Whether the value is a constant in each copy of the unrolled loops.
static bool is_foreseen(const Pe *pe, const Value *value, int depth) {
  if (is_settled(pe, value))
    return true;
  if (value->stage != VARYING || depth == DEEPEST)
    return false;
  if (value->op != DO_JOIN)
    return (value->op <= DO_CONVERT || value->op == DO_COPY) &&
           is_foreseen(pe, value->in[0], depth + 1) && is_foreseen(pe, value->in[1], depth + 1) &&
           is_foreseen(pe, value->in[2], depth + 1);
  const Value *step = value->setters, *start = step ? step->sibling : NULL;
  return start && !start->sibling && is_step_of(step->in[0], value) &&
         is_foreseen(pe, start->in[0], depth + 1);
}

static bool uses_array(const Value *statement) {
  return (statement->op == DO_FETCH || statement->op == DO_PUT) &&
         statement->object->kind == MEMORY;
}

static bool leaves_loop(const Block *block) {
  return block->last && block->last->op == DO_JUMP && block->last->target->op == DO_LOOP;
}

static void note_array(Value *statement, void *data) {
  Arrays *arrays = data;
  if (statement->op == DO_DECLARE) {
    int count = statement->object->count;
    arrays->numbers += count;
    arrays->turns = count < arrays->turns ? count : arrays->turns;
  }
  bool ends_loop = statement->op == DO_IF &&
                   (leaves_loop(statement->blocks[0]) || leaves_loop(statement->blocks[1]));
  if (ends_loop || uses_array(statement))
    arrays->is_hopeless |= !is_foreseen(arrays->pe, statement->in[0], 0);
}

typedef struct {
  double statements, uses;
} Size;

// Of the block with its loops over arrays unrolled. With `marks` they get the hint.
static Size unrolled_size(const Arrays *arrays, Block *block, bool marks) {
  Size size = {0, 0};
  for (Value *statement = block->first; statement; statement = statement->next) {
    size.statements++;
    size.uses += uses_array(statement);
    for (int i = 0; i < 2 && statement->blocks[i]; i++) {
      Size inner = unrolled_size(arrays, statement->blocks[i], marks);
      bool unrolls = statement->op == DO_LOOP && inner.uses > 0;
      size.statements += inner.statements * (unrolls ? arrays->turns : 1);
      size.uses += inner.uses * (unrolls ? arrays->turns : 1);
      if (unrolls && marks)
        statement->detail = UNROLLED;
    }
  }
  return size;
}

static void settle_operands(Value *statement, void *data) {
  Pe *pe = data;
  for (int i = 0; i < OPERANDS; i++)
    if (statement->in[i] && statement->in[i]->stage == UNIFORM && is_settled(pe, statement->in[i]))
      statement->in[i] = tegu_pe_int(pe, statement->in[i]->now.integer);
}

void tegu_draft_unroll_arrays(Draft *draft) {
  Pe *pe = draft->pe;
  for (int part = 0; part < pe->part_count; part++) {
    Arrays arrays = {.pe = pe, .turns = MOST_NUMBERS};
    tegu_draft_visit(pe->parts[part], note_array, &arrays);
    Size size = unrolled_size(&arrays, pe->parts[part], false);
    if (arrays.is_hopeless || arrays.numbers > MOST_NUMBERS || size.statements > MOST_STATEMENTS ||
        size.uses * RAREST_USE < size.statements)
      continue;
    tegu_draft_visit(pe->parts[part], settle_operands, pe);
    unrolled_size(&arrays, pe->parts[part], true);
    draft->body.unrolls_arrays = true;
  }
}
