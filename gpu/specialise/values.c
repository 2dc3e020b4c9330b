// Making values, sharing equal ones, and recording what is assumed of them.
#include "gpu/specialise/evaluator.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Chunk {
  struct Chunk *next;
  size_t left;
  max_align_t bytes[];
} Chunk;

void *tegu_pe_take(Job *job, size_t count, size_t size) {
  enum { CHUNK_BYTES = 1 << 16, ALIGNMENT = _Alignof(max_align_t) };
  size_t bytes = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (!job->chunks || job->chunks->left < bytes) {
    size_t capacity = bytes > CHUNK_BYTES ? bytes : CHUNK_BYTES;
    Chunk *chunk = tegu_allocate(1, sizeof *chunk + capacity);
    chunk->next = job->chunks;
    chunk->left = capacity;
    job->chunks = chunk;
  }
  job->chunks->left -= bytes;
  return (char *)job->chunks->bytes + job->chunks->left;
}

void tegu_pe_release(Job *job) {
  while (job->chunks) {
    Chunk *chunk = job->chunks;
    job->chunks = chunk->next;
    free(chunk);
  }
}

const char *tegu_pe_format(Pe *pe, const char *format, ...) {
  enum { LONGEST = 160 };
  char *text = tegu_pe_take(pe->job, LONGEST, 1);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, LONGEST, format, arguments);
  va_end(arguments);
  return text;
}

static Value *copy_of(Pe *pe, const Value *model) {
  Value *value = tegu_pe_take(pe->job, 1, sizeof *value);
  *value = *model;
  value->at = pe->at;
  if (value->stage == CONSTANT) {
    value->low = value->high = value->now.integer;
  } else if (!value->low && !value->high) {
    value->low = INT64_MIN;
    value->high = INT64_MAX;
  }
  return value;
}

Value *tegu_pe_fresh(Pe *pe, Value model) {
  model.stage = VARYING;
  return copy_of(pe, &model);
}

Value *tegu_pe_emit(Pe *pe, Value model) {
  Value *statement = tegu_pe_fresh(pe, model);
  Block *block = statement->home = pe->block;
  *(block->last ? &block->last->next : &block->first) = statement;
  block->last = statement;
  pe->emitted++;
  return statement;
}

// Whether every path to the current statement has computed the value.
static bool is_available(const Value *value) {
  const Block *block = value->home;
  while (block && block->spliced_into)
    block = block->spliced_into;
  return !block || block->open;
}

static bool is_same(const Value *a, const Value *b) {
  return a->stage == b->stage && a->op == b->op && a->type == b->type && a->detail == b->detail &&
         (a->object == b->object || a->op == DO_OBJECT) && !memcmp(a->in, b->in, sizeof a->in);
}

Value *tegu_pe_intern(Pe *pe, Value model) {
  const uint64_t mixer = 0x9e3779b97f4a7c15;
  uint64_t hash = (((uint64_t)model.detail ^ (uintptr_t)model.object) + model.op) * mixer;
  for (int i = 0; i < OPERANDS; i++) {
    hash = (hash + (hash >> 32) + (uintptr_t)model.in[i]) * mixer;
    model.tells_rank |= model.in[i] && model.in[i]->tells_rank;
  }
  Value **bucket = &pe->hashed[(hash >> 40) % HASH_SIZE];
  for (Value *known = *bucket; known; known = known->same_hash)
    if (is_same(known, &model) && is_available(known))
      return known;
  bool is_statement = model.stage == VARYING && model.op != DO_COORDINATE;
  Value *value = is_statement ? tegu_pe_emit(pe, model) : copy_of(pe, &model);
  value->same_hash = *bucket;
  return *bucket = value;
}

static Value *literal(Pe *pe, Stage stage, IrTypeKind type, TeguNumber number) {
  return tegu_pe_intern(pe,
                        (Value){stage, DO_LITERAL, type, .detail = number.integer, .now = number});
}

// Infinities and NaNs have no spelling that all compilers take, so they travel as uniforms.
Value *tegu_pe_constant(Pe *pe, IrTypeKind type, TeguNumber number) {
  return literal(pe, type == IR_F64 && !isfinite(number.real) ? UNIFORM : CONSTANT, type, number);
}

Value *tegu_pe_int(Pe *pe, int64_t number) {
  return tegu_pe_constant(pe, IR_I32, (TeguNumber){.integer = number});
}

Value *tegu_pe_real(Pe *pe, double number) {
  return tegu_pe_constant(pe, IR_F64, (TeguNumber){.real = number});
}

// An address differs from run to run, so it must stay out of a kernel's text.
Value *tegu_pe_address(Pe *pe, uintptr_t address) {
  return literal(pe, UNIFORM, IR_U64, (TeguNumber){.integer = (int64_t)address});
}

Value *tegu_pe_input(Pe *pe, Input input) {
  IrTypeKind type = input == INPUT_FIELD ? IR_I32 : IR_U64;
  return tegu_pe_intern(
      pe, (Value){UNIFORM, DO_INPUT, type, .detail = input, .now = pe->job->inputs[input]});
}

Value *tegu_pe_peek(Pe *pe, Value *address, IrTypeKind kind) {
  const bool is_rank = address->now.integer == (intptr_t)pe->job->facts->rank;
  return tegu_pe_intern(pe, (Value){UNIFORM, DO_LOAD, promoted(kind), .in = {address},
                                    .tells_rank = is_rank, .detail = kind,
                                    .now = tegu_peek(address->now.integer, kind)});
}

Value *tegu_pe_aggregate(Pe *pe, int count) {
  Value **items = tegu_pe_take(pe->job, (size_t)count, sizeof *items);
  return copy_of(pe, &(Value){.stage = AGGREGATE, .items = items, .count = count});
}

Object *tegu_pe_object(Pe *pe, Object model) {
  Object *object = tegu_pe_take(pe->job, 1, sizeof *object);
  *object = model;
  object->number = pe->object_count++;
  object->next = pe->objects;
  return pe->objects = object;
}

Object *tegu_pe_shared_object(Pe *pe, Object model, Value *a, Value *b, int64_t detail) {
  Value *key = tegu_pe_intern(
      pe, (Value){UNIFORM, DO_OBJECT, IR_VOID, .in = {a, b}, .detail = 16 * detail + model.kind});
  if (!key->object)
    key->object = tegu_pe_object(pe, model);
  return key->object;
}

Value *tegu_pe_unknown_number(Pe *pe, IrTypeKind kind, const char *reason) {
  return tegu_pe_emit(pe, (Value){.op = DO_UNKNOWN, .type = promoted(kind), .text = reason});
}

Value *tegu_pe_unknown(Pe *pe, const IrType *type, const char *reason) {
  if (!ir_is_record(type) && !(type->op == IR_ARRAY && type->value <= MAX_CELLS))
    return tegu_pe_unknown_number(pe, type->op, reason);
  int count = ir_is_record(type) ? type->count : type->value > 0 ? (int)type->value : 0;
  Value *value = tegu_pe_aggregate(pe, count);
  for (int i = 0; i < count; i++)
    value->items[i] =
        tegu_pe_unknown(pe, ir_is_record(type) ? type->child[i]->type : type->type, reason);
  return value;
}

void tegu_pe_obstacle(Pe *pe, const char *reason, bool hides_fields) {
  tegu_pe_emit(pe, (Value){.op = DO_OBSTACLE, .text = reason, .detail = hides_fields});
}

void tegu_pe_guard(Pe *pe, Value *value, int64_t low, int64_t high) {
  if (value->op == DO_LITERAL)
    return;
  for (const Guard *guard = pe->guards; guard < pe->guards + pe->guard_count; guard++)
    if (guard->value == value && guard->low >= low && guard->high <= high)
      return;
  enum { BATCH = 256 };
  if (pe->guard_count % BATCH == 0) {
    Guard *guards = tegu_pe_take(pe->job, (size_t)pe->guard_count + BATCH, sizeof *guards);
    if (pe->guard_count)
      memcpy(guards, pe->guards, (size_t)pe->guard_count * sizeof *guards);
    pe->guards = guards;
  }
  pe->guards[pe->guard_count++] = (Guard){value, low, high};
}

int64_t tegu_pe_pin(Pe *pe, Value *value) {
  tegu_pe_guard(pe, value, value->now.integer, value->now.integer);
  return value->now.integer;
}

// A comparison with a constant becomes a range, which merges with other guards on its operand.
bool tegu_pe_decide(Pe *pe, Value *truth) {
  bool holds = truth->now.integer != 0;
  Value *a = truth->in[0], *b = truth->in[1];
  bool orders = (truth->op == DO_LESS || truth->op == DO_LESS_EQUAL) && a->type == IR_I32;
  bool equates = truth->op == (holds ? DO_EQUAL : DO_NOT_EQUAL) && a->type != IR_F64;
  int strict = truth->op == DO_LESS;
  if (orders && b->stage == CONSTANT) {
    int64_t last = b->now.integer - strict;
    tegu_pe_guard(pe, a, holds ? INT32_MIN : last + 1, holds ? last : INT32_MAX);
  } else if (orders && a->stage == CONSTANT) {
    int64_t first = a->now.integer + strict;
    tegu_pe_guard(pe, b, holds ? first : INT32_MIN, holds ? INT32_MAX : first - 1);
  } else if (truth->op == (holds ? DO_BOTH : DO_EITHER)) {
    tegu_pe_decide(pe, a);
    tegu_pe_decide(pe, b);
  } else if (equates && b->op == DO_LITERAL) {
    tegu_pe_pin(pe, a);
  } else {
    tegu_pe_pin(pe, truth);
  }
  return holds;
}
