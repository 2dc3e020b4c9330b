// A thread that walks up a column would wait for memory in each layer. So each turn of the loop
// reads the values of the next, and keeps them in variables.
#include "gpu/specialise/layers.h"

enum { MOST_AHEAD = 24 }; // each takes a register

// Statements are added at a link, which then moves past them.
static Value *insert(Pe *pe, Value ***link, Value model, const IrNode *at) {
  Value *statement = tegu_pe_fresh(pe, model);
  statement->at = at;
  statement->next = **link;
  **link = statement;
  *link = &statement->next;
  return statement;
}

static bool follows_counter(const Value *value, const Value *counter) {
  if (!value || is_known(value) || value == counter)
    return true;
  return value->op <= DO_CONVERT && value->op != DO_DIVIDE && value->op != DO_REMAINDER &&
         follows_counter(value->in[0], counter) && follows_counter(value->in[1], counter) &&
         follows_counter(value->in[2], counter);
}

// The value as it is when the counter equals `turn`.
static Value *in_turn(Pe *pe, Value ***link, Value *value, const Value *counter, Value *turn) {
  if (!value || is_known(value) || value == counter)
    return value == counter ? turn : value;
  Value copy = {
      .op = value->op, .type = value->type, .detail = value->detail, .object = value->object};
  for (int i = 0; i < OPERANDS; i++)
    copy.in[i] = in_turn(pe, link, value->in[i], counter, turn);
  return insert(pe, link, copy, value->at);
}

typedef struct {
  const Value *read, *counter;
  bool is_safe;
} Candidate;

// The read may pass a write that follows it in its own turn, and goes to no other turn's layer.
static void check_write(Value *write, void *data) {
  Candidate *candidate = data;
  const Value *read = candidate->read;
  if (write->op == DO_WRITE && write->object == read->object)
    candidate->is_safe &= write->born > read->born && write->in[LAYER] == candidate->counter &&
                          read->in[LAYER] == candidate->counter;
}

static bool can_be_read_ahead(const Counted *counted, const Value *read) {
  if (read->op != DO_READ || read->object->anchor != TEGU_FROM_POINT || !has_fixed_offsets(read) ||
      is_known(read->in[LAYER]) || !follows_counter(read->in[LAYER], counted->counter))
    return false;
  Candidate candidate = {read, counted->counter, true};
  tegu_draft_visit(counted->loop->blocks[0], check_write, &candidate);
  return candidate.is_safe;
}

// The last turn reads its own values again.
static Value *next_turn(Pe *pe, Value ***link, const Counted *counted) {
  const IrNode *at = counted->loop->at;
  Value *next = insert(
      pe, link, (Value){.op = DO_ADD, .type = IR_I32, .in = {counted->counter, tegu_pe_int(pe, 1)}},
      at);
  Value *exists =
      insert(pe, link, (Value){.op = DO_LESS, .type = IR_I32, .in = {next, counted->limit}}, at);
  return insert(pe, link,
                (Value){.op = DO_SELECT, .type = IR_I32, .in = {exists, next, counted->counter}},
                at);
}

static void assign(Pe *pe, Value ***link, Value *variable, Value *value) {
  insert(pe, link, (Value){.op = DO_ASSIGN, .in = {value}, .target = variable}, value->at);
}

void tegu_draft_read_ahead(Draft *draft, const Counted *counted) {
  Pe *pe = draft->pe;
  Block *turn = counted->loop->blocks[0];
  Value *reads[MOST_AHEAD];
  int count = 0;
  for (Value *statement = turn->first; statement && count < MOST_AHEAD; statement = statement->next)
    if (can_be_read_ahead(counted, statement))
      reads[count++] = statement;
  if (count > draft->body.reads_ahead)
    draft->body.reads_ahead = count;
  Value **before = &counted->home->first, **start = &counted->branch->next, **end = start;
  while (*before != counted->loop)
    before = &(*before)->next;
  while (*end)
    end = &(*end)->next;
  Value *next = next_turn(pe, &start, counted), *first = tegu_pe_int(pe, 0);
  for (int n = 0; n < count; n++) {
    Value *read = reads[n], *kept = tegu_pe_fresh(pe, (Value){.op = DO_JOIN, .type = read->type});
    assign(pe, &before, kept, in_turn(pe, &before, read, counted->counter, first));
    assign(pe, &end, kept, in_turn(pe, &start, read, counted->counter, next));
    read->op = DO_COPY;
    read->object = NULL;
    memcpy(read->in, (Value *[OPERANDS]){kept}, sizeof read->in);
  }
}
