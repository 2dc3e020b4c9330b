// From the evaluator's statements to a body, an access set and a recipe.
#ifndef TEGU_GPU_SPECIALISE_DRAFT_H
#define TEGU_GPU_SPECIALISE_DRAFT_H

#include "base/text.h"
#include "gpu/specialise/evaluator.h"

// A number, or an ARRAY.
typedef struct {
  Value *number;
  Object *array;
} Uniform;

// Its arrays are on the heap.
typedef struct {
  Pe *pe;
  IrNode *node;

  TeguBinding binding;
  TeguAccess *accesses;
  Object **buffers; // one per access
  TeguSlot *slots;

  TeguBody body;
  TeguTap *taps;
  Uniform *uniforms; // with by_parity the first is empty
  TeguHelper *helpers;
  TeguAssertion *assertions;
} Draft;

// Makes room for one more item at the end of a draft's array, and evaluates to it.
#define APPEND(array, count)                                                                       \
  (*((array) = tegu_reallocate((array), (size_t)(count) + 1, sizeof *(array)), &(array)[(count)++]))

// tidy.c
void tegu_draft_visit(Block *block, void (*visit)(Value *statement, void *data), void *data);
// Drops the statements whose results are not used and the jumps that are not needed. Those that
// remain are `live`.
void tegu_draft_tidy(Pe *pe);

// contract.c
// Turns sums of products into DO_FUSED, and tidies.
void tegu_draft_contract(Pe *pe);
// The constant to multiply by, if the divisor is a power of two. Otherwise NULL.
Value *tegu_draft_exact_reciprocal(Pe *pe, const Value *divisor);

// accesses.c: tidies the statements, and fills in the accesses, the slots and the reason.
void tegu_draft_analyse(Draft *draft);

static inline bool has_fixed_offsets(const Value *access) {
  return access->in[0]->stage == CONSTANT && access->in[1]->stage == CONSTANT &&
         access->in[2]->stage == CONSTANT;
}

static inline bool is_at_own_cell(const Value *access) {
  return access->object->anchor == TEGU_FROM_POINT && is_exactly(access->in[0], 0) &&
         is_exactly(access->in[1], 0) && is_exactly(access->in[2], 0);
}

// The name in gpu/body.h by which a body reaches a field's value. A read whose offset may turn out
// to be zero must see what the point has written, so it takes one of two ways.
typedef enum { BY_CELL, BY_TAP, BY_READ, BY_STORE, BY_CELL_OR_READ, BY_STORE_OR_READ } Way;
Way tegu_draft_way(const Draft *draft, const Value *access);

// names.c: the entries of a body's tables, added on first use. Each returns the index.
int tegu_draft_uniform(Draft *draft, Value *number, Object *array);
int tegu_draft_tap(Draft *draft, const Value *read, unsigned part_bit);
int tegu_draft_table(Draft *draft, const Object *table);
int tegu_draft_assertion(Draft *draft, const Value *assertion);
const char *tegu_draft_type(IrTypeKind type);
float tegu_draft_float(double literal); // in single precision
void tegu_draft_literal(const Draft *draft, TeguText *out, const Value *constant);

// colours.c: if the part is one branch on a point's colour, leaves its statements in the branch's
// place, and returns the branch. Otherwise NULL.
Value *tegu_draft_take_colour(Pe *pe, Block *part);

// print.c: the texts of a part, on the heap. It notes in the slots and taps which it names.
TeguPart tegu_draft_print(Draft *draft, int part);

// encode.c: the instructions of all parts, on the heap; NULL if the interpreter lacks one of them.
// It comes before the texts, whose printing takes the test of a colour out of the statements.
const struct TeguCode *tegu_draft_encode(Draft *draft);
void tegu_code_free(const struct TeguCode *code);

// body.c: equal drafts give the same address.
const TeguBody *tegu_draft_body(Draft *draft);

static inline TeguNumberType number_type(IrTypeKind type) {
  return type == IR_F64 ? TEGU_REAL : type == IR_I32 ? TEGU_INT : TEGU_LONG;
}

#endif
