// What a body's text refers to: its uniforms, taps, tables and assertions, its types and literals.
#include "gpu/specialise/draft.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int tegu_draft_uniform(Draft *draft, Value *number, Object *array) {
  int *name = number ? &number->name : &array->name;
  if (!*name) {
    APPEND(draft->uniforms, draft->body.uniform_count) = (Uniform){number, array};
    *name = draft->body.uniform_count;
  }
  return *name - 1;
}

int tegu_draft_tap(Draft *draft, const Value *read, unsigned part_bit) {
  TeguTap tap = {.slot = read->object->access};
  for (int axis = 0; axis < 3; axis++)
    tap.offset[axis] = (int)read->in[axis]->now.integer;
  int index = 0;
  while (index < draft->body.tap_count &&
         (draft->taps[index].slot != tap.slot ||
          memcmp(draft->taps[index].offset, tap.offset, sizeof tap.offset) != 0))
    index++;
  if (index == draft->body.tap_count)
    APPEND(draft->taps, draft->body.tap_count) = tap;
  draft->taps[index].named_in |= part_bit;
  return index;
}

int tegu_draft_assertion(Draft *draft, const Value *assertion) {
  int index = 0;
  while (index < draft->body.assertion_count &&
         (draft->assertions[index].condition != assertion->text ||
          draft->assertions[index].line != assertion->at->line))
    index++;
  if (index == draft->body.assertion_count)
    APPEND(draft->assertions, draft->body.assertion_count) =
        (TeguAssertion){assertion->at->file, assertion->at->line, assertion->text};
  return index;
}

const char *tegu_draft_type(IrTypeKind type) {
  static const char *const names[] = {[IR_I8] = "signed char", [IR_U8] = "unsigned char",
                                      [IR_I16] = "short",      [IR_U16] = "unsigned short",
                                      [IR_I32] = "int",        [IR_U32] = "unsigned",
                                      [IR_I64] = "long long",  [IR_U64] = "unsigned long long",
                                      [IR_F32] = "float",      [IR_F64] = "real"};
  return names[type];
}

// It stays normal: solvers guard divisions with literals such as 1e-50.
float tegu_draft_float(double literal) {
  return (float)(literal == 0 ? literal
                              : copysign(fmin(fmax(fabs(literal), FLT_MIN), FLT_MAX), literal));
}

// The fewest digits that give the number back.
static void write_real(TeguText *out, double number, bool single) {
  if (single)
    number = tegu_draft_float(number);
  char digits[32];
  for (int precision = 6; precision <= DBL_DECIMAL_DIG; precision++) {
    snprintf(digits, sizeof digits, "%.*g", precision, number);
    if ((single ? strtof(digits, NULL) : strtod(digits, NULL)) == number)
      break;
  }
  char *comma = strchr(digits, ','); // in the program's locale
  if (comma)
    *comma = '.';
  tegu_text_add(out, "%s%s%s", digits, strpbrk(digits, ".e") ? "" : ".0", single ? "f" : "");
}

void tegu_draft_literal(const Draft *draft, TeguText *out, const Value *constant) {
  int64_t integer = constant->now.integer;
  IrTypeKind type = constant->type;
  if (type == IR_F64)
    write_real(out, constant->now.real, draft->pe->single);
  else if (type == IR_U32 || type == IR_U64)
    tegu_text_add(out, "%" PRIu64 "%s", (uint64_t)integer, type == IR_U32 ? "u" : "ull");
  else if (integer == (type == IR_I32 ? INT32_MIN : INT64_MIN))
    tegu_text_add(out, "(%" PRId64 "%s - 1)", integer + 1, type == IR_I32 ? "" : "ll");
  else
    tegu_text_add(out, "%" PRId64 "%s", integer, type == IR_I32 ? "" : "ll");
}

// A table is named after its contents, so that bodies in one kernel can share it.
int tegu_draft_table(Draft *draft, const Object *table) {
  TeguText values = {0}, name = {0}, text = {0};
  tegu_text_add(&values, "{");
  for (int i = 0; i < table->count; i++) {
    tegu_text_add(&values, "%s", i ? ", " : "");
    tegu_draft_literal(draft, &values, table->values[i]);
  }
  uint64_t hash = 0xcbf29ce484222325; // FNV-1a
  for (const char *at = values.chars; *at; at++)
    hash = (hash ^ (unsigned char)*at) * 0x100000001b3;
  tegu_text_add(&name, "table_%016" PRIx64, hash);
  int index = 0;
  while (index < draft->body.helper_count && strcmp(draft->helpers[index].name, name.chars) != 0)
    index++;
  if (index < draft->body.helper_count) {
    free(name.chars);
  } else {
    const bool is_double = table->element == IR_F64 && is_widened(draft->pe);
    tegu_text_add(&text, "TEGU_TABLE %s %s[%d] = %s};\n",
                  is_double ? "double" : tegu_draft_type(table->element), name.chars, table->count,
                  values.chars);
    APPEND(draft->helpers, draft->body.helper_count) = (TeguHelper){name.chars, text.chars};
  }
  free(values.chars);
  return index;
}
