#include "gpu/specialise/recipe.h"

#include <fenv.h>
#include <float.h>
#include <stdlib.h>

// The common steps have kinds of their own; tegu_compute() does the rest.
typedef enum {
  LOAD_INT,
  LOAD_WORD,
  LOAD_OTHER,
  TAKE_INPUT,
  ADD_INTS,
  MULTIPLY_INTS,
  ADD_WORDS,
  INT_TO_REAL,
  ADD_REALS,
  MULTIPLY_REALS,
  DIVIDE_REALS,
  COMPUTE
} StepKind;

// Step N sets register N, whose value must then lie in [low, low + span].
typedef struct {
  uint8_t kind, op, type, detail;
  int in[3];
  int64_t offset;
  uint64_t low, span;
} Step;

typedef struct {
  int handle, level; // registers
  int anchor;
  bool written;
} Field;

// An array of `capacity` numbers if `count` is a register, else the register `source` alone.
typedef struct {
  int source, count, capacity, size;
  IrTypeKind element;
  bool narrows;
} Output;

struct Recipe {
  Step *steps;
  TeguNumber *registers; // literals lie below 0
  TeguNumber *literals;
  int step_count, literal_count;
  Field *accesses;
  Output *outputs;
  int access_count, output_count;
  int *fields, *levels;
  TeguNumber *numbers;
  bool may_alias;
};

// For each field and anchor, twice the last run that met it, plus 1 if that run writes it.
static uint64_t *met, runs;

// ---- Writing ------------------------------------------------------------------------------------

static StepKind kind_of(const Value *value) {
  IrTypeKind type = value->in[0] ? value->in[0]->type : IR_VOID;
  int64_t detail = value->detail;
  switch (value->op) {
  case DO_INPUT:
    return TAKE_INPUT;
  case DO_LOAD:
    return detail == IR_I32                           ? LOAD_INT
           : detail == IR_F64 || detail == IR_POINTER ? LOAD_WORD
                                                      : LOAD_OTHER;
  case DO_ADD:
    return type == IR_F64   ? ADD_REALS
           : type == IR_I32 ? ADD_INTS
           : type == IR_U32 ? COMPUTE
                            : ADD_WORDS;
  case DO_MULTIPLY:
    return type == IR_F64 ? MULTIPLY_REALS : type == IR_I32 ? MULTIPLY_INTS : COMPUTE;
  case DO_DIVIDE:
    return type == IR_F64 ? DIVIDE_REALS : COMPUTE;
  default:
    return value->op == DO_CONVERT && type == IR_I32 && detail == IR_F64 ? INT_TO_REAL : COMPUTE;
  }
}

// Adds the steps that compute a value. Its `born` holds 1 + its step, or its literal's register.
static int register_of(Recipe *recipe, Value *value) {
  if (!value->born && value->op == DO_LITERAL) {
    APPEND(recipe->literals, recipe->literal_count) = value->now;
    value->born = -recipe->literal_count;
  } else if (!value->born) {
    Step step = {kind_of(value), value->op, .detail = (uint8_t)value->detail, .span = UINT64_MAX};
    Value *in[3] = {value->in[0], value->in[1], value->in[2]};
    if (value->op == DO_LOAD && in[0]->op == DO_ADD && in[0]->in[1]->stage == CONSTANT) {
      step.offset = in[0]->in[1]->now.integer;
      in[0] = in[0]->in[0];
    }
    for (int i = 0; i < 3 && in[i]; i++) {
      step.type = i ? step.type : in[i]->type;
      while (in[i]->op == DO_CONVERT && in[i]->in[0]->type != IR_F64 &&
             (in[i]->detail == IR_I64 || in[i]->detail == IR_U64))
        in[i] = in[i]->in[0]; // registers hold all integers at that width
      step.in[i] = register_of(recipe, in[i]);
    }
    APPEND(recipe->steps, recipe->step_count) = step;
    value->born = recipe->step_count;
  }
  return value->born > 0 ? value->born - 1 : value->born;
}

// Guards keep their order, so no step follows a pointer that an earlier guard would have refused.
static void add_guard(Recipe *recipe, const Guard *guard) {
  int index = register_of(recipe, guard->value);
  Step *step = &recipe->steps[index];
  int64_t low = guard->low, high = guard->high;
  if (step->span != UINT64_MAX) {
    int64_t old_low = (int64_t)step->low, old_high = (int64_t)(step->low + step->span);
    low = old_low > low ? old_low : low;
    high = old_high < high ? old_high : high;
  }
  step->low = (uint64_t)low;
  step->span = (uint64_t)high - (uint64_t)low;
}

static Output output_of(Recipe *recipe, Pe *pe, const Uniform *uniform) {
  const Object *array = uniform->array;
  if (!array) {
    Value *number = uniform->number ? uniform->number : tegu_pe_int(pe, 0);
    return (Output){.source = register_of(recipe, number),
                    .narrows = pe->single && number->type == IR_F64};
  }
  int address = register_of(recipe, array->address);
  return (Output){address,        register_of(recipe, array->extent),
                  array->count,   array->first,
                  array->element, false};
}

Recipe *tegu_recipe_new(const Draft *draft, TeguBinding *binding) {
  Pe *pe = draft->pe;
  Recipe *recipe = tegu_allocate(1, sizeof *recipe);
  if (!met)
    met = tegu_allocate(4 * (size_t)pe->facts->first_constant, sizeof *met);
  for (int i = 0; i < pe->guard_count; i++)
    add_guard(recipe, &pe->guards[i]);
  for (int i = 0; i < binding->access_count; i++) {
    const Object *buffer = draft->buffers[i];
    int handle = register_of(recipe, buffer->handle);
    Field field = {handle, register_of(recipe, buffer->level), buffer->anchor, buffer->written};
    APPEND(recipe->accesses, recipe->access_count) = field;
    recipe->may_alias |= buffer->written && binding->access_count > 1;
  }
  for (int i = 0; i < draft->body.uniform_count; i++) {
    Output output = output_of(recipe, pe, &draft->uniforms[i]);
    APPEND(recipe->outputs, recipe->output_count) = output;
  }
  size_t literals = (size_t)recipe->literal_count;
  TeguNumber *file = tegu_allocate(literals + (size_t)recipe->step_count + 1, sizeof *file);
  recipe->registers = file + literals;
  for (int i = 0; i < recipe->literal_count; i++)
    recipe->registers[-1 - i] = recipe->literals[i];
  free(recipe->literals);
  recipe->literals = file;
  size_t accesses = (size_t)binding->access_count + 1;
  binding->fields = recipe->fields = tegu_allocate(accesses, sizeof *recipe->fields);
  binding->levels = recipe->levels = tegu_allocate(accesses, sizeof *recipe->levels);
  binding->numbers = recipe->numbers =
      tegu_allocate((size_t)draft->body.number_count + 1, sizeof *recipe->numbers);
  return recipe;
}

// ---- Running ------------------------------------------------------------------------------------

// A uniform is computed even if no point takes the branch that holds it, so it must not trap.
typedef struct {
  bool held;
  fenv_t saved;
} Traps;

static TeguNumber compute(const Step *step, const TeguNumber *registers, Traps *traps) {
  TeguNumber a = registers[step->in[0]], b = registers[step->in[1]];
  bool risky = step->op == DO_DIVIDE ? step->type == IR_F64 : step->op == DO_MATHS;
  if (risky && !traps->held && fegetexcept() > 0)
    traps->held = !feholdexcept(&traps->saved);
  return tegu_compute(step->op, step->type, step->detail, a, b, registers[step->in[2]]);
}

static inline TeguNumber take_step(const Step *step, const TeguNumber *registers,
                                   const TeguNumber *inputs, Traps *traps) {
  TeguNumber a = registers[step->in[0]], b = registers[step->in[1]], result = {0};
  uint64_t x = (uint64_t)a.integer, y = (uint64_t)b.integer;
  uintptr_t address = x + (uint64_t)step->offset;
  switch ((StepKind)step->kind) {
  case LOAD_INT:
    result.integer = address < NULL_PAGE ? 0 : *(const int *)address;
    return result;
  case LOAD_WORD:
    if (address >= NULL_PAGE)
      memcpy(&result, (const void *)address, sizeof result);
    return result;
  case LOAD_OTHER:
    return tegu_peek((int64_t)address, step->detail);
  case TAKE_INPUT:
    return inputs[step->detail];
  case ADD_INTS:
    return (TeguNumber){(int32_t)(x + y)};
  case MULTIPLY_INTS:
    return (TeguNumber){(int32_t)(x * y)};
  case ADD_WORDS:
    return (TeguNumber){(int64_t)(x + y)};
  case INT_TO_REAL:
    return (TeguNumber){.real = (double)a.integer};
  case ADD_REALS:
    return (TeguNumber){.real = a.real + b.real};
  case MULTIPLY_REALS:
    return (TeguNumber){.real = a.real * b.real};
  case DIVIDE_REALS:
    return b.real != 0 ? (TeguNumber){.real = a.real / b.real} : compute(step, registers, traps);
  default:
    return compute(step, registers, traps);
  }
}

static bool take_steps(const Recipe *recipe, const TeguNumber *inputs) {
  Traps traps;
  traps.held = false;
  TeguNumber *registers = recipe->registers, *result = registers;
  const Step *step = recipe->steps, *end = step + recipe->step_count;
  for (; step < end; step++, result++) {
    *result = take_step(step, registers, inputs, &traps);
    if ((uint64_t)result->integer - step->low > step->span)
      break;
  }
  if (traps.held)
    fesetenv(&traps.saved);
  return step == end;
}

// False if a written field has come to have a second name.
static bool gather_fields(const Recipe *recipe) {
  uint64_t run = runs += 2;
  for (int i = 0; i < recipe->access_count; i++) {
    const Field *access = &recipe->accesses[i];
    int field = recipe->fields[i] = (int)recipe->registers[access->handle].integer;
    recipe->levels[i] = (int)recipe->registers[access->level].integer;
    if (!recipe->may_alias)
      continue;
    uint64_t *last = &met[4 * field + access->anchor];
    if (*last >= run + !access->written)
      return false;
    *last = run + access->written;
  }
  return true;
}

// As literals are, a finite uniform is kept within the normal range of a float.
static double narrowed(double number) {
  double size = fabs(number);
  if (isless(size, FLT_MIN) && size != 0)
    return copysign(FLT_MIN, number);
  return isgreater(size, FLT_MAX) && size != INFINITY ? copysign(FLT_MAX, number) : number;
}

static void gather_numbers(const Recipe *recipe) {
  TeguNumber *number = recipe->numbers;
  const Output *end = recipe->outputs + recipe->output_count;
  for (const Output *output = recipe->outputs; output < end; output++) {
    TeguNumber source = recipe->registers[output->source];
    if (!output->capacity)
      *number++ = output->narrows ? (TeguNumber){.real = narrowed(source.real)} : source;
    for (int i = 0; i < output->capacity; i++)
      *number++ = i < recipe->registers[output->count].integer && source.integer >= NULL_PAGE
                      ? tegu_peek(source.integer + (int64_t)i * output->size, output->element)
                      : (TeguNumber){0};
  }
}

bool tegu_recipe_run(Recipe *recipe, const TeguNumber inputs[INPUT_COUNT]) {
  if (!take_steps(recipe, inputs) || !gather_fields(recipe))
    return false;
  gather_numbers(recipe);
  return true;
}
