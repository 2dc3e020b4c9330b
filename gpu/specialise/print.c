// The text of a part, in what C11 and C++20 have in common.
#include "gpu/specialise/draft.h"

#include <stdlib.h>

// An open `do` or `for`, and the scopes that jumps within it go on to leave.
typedef struct Frame {
  const Value *statement;
  const Value **escapes;
  int escape_count;
  struct Frame *outer;
} Frame;

typedef struct {
  Draft *draft;
  TeguText declarations, text;
  int names, epoch, indent;
  const char *file;
  int line; // that the compiler is at
  Frame *frame;
  bool inlines_all;
  unsigned part_bit;
  bool may_stray;             // it has printed a loop, or an index that is not a constant
  double odds, likely_weight; // of reaching the current statement, and of those so far
} Printer;

#define PRINT(printer, ...) tegu_text_add(&(printer)->text, __VA_ARGS__)

// ---- Which values need a variable ---------------------------------------------------------------

static bool has_result(const Value *statement) {
  return statement->op < DO_WRITE;
}

// An epoch is a run of statements without effects, within which their order is free.
static void measure(Printer *printer, Block *block, const Frame *innermost) {
  printer->epoch++;
  for (Value *statement = block->first; statement; statement = statement->next) {
    statement->home = block;
    statement->born = printer->epoch;
    statement->uses = statement->depth = 0;
    for (int i = 0; i < OPERANDS; i++) {
      Value *operand = statement->in[i];
      if (!operand || operand->stage != VARYING)
        continue;
      // Offsets are written or evaluated more than once.
      operand->uses += 1 + (i < WRITTEN && (statement->op == DO_READ || statement->op == DO_WRITE));
      operand->last_use = printer->epoch;
      if (operand->uses == 1 && operand->depth >= statement->depth)
        statement->depth = (operand->depth + 1) % 8;
    }
    if (statement->op == DO_JUMP && statement->target != innermost->statement)
      statement->target->uses++;
    Frame frame = {.statement = statement};
    for (int i = 0; i < 2 && statement->blocks[i]; i++)
      measure(printer, statement->blocks[i], statement->op == DO_IF ? innermost : &frame);
    printer->epoch += !has_result(statement);
  }
  block->end = printer->epoch++;
}

static bool is_atom(const Printer *printer, const Value *value) {
  if (value->stage != VARYING || value->op == DO_COORDINATE)
    return true;
  if (value->op != DO_READ)
    return false;
  Way way = tegu_draft_way(printer->draft, value);
  return way == BY_TAP || (way == BY_CELL && !value->object->written);
}

static bool is_inlined(const Printer *printer, const Value *value) {
  if (printer->inlines_all || is_atom(printer, value))
    return true;
  if (value->op == DO_READ && value->object->layered)
    return false; // within `?:` it would wait for the condition
  if (value->op == DO_DIVIDE && printer->draft->body.reads_ahead)
    return false; // within `?:` it would become a branch
  return value->op != DO_JOIN && value->op != DO_COPY && value->uses == 1 &&
         value->last_use == value->born && value->depth < 7;
}

static int declared_first(Printer *printer, Value *value) {
  if (!value->name) {
    value->name = ++printer->names;
    tegu_text_add(&printer->declarations, "%s t%d = 0;\n", tegu_draft_type(value->type),
                  value->name);
  }
  return value->name;
}

// ---- Expressions --------------------------------------------------------------------------------

static void print_value(Printer *printer, Value *value, bool nested);

static void print_offsets(Printer *printer, const char *name, const Value *access, bool own) {
  PRINT(printer, "%s%d(%s", name, access->object->access, own ? "0, 0, 0, " : "");
  for (int i = own ? LAYER : 0; i <= LAYER; i++) {
    print_value(printer, access->in[i], false);
    PRINT(printer, i == LAYER ? ")" : ", ");
  }
}

static void print_access(Printer *printer, const Value *access) {
  Way way = tegu_draft_way(printer->draft, access);
  bool either = way == BY_CELL_OR_READ || way == BY_STORE_OR_READ;
  for (int axis = 0; either && axis < 3; axis++) {
    PRINT(printer, axis ? " | " : "((");
    print_value(printer, access->in[axis], true);
  }
  PRINT(printer, "%s", either ? ") == 0 ? " : "");
  TeguSlot *slot = &printer->draft->slots[access->object->access];
  if (way == BY_TAP) {
    PRINT(printer, "tap%d", tegu_draft_tap(printer->draft, access, printer->part_bit));
  } else if (way == BY_CELL || way == BY_CELL_OR_READ) {
    PRINT(printer, "cell%d", access->object->access);
    slot->cell_in |= printer->part_bit;
  } else {
    print_offsets(printer, way == BY_READ ? "read" : "store", access, either);
  }
  if (either || way == BY_READ)
    slot->read_in |= printer->part_bit;
  if (either) {
    print_offsets(printer, " : read", access, false);
    PRINT(printer, ")");
  }
}

static void print_element(Printer *printer, Object *object, IrTypeKind type, Value *index) {
  Draft *draft = printer->draft;
  if (object->kind == TOTAL) {
    PRINT(printer, "total%d", object->name);
  } else if (object->kind == ARRAY) {
    PRINT(printer, "u%d", tegu_draft_uniform(draft, NULL, object));
  } else if (object->kind == TABLE) {
    int helper = tegu_draft_table(draft, object);
    PRINT(printer, "%s", draft->helpers[helper].name);
  } else {
    PRINT(printer, "m%d%c", object->name, "ilr"[number_type(type)]);
  }
  if (object->count) {
    printer->may_stray |= index->stage != CONSTANT;
    PRINT(printer, "[");
    print_value(printer, index, false);
    PRINT(printer, "]");
  }
}

// A uniform, or an element of an array. Unsigned numbers are kept in signed storage.
static void print_stored(Printer *printer, Value *value) {
  const bool is_hosts = value->stage == UNIFORM || value->object->kind == ARRAY;
  const bool is_bits = is_hosts && value->type == IR_F64 && is_widened(printer->draft->pe);
  if (value->type == IR_U32 || value->type == IR_U64)
    PRINT(printer, "(%s)", tegu_draft_type(value->type));
  PRINT(printer, "%s", is_bits ? "tegu_double(" : "");
  if (value->stage == UNIFORM)
    PRINT(printer, "u%d", tegu_draft_uniform(printer->draft, value, NULL));
  else
    print_element(printer, value->object, value->type, value->in[0]);
  PRINT(printer, "%s", is_bits ? ")" : "");
}

static void print_infix(Printer *printer, const Value *value) {
  static const char *const signs[] = {
      [DO_ADD] = "+",       [DO_SUBTRACT] = "-",    [DO_MULTIPLY] = "*",     [DO_DIVIDE] = "/",
      [DO_REMAINDER] = "%", [DO_SHIFT_LEFT] = "<<", [DO_SHIFT_RIGHT] = ">>", [DO_BIT_AND] = "&",
      [DO_BIT_OR] = "|",    [DO_BIT_XOR] = "^",     [DO_LESS] = "<",         [DO_LESS_EQUAL] = "<=",
      [DO_EQUAL] = "==",    [DO_NOT_EQUAL] = "!=",  [DO_BOTH] = "&",         [DO_EITHER] = "|"};
  print_value(printer, value->in[0], true);
  PRINT(printer, " %s ", value->op == DO_SELECT ? "?" : signs[value->op]);
  print_value(printer, value->in[1], true);
  if (value->op == DO_SELECT) {
    PRINT(printer, " : ");
    print_value(printer, value->in[2], true);
  }
}

// What comes before an argument, which is then in brackets. tegu_opaque() would narrow a double.
static const char *argument_prefix(const Pe *pe, const Value *call, int index) {
  enum { APPROXIMATE_COST = 20 };
  if (call->op == DO_MATHS)
    return tegu_maths[call->detail].cost >= APPROXIMATE_COST && !is_widened(pe) ? "tegu_opaque"
                                                                                : NULL;
  const int flag = index == 0 ? NEGATES_PRODUCT : index == 2 ? NEGATES_ADDEND : 0;
  return call->op == DO_FUSED && (call->detail & flag) ? "-" : NULL;
}

static void print_call(Printer *printer, const char *name, const Value *value) {
  PRINT(printer, "%s%s(", name, printer->draft->pe->single && value->op != DO_ASK_MESH ? "f" : "");
  for (int i = 0; i < OPERANDS && value->in[i]; i++) {
    const char *prefix = argument_prefix(printer->draft->pe, value, i);
    PRINT(printer, "%s%s%s", i ? ", " : "", prefix ? prefix : "", prefix ? "(" : "");
    print_value(printer, value->in[i], false);
    PRINT(printer, "%s", prefix ? ")" : "");
  }
  PRINT(printer, ")");
}

// A GPU's own division of floats is approximate, except by a power of two.
static bool needs_exact_division(const Printer *printer, const Value *value) {
  int exponent;
  return value->op == DO_DIVIDE && value->type == IR_F64 && printer->draft->pe->single &&
         !(value->in[1]->stage == CONSTANT &&
           fabs(frexp(value->in[1]->now.real, &exponent)) == 0.5);
}

static void print_operation(Printer *printer, Value *value, bool nested) {
  if (needs_exact_division(printer, value)) {
    print_call(printer, "tegu_divide", value);
    return;
  }
  switch (value->op) {
  case DO_COORDINATE:
    PRINT(printer, "point_%s",
          (const char *[]){"i", "j", "k", "level", "first_layer", "layer_step"}[value->detail]);
    break;
  case DO_READ:
    PRINT(printer, "%s", value->type == IR_F64 && is_widened(printer->draft->pe) ? "(real)" : "");
    print_access(printer, value);
    break;
  case DO_FETCH:
    print_stored(printer, value);
    break;
  case DO_MATHS:
    print_call(printer, tegu_maths[value->detail].name, value);
    break;
  case DO_QUOTIENT:
  case DO_FUSED:
    print_call(printer, value->op == DO_FUSED ? "tegu_fused" : "tegu_quotient", value);
    break;
  case DO_ASK_MESH:
    print_call(printer, (const char *[]){"mesh_leaf", "mesh_index", "mesh_cell"}[value->detail],
               value);
    break;
  case DO_COPY:
    print_value(printer, value->in[0], nested);
    break;
  case DO_CONVERT:
    PRINT(printer, "%s(%s)", value->detail == IR_F32 ? "(real)" : "",
          tegu_draft_type((IrTypeKind)value->detail));
    print_value(printer, value->in[0], true);
    break;
  default:
    PRINT(printer, "%s%s", nested ? "(" : "", value->op == DO_NEGATE ? "-" : "");
    if (value->op == DO_NEGATE)
      print_value(printer, value->in[0], true);
    else
      print_infix(printer, value);
    PRINT(printer, "%s", nested ? ")" : "");
  }
}

static void print_value(Printer *printer, Value *value, bool nested) {
  if (value->stage == CONSTANT) {
    tegu_draft_literal(printer->draft, &printer->text, value);
  } else if (value->stage == UNIFORM) {
    print_stored(printer, value);
  } else if (is_inlined(printer, value)) {
    print_operation(printer, value, nested);
  } else {
    PRINT(printer, "t%d", declared_first(printer, value));
  }
}

// ---- Statements ---------------------------------------------------------------------------------

static void print_block(Printer *printer, const Block *block);

static void indent(Printer *printer) {
  PRINT(printer, "%*s", 2 * printer->indent, "");
  printer->line++;
}

// C's escapes will not do: NVRTC undoes them, and copies the name as it is into a string in its
// PTX. So signs with a meaning there become %XX, which device/diagnosis.c reads back.
static void print_file_name(Printer *printer, const char *name) {
  PRINT(printer, " \"");
  for (const unsigned char *c = (const unsigned char *)name; *c; c++)
    PRINT(printer, *c < ' ' || strchr("\"\\?%", *c) ? "%%%02X" : "%c", *c);
  PRINT(printer, "\"");
}

// Starts a line that compilers and profilers will attribute to the statement's source.
static void begin_line(Printer *printer, const IrNode *at) {
  if (at->line > 0 && (at->file != printer->file || at->line != printer->line)) {
    PRINT(printer, "#line %d", at->line);
    if (at->file != printer->file)
      print_file_name(printer, at->file);
    PRINT(printer, "\n");
    printer->file = at->file;
    printer->line = at->line;
  }
  indent(printer);
}

static void print_line(Printer *printer, const char *text) {
  indent(printer);
  PRINT(printer, "%s\n", text);
}

static void print_if(Printer *printer, const Value *branch) {
  bool inverted = !branch->blocks[0]->first;
  PRINT(printer, inverted ? "if (!" : "if (");
  print_value(printer, branch->in[0], inverted);
  PRINT(printer, ") {\n");
  double odds = printer->odds;
  printer->odds /= branch->in[0]->stage == VARYING ? 4 : 1;
  print_block(printer, branch->blocks[inverted]);
  if (!inverted && branch->blocks[1]->first) {
    print_line(printer, "} else {");
    print_block(printer, branch->blocks[1]);
  }
  print_line(printer, "}");
  printer->odds = odds;
}

// There are no labels, so a jump out of several scopes raises a flag that each of them tests.
static void print_jump(Printer *printer, const Value *scope) {
  if (scope != printer->frame->statement)
    PRINT(printer, "e%d = 1; ", scope->name);
  PRINT(printer, "break;\n");
  for (Frame *frame = printer->frame; frame->statement != scope; frame = frame->outer) {
    int known = 0;
    while (known < frame->escape_count && frame->escapes[known] != scope)
      known++;
    if (known == frame->escape_count)
      APPEND(frame->escapes, frame->escape_count) = scope;
  }
}

static void print_scope(Printer *printer, Value *scope) {
  Frame frame = {.statement = scope, .outer = printer->frame};
  if (scope->uses)
    PRINT(printer, "int e%d = 0; ", scope->name = ++printer->names);
  if (scope->op == DO_LOOP && scope->detail)
    PRINT(printer, "TEGU_UNROLL_ON_GPU ");
  PRINT(printer, scope->op == DO_LOOP ? "for (;;) {\n" : "do {\n");
  printer->may_stray |= scope->op == DO_LOOP;
  printer->frame = &frame;
  print_block(printer, scope->blocks[0]);
  printer->frame = frame.outer;
  print_line(printer, scope->op == DO_LOOP ? "}" : "} while (0);");
  for (int i = 0; i < frame.escape_count; i++) {
    indent(printer);
    PRINT(printer, "if (e%d) break;\n", frame.escapes[i]->name);
  }
  free(frame.escapes);
}

static void print_arrays(Printer *printer, Object *object) {
  static const char *const types[] = {"int", "long long", "real"};
  object->name = ++printer->names;
  for (int type = TEGU_INT; type <= TEGU_REAL; type++)
    if (object->live & 1U << type)
      PRINT(printer, "%s m%d%c[%d];", types[type], object->name, "ilr"[type], object -> count);
  PRINT(printer, "\n");
}

static void print_assignment(Printer *printer, Value *statement) {
  Value *value = statement->in[statement->op == DO_WRITE ? WRITTEN : statement->op == DO_PUT];
  if (statement->op == DO_WRITE)
    print_access(printer, statement);
  else if (statement->op == DO_PUT)
    print_element(printer, statement->object, value->type, statement->in[0]);
  else if (statement->op == DO_ASSIGN)
    PRINT(printer, "t%d", declared_first(printer, statement->target));
  else if (statement->last_use > statement->home->end)
    PRINT(printer, "t%d", declared_first(printer, statement));
  else
    PRINT(printer, "const %s t%d", tegu_draft_type(statement->type),
          statement->name = ++printer->names);
  PRINT(printer, " = ");
  if (has_result(statement))
    print_operation(printer, statement, false);
  else
    print_value(printer, value, false);
  PRINT(printer, ";\n");
}

// With no arguments, its text is the whole statement.
static void print_helper_call(Printer *printer, const Value *call) {
  if (call->target)
    PRINT(printer, "t%d = ", declared_first(printer, call->target));
  PRINT(printer, "%s", call->text);
  for (int i = 0; i < OPERANDS && call->in[i]; i++) {
    PRINT(printer, i ? ", " : "(");
    print_value(printer, call->in[i], false);
  }
  PRINT(printer, call->in[0] ? ");\n" : ";\n");
  printer->may_stray = true;
}

static void print_statement(Printer *printer, Value *statement) {
  begin_line(printer, statement->at);
  switch (statement->op) {
  case DO_IF:
    print_if(printer, statement);
    break;
  case DO_SCOPE:
  case DO_LOOP:
    print_scope(printer, statement);
    break;
  case DO_JUMP:
    print_jump(printer, statement->target);
    break;
  case DO_DECLARE:
    print_arrays(printer, statement->object);
    break;
  case DO_CALL:
    print_helper_call(printer, statement);
    break;
  case DO_ASSERT:
    PRINT(printer, "if (!");
    print_value(printer, statement->in[0], true);
    PRINT(printer, ") failed = %d;\n", 1 + tegu_draft_assertion(printer->draft, statement));
    break;
  default:
    print_assignment(printer, statement);
  }
}

static int cost(const Printer *printer, const Value *statement) {
  if (statement->op == DO_MATHS)
    return tegu_maths[statement->detail].cost;
  if (statement->op == DO_FUSED)
    return statement->detail & ENDS_PRODUCT ? 2 : 1;
  bool divides = statement->op == DO_DIVIDE || statement->op == DO_REMAINDER ||
                 (statement->op == DO_QUOTIENT && !printer->draft->pe->single);
  return divides ? 4 : statement->op < DO_MATHS;
}

// Sines, cosines and tangents bring a long path for huge angles, which seldom runs.
static int idle_cost(const Value *statement) {
  double (*function)(double) =
      statement->op == DO_MATHS ? tegu_maths[statement->detail].of_one : NULL;
  return function == sin || function == cos || function == tan ? 100 : 0;
}

static void print_block(Printer *printer, const Block *block) {
  printer->indent++;
  for (Value *statement = block->first; statement; statement = statement->next) {
    printer->draft->body.weight += cost(printer, statement) + idle_cost(statement);
    printer->likely_weight += printer->odds * cost(printer, statement);
    if (!has_result(statement) || !is_inlined(printer, statement))
      print_statement(printer, statement);
  }
  printer->indent--;
}

static char *colour_of(Draft *draft, Block *block) {
  Printer printer = {.draft = draft, .inlines_all = true};
  const Value *branch = draft->body.by_parity ? NULL : tegu_draft_take_colour(draft->pe, block);
  if (draft->body.by_parity) {
    PRINT(&printer, "((point_i + point_j + point_k) & 1) == u0");
  } else if (branch) {
    bool inverted = !branch->blocks[0]->first;
    PRINT(&printer, "%s", inverted ? "!" : "");
    print_value(&printer, branch->in[0], inverted);
  }
  return printer.text.chars;
}

TeguPart tegu_draft_print(Draft *draft, int part) {
  Block *block = draft->pe->parts[part];
  const char *colour = colour_of(draft, block);
  Printer printer = {.draft = draft, .indent = -1, .odds = 1, .part_bit = 1U << part};
  measure(&printer, block, &(Frame){0});
  print_block(&printer, block);
  draft->body.likely_weight += (int)ceil(printer.likely_weight);
  tegu_text_add(&printer.declarations, "%s", printer.text.chars ? printer.text.chars : "");
  free(printer.text.chars);
  if (!colour)
    return (TeguPart){.text = printer.declarations.chars, .is_straight = !printer.may_stray};
  TeguText text = {0};
  tegu_text_add(&text, "if (%s) {\n%s}\n", colour, printer.declarations.chars);
  return (TeguPart){.text = text.chars,
                    .colour = colour,
                    .coloured = printer.declarations.chars,
                    .is_straight = !printer.may_stray};
}
