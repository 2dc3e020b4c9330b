// The instructions of a body, from the same statements as its text. Each value gets a register of
// its own.
#include "base/map.h"
#include "gpu/code.h"
#include "gpu/specialise/draft.h"

#include <limits.h>
#include <stdlib.h>

// An open scope or loop. The jumps to its end are chained through their numbers, until -1.
typedef struct Exit {
  const Value *scope;
  int last_jump;
  struct Exit *outer;
} Exit;

typedef struct {
  Draft *draft;
  TeguInstruction *instructions;
  long long *constants;
  int length, room, constant_count, register_count;
  TeguMap names; // by value, array or table: its register, or 1 + its first constant
  Exit *exit;
  bool has_failed; // the body does something that the interpreter cannot
} Encoder;

static int emit(Encoder *encoder, TeguInstruction instruction) {
  if (encoder->length == encoder->room) {
    encoder->room = 2 * encoder->room + 32;
    encoder->instructions =
        tegu_reallocate(encoder->instructions, (size_t)encoder->room, sizeof instruction);
  }
  encoder->instructions[encoder->length] = instruction;
  return encoder->length++;
}

// ---- Registers ----------------------------------------------------------------------------------

static unsigned short new_register(Encoder *encoder) {
  encoder->has_failed |= encoder->register_count == USHRT_MAX;
  return (unsigned short)++encoder->register_count;
}

// An array has a register for each type of number that it holds.
static unsigned short register_of(Encoder *encoder, const void *thing, TeguNumberType type) {
  const uintptr_t key[] = {(uintptr_t)thing, type};
  void **place = tegu_map_place(&encoder->names, key, sizeof key);
  if (!*place)
    *place = (void *)(uintptr_t)new_register(encoder);
  return (unsigned short)(uintptr_t)*place;
}

static unsigned short result_of(Encoder *encoder, const Value *value) {
  return register_of(encoder, value, TEGU_INT);
}

static int integer_type(IrTypeKind type) {
  const int bits = type <= IR_U8 ? 8 : type <= IR_U16 ? 16 : type <= IR_U32 ? 32 : 64;
  return TEGU_INTEGER_TYPE(bits,
                           type == IR_U8 || type == IR_U16 || type == IR_U32 || type == IR_U64);
}

static long long bits_of(const Encoder *encoder, const Value *constant) {
  if (constant->type != IR_F64 || !encoder->draft->pe->single)
    return constant->now.integer;
  const float number = tegu_draft_float(constant->now.real);
  int32_t bits;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

static int add_constant(Encoder *encoder, const Value *constant) {
  APPEND(encoder->constants, encoder->constant_count) = bits_of(encoder, constant);
  return encoder->constant_count - 1;
}

static void encode_coordinate(Encoder *encoder, unsigned short to, int which) {
  // Beyond the level come the first layer and the step between layers: 0 and 1.
  const bool is_fixed = which > LEVEL_AXIS;
  emit(encoder, (TeguInstruction){is_fixed ? TEGU_DO_IMMEDIATE : TEGU_DO_COORDINATE, to,
                                  .number = is_fixed ? which - LEVEL_AXIS - 1 : which});
}

// What no statement defines is loaded at each use, which keeps registers free.
static unsigned short operand(Encoder *encoder, Value *value) {
  if (!value || (value->stage == CONSTANT && !bits_of(encoder, value)))
    return 0;
  if (value->stage == VARYING && value->op != DO_COORDINATE)
    return result_of(encoder, value);
  const unsigned short to = new_register(encoder);
  const long long bits = value->stage == CONSTANT ? bits_of(encoder, value) : 0;
  if (value->stage == VARYING)
    encode_coordinate(encoder, to, (int)value->detail);
  else if (value->stage == UNIFORM)
    emit(encoder, (TeguInstruction){TEGU_DO_UNIFORM, to,
                                    .number = tegu_draft_uniform(encoder->draft, value, NULL)});
  else if (bits == (int)bits)
    emit(encoder, (TeguInstruction){TEGU_DO_IMMEDIATE, to, .number = (int)bits});
  else
    emit(encoder, (TeguInstruction){TEGU_DO_CONSTANT, to, .number = add_constant(encoder, value)});
  return to;
}

// ---- Memory -------------------------------------------------------------------------------------

static void encode_access(Encoder *encoder, const Value *access) {
  const bool writes = access->op == DO_WRITE;
  const TeguOpcode op = writes                                               ? TEGU_DO_STORE
                        : tegu_draft_way(encoder->draft, access) == BY_STORE ? TEGU_DO_LOAD
                                                                             : TEGU_DO_READ;
  unsigned short moves[3] = {0};
  int offsets[3] = {0};
  for (int axis = 0; axis < 3; axis++) {
    Value *offset = access->in[axis];
    if (offset->stage == CONSTANT && offset->now.integer >= -8 && offset->now.integer < 8)
      offsets[axis] = (int)offset->now.integer;
    else
      moves[axis] = operand(encoder, offset);
  }
  const unsigned short layer = access->object->layered ? operand(encoder, access->in[LAYER]) : 0;
  const bool as_int = (writes ? access->in[WRITTEN] : access)->type != IR_F64;
  emit(encoder,
       (TeguInstruction){
           op, writes ? operand(encoder, access->in[WRITTEN]) : result_of(encoder, access),
           moves[0], moves[1], moves[2], layer,
           TEGU_ACCESS(access->object->access, as_int, offsets[0], offsets[1], offsets[2])});
}

static int first_constant_of(Encoder *encoder, const Object *table) {
  void **place = tegu_map_place(&encoder->names, &table, sizeof table);
  if (!*place) {
    *place = (void *)(uintptr_t)(encoder->constant_count + 1);
    for (int n = 0; n < table->count; n++)
      add_constant(encoder, table->values[n]);
  }
  return (int)(uintptr_t)*place - 1;
}

static unsigned short array_of(Encoder *encoder, const Object *object, IrTypeKind type) {
  return register_of(encoder, object, object->kind == TOTAL ? TEGU_INT : number_type(type));
}

static void encode_fetch(Encoder *encoder, const Value *fetch) {
  Object *object = fetch->object;
  const unsigned short to = result_of(encoder, fetch);
  const unsigned short index = object->count ? operand(encoder, fetch->in[0]) : 0;
  if (object->kind == ARRAY)
    emit(encoder, (TeguInstruction){TEGU_DO_UNIFORM, to, index,
                                    .number = tegu_draft_uniform(encoder->draft, NULL, object)});
  else if (object->kind == TABLE)
    emit(encoder, (TeguInstruction){TEGU_DO_CONSTANT, to, index,
                                    .number = first_constant_of(encoder, object)});
  else
    emit(encoder,
         (TeguInstruction){TEGU_DO_FETCH, to, index, .b = array_of(encoder, object, fetch->type)});
  if (fetch->type == IR_U32)
    emit(encoder, (TeguInstruction){TEGU_DO_INTEGER_ADD, to, to, .number = integer_type(IR_U32)});
}

static void encode_put(Encoder *encoder, const Value *put) {
  const Object *object = put->object;
  const IrTypeKind type = put->in[1]->type;
  encoder->has_failed |= object->kind == TOTAL && type != object->element;
  const unsigned short index = object->count ? operand(encoder, put->in[0]) : 0;
  emit(encoder, (TeguInstruction){TEGU_DO_PUT, operand(encoder, put->in[1]), index,
                                  .b = array_of(encoder, object, type)});
}

static void declare_arrays(Encoder *encoder, const Object *object) {
  for (TeguNumberType type = TEGU_INT; type <= TEGU_REAL; type++)
    if (object->live & 1U << type)
      emit(encoder, (TeguInstruction){TEGU_DO_DECLARE, register_of(encoder, object, type),
                                      .number = object->count});
}

// ---- Arithmetic ---------------------------------------------------------------------------------

static void encode_as(Encoder *encoder, TeguOpcode op, int number, const Value *result,
                      Value *const in[3]) {
  TeguInstruction instruction = {op, result_of(encoder, result), .number = number};
  instruction.a = operand(encoder, in[0]);
  instruction.b = operand(encoder, in[1]);
  instruction.c = operand(encoder, in[2]);
  encoder->has_failed |= op == TEGU_DO_END;
  emit(encoder, instruction);
}

static void encode_conversion(Encoder *encoder, const Value *value) {
  const IrTypeKind from = value->in[0]->type, to = (IrTypeKind)value->detail;
  if (value->type != IR_F64)
    encode_as(encoder, from == IR_F64 ? TEGU_DO_TRUNCATE : TEGU_DO_INTEGER_ADD, integer_type(to),
              value, value->in);
  else if (from == IR_F64)
    encode_as(encoder, to == IR_F32 ? TEGU_DO_ROUND : TEGU_DO_MOVE, 0, value, value->in);
  else
    encode_as(encoder, to == IR_F32 ? TEGU_DO_TO_FLOAT : TEGU_DO_TO_REAL, integer_type(from), value,
              value->in);
}

static void encode_real(Encoder *encoder, const Value *value) {
  static const TeguOpcode ops[DO_NOTHING] = {
      [DO_ADD] = TEGU_DO_ADD,           [DO_SUBTRACT] = TEGU_DO_SUBTRACT,
      [DO_MULTIPLY] = TEGU_DO_MULTIPLY, [DO_DIVIDE] = TEGU_DO_DIVIDE,
      [DO_LESS] = TEGU_DO_LESS,         [DO_LESS_EQUAL] = TEGU_DO_LESS_EQUAL,
      [DO_EQUAL] = TEGU_DO_EQUAL,       [DO_NOT_EQUAL] = TEGU_DO_NOT_EQUAL,
      [DO_NEGATE] = TEGU_DO_NEGATE,     [DO_QUOTIENT] = TEGU_DO_QUOTIENT,
      [DO_FUSED] = TEGU_DO_FUSED,       [DO_MATHS] = TEGU_DO_MATHS};
  Value *factor =
      value->op == DO_DIVIDE ? tegu_draft_exact_reciprocal(encoder->draft->pe, value->in[1]) : NULL;
  if (factor)
    encode_as(encoder, TEGU_DO_MULTIPLY, 0, value, (Value *[]){value->in[0], factor, NULL});
  else
    encode_as(encoder, ops[value->op], (int)value->detail, value, value->in);
}

static void encode_integer(Encoder *encoder, const Value *value) {
  static const TeguOpcode ops[DO_NOTHING] = {[DO_ADD] = TEGU_DO_INTEGER_ADD,
                                             [DO_SUBTRACT] = TEGU_DO_INTEGER_SUBTRACT,
                                             [DO_MULTIPLY] = TEGU_DO_INTEGER_MULTIPLY,
                                             [DO_DIVIDE] = TEGU_DO_INTEGER_DIVIDE,
                                             [DO_REMAINDER] = TEGU_DO_REMAINDER,
                                             [DO_SHIFT_LEFT] = TEGU_DO_SHIFT_LEFT,
                                             [DO_SHIFT_RIGHT] = TEGU_DO_SHIFT_RIGHT,
                                             [DO_BIT_AND] = TEGU_DO_AND,
                                             [DO_BIT_OR] = TEGU_DO_OR,
                                             [DO_BIT_XOR] = TEGU_DO_XOR,
                                             [DO_LESS] = TEGU_DO_INTEGER_LESS,
                                             [DO_LESS_EQUAL] = TEGU_DO_INTEGER_LESS_EQUAL,
                                             [DO_EQUAL] = TEGU_DO_INTEGER_EQUAL,
                                             [DO_NOT_EQUAL] = TEGU_DO_INTEGER_NOT_EQUAL,
                                             [DO_BOTH] = TEGU_DO_AND,
                                             [DO_EITHER] = TEGU_DO_OR,
                                             [DO_NEGATE] = TEGU_DO_INTEGER_SUBTRACT};
  encode_as(encoder, ops[value->op], integer_type(value->in[0]->type), value,
            value->op == DO_NEGATE ? (Value *[]){NULL, value->in[0], NULL} : value->in);
}

// ---- Statements ---------------------------------------------------------------------------------

static void encode_block(Encoder *encoder, const Block *block);

static void land_here(Encoder *encoder, int jump) {
  encoder->instructions[jump].number = encoder->length;
}

static int jump_unless(Encoder *encoder, unsigned short truth) {
  return emit(encoder, (TeguInstruction){TEGU_DO_JUMP_UNLESS, .a = truth});
}

static void encode_if(Encoder *encoder, const Value *branch) {
  int jump = jump_unless(encoder, operand(encoder, branch->in[0]));
  encode_block(encoder, branch->blocks[0]);
  if (branch->blocks[1]->first) {
    const int past = emit(encoder, (TeguInstruction){.op = TEGU_DO_JUMP});
    land_here(encoder, jump);
    encode_block(encoder, branch->blocks[1]);
    jump = past;
  }
  land_here(encoder, jump);
}

static void encode_scope(Encoder *encoder, const Value *scope) {
  Exit exit = {scope, -1, encoder->exit};
  const int start = encoder->length;
  encoder->exit = &exit;
  encode_block(encoder, scope->blocks[0]);
  encoder->exit = exit.outer;
  if (scope->op == DO_LOOP)
    emit(encoder, (TeguInstruction){TEGU_DO_JUMP, .number = start});
  for (int jump = exit.last_jump, earlier; jump >= 0; jump = earlier) {
    earlier = encoder->instructions[jump].number;
    land_here(encoder, jump);
  }
}

static void encode_jump(Encoder *encoder, const Value *scope) {
  for (Exit *exit = encoder->exit; exit; exit = exit->outer)
    if (exit->scope == scope)
      exit->last_jump = emit(encoder, (TeguInstruction){TEGU_DO_JUMP, .number = exit->last_jump});
}

static void encode_statement(Encoder *encoder, const Value *statement) {
  switch (statement->op) {
  case DO_IF:
    encode_if(encoder, statement);
    break;
  case DO_SCOPE:
  case DO_LOOP:
    encode_scope(encoder, statement);
    break;
  case DO_JUMP:
    encode_jump(encoder, statement->target);
    break;
  case DO_DECLARE:
    declare_arrays(encoder, statement->object);
    break;
  case DO_ASSERT:
    emit(encoder, (TeguInstruction){TEGU_DO_ASSERT, .a = operand(encoder, statement->in[0]),
                                    .number = tegu_draft_assertion(encoder->draft, statement)});
    break;
  case DO_READ:
  case DO_WRITE:
    encode_access(encoder, statement);
    break;
  case DO_FETCH:
    encode_fetch(encoder, statement);
    break;
  case DO_PUT:
    encode_put(encoder, statement);
    break;
  case DO_ASSIGN:
  case DO_COPY:
    encode_as(encoder, TEGU_DO_MOVE, 0, statement->op == DO_COPY ? statement : statement->target,
              statement->in);
    break;
  case DO_SELECT:
    encode_as(encoder, TEGU_DO_SELECT, 0, statement, statement->in);
    break;
  case DO_CONVERT:
    encode_conversion(encoder, statement);
    break;
  default:
    if (statement->op > DO_MATHS)
      encoder->has_failed = true;
    else
      (statement->in[0]->type == IR_F64 ? encode_real : encode_integer)(encoder, statement);
  }
}

static void encode_block(Encoder *encoder, const Block *block) {
  for (const Value *statement = block->first; statement; statement = statement->next)
    encode_statement(encoder, statement);
}

// Returns the jump that the points of the other parity take.
static int test_parity(Encoder *encoder) {
  const unsigned short sum = new_register(encoder), term = new_register(encoder);
  emit(encoder, (TeguInstruction){TEGU_DO_UNIFORM, .to = sum});
  for (int axis = 0; axis < 3; axis++) {
    encode_coordinate(encoder, term, axis);
    emit(encoder, (TeguInstruction){TEGU_DO_XOR, sum, sum, .b = term});
  }
  emit(encoder,
       (TeguInstruction){TEGU_DO_AND, sum, sum, .number = TEGU_INTEGER_TYPE(1, 1), .b = sum});
  emit(encoder, (TeguInstruction){TEGU_DO_INTEGER_EQUAL, sum, .a = sum});
  return jump_unless(encoder, sum);
}

static void encode_part(Encoder *encoder, const Block *part) {
  const int jump = encoder->draft->body.by_parity ? test_parity(encoder) : -1;
  encode_block(encoder, part);
  if (jump >= 0)
    land_here(encoder, jump);
  emit(encoder, (TeguInstruction){.op = TEGU_DO_END});
}

void tegu_code_free(const TeguCode *code) {
  if (!code)
    return;
  free((void *)code->instructions);
  free((void *)code->constants);
  free((void *)code);
}

const TeguCode *tegu_draft_encode(Draft *draft) {
  const Pe *pe = draft->pe;
  Encoder encoder = {.draft = draft};
  for (int n = 0; n < pe->total_count; n++)
    emit(&encoder,
         (TeguInstruction){TEGU_DO_TOTAL, array_of(&encoder, pe->totals[n], IR_VOID), .number = n});
  for (int part = 0; part < pe->part_count; part++)
    encode_part(&encoder, pe->parts[part]);
  tegu_map_clear(&encoder.names);
  TeguCode *code = tegu_allocate(1, sizeof *code);
  *code =
      (TeguCode){encoder.instructions, encoder.length, encoder.constants, encoder.constant_count};
  if (!encoder.has_failed)
    return code;
  tegu_code_free(code);
  return NULL;
}
