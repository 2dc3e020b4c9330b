// The operations of specialised code, and their results on the host. One definition serves both
// constant folding and the recipes that compute uniforms.
#ifndef TEGU_GPU_SPECIALISE_COMPUTE_H
#define TEGU_GPU_SPECIALISE_COMPUTE_H

#include "gpu/body.h"
#include "ir/ir.h"

#include <math.h>

typedef enum {
  // Arithmetic. Operands have one type, except in shifts and selections.
  DO_ADD,
  DO_SUBTRACT,
  DO_MULTIPLY,
  DO_DIVIDE,
  DO_REMAINDER,
  DO_SHIFT_LEFT,
  DO_SHIFT_RIGHT,
  DO_BIT_AND,
  DO_BIT_OR,
  DO_BIT_XOR,
  DO_LESS,
  DO_LESS_EQUAL,
  DO_EQUAL,
  DO_NOT_EQUAL,
  DO_BOTH,
  DO_EITHER,
  DO_NEGATE,
  DO_SELECT,
  DO_QUOTIENT,   // a varying dividend, and the last two arguments of tegu_quotient() in common.inc
  DO_FUSED,      // a*b + c, made after the evaluation; detail: FusedFlags
  DO_RECIPROCAL, // of a divisor that is rounded to a float; detail: ReciprocalPart
  DO_CONVERT,    // detail: the IrTypeKind
  DO_MATHS,      // detail: the index in tegu_maths

  // Sources of constants and uniforms.
  DO_LITERAL, // detail: the bits
  DO_INPUT,   // detail: Input
  DO_LOAD,    // address; detail: the IrTypeKind
  DO_OBJECT,  // no number: stands for its object, to find it again

  // Sources of values that vary from point to point.
  DO_COORDINATE, // detail: the axis
  DO_JOIN,       // a variable that several paths assign
  DO_COPY,       // value
  DO_READ,       // three offsets, layer; of the buffer `object`
  DO_FETCH,      // index; from the array, table or total `object`
  DO_ASK_MESH,   // the arguments of a mesh_ function of gpu/body.h; detail: MeshQuestion
  DO_UNKNOWN,    // no device can compute it, for the reason `text`

  // Statements.
  DO_WRITE,       // three offsets, layer, value; to the buffer `object`
  DO_PUT,         // index, value; into `object`
  DO_DECLARE,     // `object`
  DO_ASSIGN,      // value; to the variable `target`
  DO_ASSERT,      // condition
  DO_CALL,        // arguments of the helper `text`, whose result goes to `target`, if any
  DO_OBSTACLE,    // no device can run this, for the reason `text`
  DO_NEED_MEMORY, // `object` is indexed at run time
  DO_IF,          // condition; two blocks
  DO_SCOPE,       // one block, which jumps can leave
  DO_LOOP,        // one block, repeated until a jump leaves it
  DO_JUMP,        // past `target`, after its one block
  DO_NOTHING
} Op;

// The reciprocal of a float as the sum of two, which have one sign and are not zero. That takes a
// divisor of at most 2^100, or the rest would lose digits: RECIPROCAL_FITS is that truth.
typedef enum { RECIPROCAL_LEAD, RECIPROCAL_REST, RECIPROCAL_FITS } ReciprocalPart;

typedef enum { MESH_LEAF, MESH_INDEX, MESH_CELL } MeshQuestion;

// Of the sums that share a product, the last ends it, and counts for its weight.
typedef enum { NEGATES_PRODUCT = 1, NEGATES_ADDEND = 2, ENDS_PRODUCT = 4 } FusedFlags;

typedef enum { INPUT_CAPTURES, INPUT_POINT, INPUT_FIELD, INPUT_COUNT } Input;

typedef struct {
  const char *name;
  double (*of_one)(double), (*of_two)(double, double);
  int cost;
} Maths;

extern const Maths tegu_maths[]; // ended by a NULL name

// Arithmetic is in five types: IR_I32, IR_U32, IR_I64, IR_U64 (pointers too) and IR_F64.
static inline IrTypeKind promoted(IrTypeKind kind) {
  if (kind == IR_POINTER)
    return IR_U64;
  return kind < IR_I32 || kind > IR_POINTER ? IR_I32 : kind >= IR_F32 ? IR_F64 : kind;
}

// `type` is that of the first operand. Integer operations never trap.
TeguNumber tegu_compute(Op op, IrTypeKind type, int detail, TeguNumber a, TeguNumber b,
                        TeguNumber c);

// A uniform is computed even if no point takes the branch that holds it, so a correct program may
// ask for any address. One that is not mapped reads as 0.
TeguNumber tegu_peek(int64_t address, IrTypeKind kind);

// The pages that tegu_peek() last found mapped, each as its last address.
enum { PAGE_BITS = 12, KNOWN_PAGES = 512 };
extern uintptr_t tegu_mapped_pages[KNOWN_PAGES];

static inline bool is_known_mapped(uintptr_t address) {
  return tegu_mapped_pages[(address >> PAGE_BITS) % KNOWN_PAGES] ==
         (address | ((1U << PAGE_BITS) - 1));
}

#define UNCHECKED_LOADS __attribute__((no_sanitize("address", "alignment")))

#endif
