// Decides which products are fused with the sums that use them. Compilers are told to fuse nothing,
// since their choice would depend on the loops around, and so would a result's last bit.
#include "gpu/specialise/draft.h"

#include <stdlib.h>

// An operand of a sum, without the negations in front of it.
typedef struct {
  Value *value;
  bool is_negated;
} Term;

Value *tegu_draft_exact_reciprocal(Pe *pe, const Value *divisor) {
  enum { LARGEST_EXPONENT = 100 };
  int exponent = 0;
  if (divisor->stage != CONSTANT || fabs(frexp(divisor->now.real, &exponent)) != 0.5 ||
      abs(exponent) > LARGEST_EXPONENT)
    return NULL;
  return tegu_pe_real(pe, 1 / divisor->now.real);
}

static bool is_real(const Value *value, Op op) {
  return value->stage == VARYING && value->type == IR_F64 && value->op == op;
}

static bool is_sum(const Value *value) {
  return is_real(value, DO_ADD) || is_real(value, DO_SUBTRACT);
}

static Term term_of(Value *value, bool is_negated) {
  return is_real(value, DO_NEGATE) ? term_of(value->in[0], !is_negated) : (Term){value, is_negated};
}

// NULL unless the value is a product.
static Value *second_factor(Pe *pe, const Value *value) {
  if (is_real(value, DO_DIVIDE))
    return tegu_draft_exact_reciprocal(pe, value->in[1]);
  return is_real(value, DO_MULTIPLY) ? value->in[1] : NULL;
}

// A value's `uses` counts its sums, and its `depth` all else that needs it.
static void count_uses(Value *statement, void *unused) {
  (void)unused;
  statement->uses = statement->depth = 0;
  for (int i = 0; i < OPERANDS && !is_real(statement, DO_NEGATE); i++) {
    Value *operand = statement->in[i] ? term_of(statement->in[i], false).value : NULL;
    if (operand && operand->stage == VARYING)
      *(is_sum(statement) ? &operand->uses : &operand->depth) += 1;
  }
}

// Fusing gains nothing if the product must be computed anyway.
static bool can_vanish(Pe *pe, const Value *value) {
  return second_factor(pe, value) && !value->depth;
}

static void fuse(Value *sum, void *pe) {
  if (!is_sum(sum))
    return;
  const Term terms[] = {term_of(sum->in[0], false), term_of(sum->in[1], sum->op == DO_SUBTRACT)};
  const bool first = can_vanish(pe, terms[0].value), second = can_vanish(pe, terms[1].value);
  if (!first && !second)
    return;
  const int chosen = second && (!first || terms[1].value->uses < terms[0].value->uses);
  Value *product = terms[chosen].value, *addend = terms[!chosen].value;
  sum->op = DO_FUSED;
  sum->in[0] = product->in[0];
  sum->in[1] = second_factor(pe, product);
  sum->in[2] = addend;
  sum->detail = (terms[chosen].is_negated ? NEGATES_PRODUCT : 0) |
                (terms[!chosen].is_negated ? NEGATES_ADDEND : 0) |
                (--product->uses ? 0 : ENDS_PRODUCT);
  addend->depth++;
}

void tegu_draft_contract(Pe *pe) {
  for (int part = 0; part < pe->part_count; part++) {
    tegu_draft_visit(pe->parts[part], count_uses, NULL);
    tegu_draft_visit(pe->parts[part], fuse, pe);
  }
  tegu_draft_tidy(pe);
}
