#include "gpu/specialise/recipe.h"

#include <fenv.h>
#include <float.h>
#include <stdlib.h>

// The common steps have kinds of their own; tegu_compute() does the rest.
typedef enum {
  LOAD_INT,
  LOAD_WORD,
  LOAD_OTHER,
  COPY,
  ADD_INTS,
  INTS_EQUAL,
  INT_LESS,
  INT_TO_REAL,
  ADD_REALS,
  MULTIPLY_REALS,
  DIVIDE_REALS,
  NEGATE_REAL,
  COMPUTE
} StepKind;

// Each step sets the next register, whose value must then lie in [low, low + span]. A load's
// address is in[0] + scale*in[1] + offset.
typedef struct {
  uint8_t kind, op, type, detail;
  int in[3];
  uint64_t scale, offset, low, span;
} Step;

// The registers from 0 up hold zero, the inputs, the captures, and the results of the steps.
enum { ZERO, FIRST_INPUT, FIRST_CAPTURE = FIRST_INPUT + INPUT_COUNT };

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
  int step_count, literal_count, capture_count;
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
  IrTypeKind type = value->in[0]->type;
  bool is_real = type == IR_F64;
  switch (value->op) {
  case DO_ADD:
    return is_real ? ADD_REALS : type == IR_I32 ? ADD_INTS : COMPUTE;
  case DO_MULTIPLY:
    return is_real ? MULTIPLY_REALS : COMPUTE;
  case DO_DIVIDE:
    return is_real ? DIVIDE_REALS : COMPUTE;
  case DO_NEGATE:
    return is_real ? NEGATE_REAL : COMPUTE;
  case DO_EQUAL:
    return is_real ? COMPUTE : INTS_EQUAL;
  case DO_LESS:
    return type == IR_I32 ? INT_LESS : COMPUTE;
  default:
    return value->op == DO_CONVERT && type == IR_I32 && value->detail == IR_F64 ? INT_TO_REAL
                                                                                : COMPUTE;
  }
}

// Whether the guards leave the value no choice. Those that they pin are `live`.
static bool is_fixed(const Value *value, int depth) {
  if (!value || value->op == DO_LITERAL || value->live)
    return true;
  return value->op <= DO_MATHS && depth > 0 && is_fixed(value->in[0], depth - 1) &&
         is_fixed(value->in[1], depth - 1) && is_fixed(value->in[2], depth - 1);
}

enum { FIXED_DEPTH = 4 };

static int add_step(Recipe *recipe, Step step) {
  step.span = UINT64_MAX;
  APPEND(recipe->steps, recipe->step_count) = step;
  return FIRST_CAPTURE + recipe->capture_count + recipe->step_count - 1;
}

static int register_of(Recipe *recipe, Value *value);

// Adds `scale` times the value to a load's address. False if that takes too many registers.
static bool add_term(Recipe *recipe, Step *load, Value *term, uint64_t scale) {
  if (is_fixed(term, FIXED_DEPTH)) {
    load->offset += scale * (uint64_t)term->now.integer;
    return true;
  }
  bool is_signed = term->type != IR_U32 && term->in[0] && term->in[0]->type != IR_F64;
  if (is_signed && term->op == DO_ADD)
    return add_term(recipe, load, term->in[0], scale) && add_term(recipe, load, term->in[1], scale);
  if (is_signed && term->op == DO_MULTIPLY && term->in[1]->stage == CONSTANT)
    return add_term(recipe, load, term->in[0], scale * (uint64_t)term->in[1]->now.integer);
  if (is_signed && term->op == DO_CONVERT && term->detail >= IR_I64 && term->detail <= IR_U64)
    return add_term(recipe, load, term->in[0], scale);
  int place = scale != 1 || load->in[0] != ZERO;
  if (load->in[place] != ZERO)
    return false;
  load->in[place] = register_of(recipe, term);
  load->scale = place ? scale : load->scale;
  return true;
}

static int add_load(Recipe *recipe, Value *value) {
  int64_t kind = value->detail;
  Step empty = {kind == IR_I32                         ? LOAD_INT
                : kind == IR_F64 || kind == IR_POINTER ? LOAD_WORD
                                                       : LOAD_OTHER,
                .detail = (uint8_t)kind};
  Step load = empty;
  if (!add_term(recipe, &load, value->in[0], 1)) {
    load = empty;
    load.in[0] = register_of(recipe, value->in[0]);
  }
  if (load.in[0] == FIRST_INPUT + INPUT_CAPTURES)
    return FIRST_CAPTURE + (int)(load.offset / sizeof(void *));
  return add_step(recipe, load);
}

// Adds the steps that compute a value, and keeps its register in `born`.
static int computed(Recipe *recipe, Value *value) {
  if (value->born)
    return value->born;
  if (value->op == DO_INPUT)
    return FIRST_INPUT + (int)value->detail;
  if (value->op == DO_LOAD)
    return value->born = add_load(recipe, value);
  Step step = {kind_of(value), value->op, value->in[0]->type, .detail = (uint8_t)value->detail};
  for (int i = 0; i < 3 && value->in[i]; i++)
    step.in[i] = register_of(recipe, value->in[i]);
  return value->born = add_step(recipe, step);
}

static int register_of(Recipe *recipe, Value *value) {
  if (!is_fixed(value, FIXED_DEPTH))
    return computed(recipe, value);
  APPEND(recipe->literals, recipe->literal_count) = value->now;
  return -recipe->literal_count;
}

// Guards keep their order, so no step follows a pointer that an earlier guard would have refused.
static void add_guard(Recipe *recipe, const Guard *guard) {
  Value *value = guard->value;
  if (is_fixed(value, FIXED_DEPTH))
    return;
  int first = FIRST_CAPTURE + recipe->capture_count, index = computed(recipe, value);
  if (index < first)
    index = value->born = add_step(recipe, (Step){COPY, .in = {index}});
  Step *step = &recipe->steps[index - first];
  int64_t low = guard->low, high = guard->high;
  if (step->span != UINT64_MAX) {
    int64_t old_low = (int64_t)step->low, old_high = (int64_t)(step->low + step->span);
    low = old_low > low ? old_low : low;
    high = old_high < high ? old_high : high;
  }
  step->low = (uint64_t)low;
  step->span = (uint64_t)high - (uint64_t)low;
  value->live = low == high;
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
  recipe->capture_count = pe->job->row ? 0 : draft->node->child[LOOP_CAPTURES]->count;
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
  size_t others = FIRST_CAPTURE + (size_t)recipe->capture_count + (size_t)recipe->step_count;
  TeguNumber *file = tegu_allocate(literals + others, sizeof *file);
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

__attribute__((noinline)) static TeguNumber compute(const Step *step, const TeguNumber *registers,
                                                    Traps *traps) {
  TeguNumber a = registers[step->in[0]], b = registers[step->in[1]];
  bool risky = step->op == DO_DIVIDE ? step->type == IR_F64 : step->op == DO_MATHS;
  if (risky && !traps->held && fegetexcept() > 0)
    traps->held = !feholdexcept(&traps->saved);
  return tegu_compute(step->op, step->type, step->detail, a, b, registers[step->in[2]]);
}

UNCHECKED_LOADS static inline TeguNumber take_step(const Step *step, const TeguNumber *registers,
                                                   Traps *traps) {
  TeguNumber a = registers[step->in[0]], b = registers[step->in[1]];
  uint64_t x = (uint64_t)a.integer, y = (uint64_t)b.integer;
  uintptr_t address = x + y * step->scale + step->offset;
  switch ((StepKind)step->kind) {
  case LOAD_INT:
    return is_known_mapped(address) ? (TeguNumber){*(const int *)address}
                                    : tegu_peek((int64_t)address, IR_I32);
  case LOAD_WORD:
    return is_known_mapped(address) ? *(const TeguNumber *)address
                                    : tegu_peek((int64_t)address, IR_I64);
  case LOAD_OTHER:
    return tegu_peek((int64_t)address, step->detail);
  case COPY:
    return a;
  case ADD_INTS:
    return (TeguNumber){(int32_t)(x + y)};
  case INTS_EQUAL:
    return (TeguNumber){x == y};
  case INT_LESS:
    return (TeguNumber){a.integer < b.integer};
  case NEGATE_REAL:
    return (TeguNumber){.real = -a.real};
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

UNCHECKED_LOADS static bool take_steps(const Recipe *recipe, const TeguNumber *inputs) {
  Traps traps;
  traps.held = false;
  TeguNumber *registers = recipe->registers, *result = registers + FIRST_CAPTURE;
  for (int i = 0; i < INPUT_COUNT; i++)
    registers[FIRST_INPUT + i] = inputs[i];
  void *const *captures = (void *const *)(uintptr_t)inputs[INPUT_CAPTURES].integer;
  for (int i = 0; i < recipe->capture_count; i++)
    result++->integer = (int64_t)(uintptr_t)captures[i];
  const Step *step = recipe->steps, *end = step + recipe->step_count;
  for (; step < end; step++, result++) {
    *result = take_step(step, registers, &traps);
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
  if (isgreater(size, FLT_MIN) && isless(size, FLT_MAX))
    return number;
  if (isless(size, FLT_MIN) && size != 0)
    return copysign(FLT_MIN, number);
  return isgreater(size, FLT_MAX) && size != INFINITY ? copysign(FLT_MAX, number) : number;
}

static void gather_numbers(const Recipe *recipe) {
  TeguNumber *number = recipe->numbers;
  const Output *end = recipe->outputs + recipe->output_count;
  for (const Output *output = recipe->outputs; output < end; output++) {
    TeguNumber source = recipe->registers[output->source];
    if (!output->capacity) {
      *number++ = output->narrows ? (TeguNumber){.real = narrowed(source.real)} : source;
      continue;
    }
    for (int i = 0; i < output->capacity; i++)
      *number++ = i < recipe->registers[output->count].integer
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

// ---- What the last run has read -----------------------------------------------------------------

static uintptr_t address_read(const Recipe *recipe, const Step *load) {
  return (uint64_t)recipe->registers[load->in[0]].integer +
         (uint64_t)recipe->registers[load->in[1]].integer * load->scale + load->offset;
}

bool tegu_recipe_reads(const Recipe *recipe, uintptr_t start, size_t bytes) {
  for (const Step *step = recipe->steps; step < recipe->steps + recipe->step_count; step++)
    if (step->kind <= LOAD_OTHER && address_read(recipe, step) - start < bytes)
      return true;
  for (int n = 0; n < recipe->output_count; n++) {
    const Output *array = &recipe->outputs[n];
    const uintptr_t first = (uintptr_t)recipe->registers[array->source].integer;
    if (array->capacity && first < start + bytes &&
        start < first + (size_t)recipe->registers[array->count].integer * (size_t)array->size)
      return true;
  }
  return false;
}

bool tegu_recipe_holds(const Recipe *recipe) {
  const TeguNumber *results = recipe->registers + FIRST_CAPTURE + recipe->capture_count;
  for (int n = 0; n < recipe->step_count; n++) {
    const Step *step = &recipe->steps[n];
    if (step->kind <= LOAD_OTHER &&
        take_step(step, recipe->registers, &(Traps){0}).integer != results[n].integer)
      return false;
  }
  return true;
}
