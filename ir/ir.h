// The loop IR: typed C as text, which the translator writes and the specialiser reads.
//
//   node = "(" kind { tag number } [ "s" length ":" bytes ] { node | "_" } ")"
//
// The tags are `o` (operator), `t` (index of the type), `v` (value), `x` (extra), `f` (index of the
// file) and `l` (line). The last two default to the parent's, the others to 0. "_" is no node.
#ifndef TEGU_IR_IR_H
#define TEGU_IR_IR_H

// Each comment lists the children, then what the tags hold.
typedef enum {
  IR_UNIT,     // files, types; v: the number of variables, x: that of types. It is text 0
  IR_LIST,     // items
  IR_TYPE,     // members, or a variable length; o: IrTypeKind, t: base, v: bytes or length, x: role
  IR_FUNCTION, // parameters, body if it is defined; s: name, t: result, x: 1 if the C library's
  IR_LOOP,     // point, captures, reductions, parts, position; x: 1 for faces, o: nowarning
  IR_PART,     // body; v: bit A is set for an extra point along axis A
  IR_REDUCTION, // variable, count; o: TeguOperator

  IR_INTEGER,     // v
  IR_REAL,        // v: the bits of a double
  IR_VARIABLE,    // s: name, v: its number, x: 1 + index of a global's address, o: 1 if constant
  IR_CALLEE,      // v: the function's text, x: 1 + index of its address, if that is taken
  IR_UNARY,       // operand; o
  IR_POSTFIX,     // operand; o
  IR_BINARY,      // left, right; o
  IR_ASSIGN,      // target, value; o
  IR_CONDITIONAL, // condition, then, else
  IR_CALL,        // callee, arguments...
  IR_MEMBER,      // record; v: index. In a type, v is the member's offset and s its name
  IR_INDEX,       // base, index
  IR_CAST,        // operand
  IR_SIZEOF,      // a node that has the type
  IR_LITERAL,     // initializer
  IR_BRACES,      // entries...
  IR_ENTRY,       // value; v: index
  IR_STATEMENTS,  // block
  IR_FIELD,       // point, three offsets, layer, scalar; o: TeguAnchor
  IR_MOVE,        // point, three offsets; o: TeguAnchor
  IR_ASSERT,      // condition; s: as written
  IR_OPAQUE,      // operands...; s: why no device can evaluate it

  IR_BLOCK,       // statements...
  IR_DECLARATION, // variable, initializer; o: IrStorage
  IR_IF,          // condition, then, else
  IR_FOR,         // condition, body, step
  IR_DO,          // condition, body, none
  IR_SWITCH,      // value, block
  IR_CASE,        // lowest and highest value; none for the default
  IR_LABEL,       // s
  IR_GOTO,        // s
  IR_BREAK,
  IR_CONTINUE,
  IR_RETURN // value
} IrKind;

typedef enum {
  IR_SET,
  IR_ADD,
  IR_SUBTRACT,
  IR_MULTIPLY,
  IR_DIVIDE,
  IR_REMAINDER,
  IR_SHIFT_LEFT,
  IR_SHIFT_RIGHT,
  IR_BIT_AND,
  IR_BIT_OR,
  IR_BIT_XOR,
  IR_LESS,
  IR_GREATER,
  IR_LESS_EQUAL,
  IR_GREATER_EQUAL,
  IR_EQUAL,
  IR_NOT_EQUAL,
  IR_AND,
  IR_OR,
  IR_COMMA,
  IR_PLUS,
  IR_NEGATE,
  IR_NOT,
  IR_COMPLEMENT,
  IR_ADDRESS,
  IR_DEREFERENCE,
  IR_INCREMENT,
  IR_DECREMENT
} IrOperator;

// Numbers come first, and from IR_I32 on each is wider than the one before.
typedef enum {
  IR_BOOL,
  IR_I8,
  IR_U8,
  IR_I16,
  IR_U16,
  IR_I32,
  IR_U32,
  IR_I64,
  IR_U64,
  IR_F32,
  IR_F64,
  IR_F80,
  IR_POINTER,
  IR_ARRAY,
  IR_STRUCT,
  IR_UNION,
  IR_CODE,
  IR_VOID,
  IR_FOREIGN // only the system compiler knows it: complex numbers, bit-fields, packed records
} IrTypeKind;

typedef enum { IR_PLAIN, IR_HANDLE, IR_POINT } IrRole;
typedef enum { IR_AUTOMATIC, IR_STATIC_CONSTANT, IR_STATIC } IrStorage;

// The functions of <math.h> that all devices have, in both precisions, and their rough cost.
// clang-format off
#define IR_MATHS_OF_ONE(X)                                                                         \
  X(fabs, 1) X(floor, 1) X(ceil, 1) X(trunc, 1) X(round, 2) X(rint, 1) X(nearbyint, 1)             \
  X(sqrt, 4) X(cbrt, 20) X(exp, 20) X(exp2, 20) X(expm1, 20) X(log, 20) X(log2, 20) X(log10, 20)   \
  X(log1p, 20) X(logb, 20) X(sin, 20) X(cos, 20) X(tan, 20) X(asin, 20) X(acos, 20) X(atan, 20)    \
  X(sinh, 20) X(cosh, 20) X(tanh, 20) X(asinh, 20) X(acosh, 20) X(atanh, 20) X(erf, 20)            \
  X(erfc, 20) X(tgamma, 20) X(lgamma, 20) X(j0, 20) X(j1, 20) X(y0, 20) X(y1, 20)
#define IR_MATHS_OF_TWO(X)                                                                         \
  X(fmin, 1) X(fmax, 1) X(copysign, 1) X(fdim, 2) X(pow, 20) X(atan2, 20) X(hypot, 20)             \
  X(fmod, 20) X(remainder, 20)
// Those that the specialiser writes in terms of the others.
#define IR_DERIVED_MATHS(X)                                                                        \
  X(abs) X(labs) X(llabs) X(isnan) X(isinf) X(isinf_sign) X(isfinite) X(finite) X(signbit)         \
  X(huge_val) X(inf) X(nan) X(expect) X(fma) X(ldexp) X(scalbn) X(modf) X(lround) X(lrint) X(exp10)
// clang-format on

#include <stdbool.h>
#include <string.h>

// Whether a function's name is `root`, `rootf` or `rootl`, as such or as a built-in.
static inline bool ir_names_maths(const char *name, const char *root) {
  static const char builtin[] = "__builtin_";
  if (!strncmp(name, builtin, sizeof builtin - 1))
    name += sizeof builtin - 1;
  size_t length = strlen(root);
  if (strncmp(name, root, length) != 0)
    return false;
  return !name[length] || !strcmp(name + length, "f") || !strcmp(name + length, "l");
}

// These work on whole elements of a point's own arrays.
static inline bool ir_is_block_move(const char *name) {
  return !strcmp(name, "memset") || !strcmp(name, "memcpy") || !strcmp(name, "memmove");
}

// These reach the ints that a tree keeps with each cell. A device has its own way to them.
static inline bool ir_is_word_access(const char *name) {
  return !strcmp(name, "tegu_word") || !strcmp(name, "tegu_set_word");
}

// These reach the columns of a list, in a loop over its items.
static inline bool ir_is_item_access(const char *name) {
  return !strcmp(name, "tegu_item_real") || !strcmp(name, "tegu_set_item_real") ||
         !strcmp(name, "tegu_item_int") || !strcmp(name, "tegu_set_item_int") ||
         !strcmp(name, "tegu_item_differs");
}

// Those of gpu/atomics.h.
static inline bool ir_is_atomic(const char *name) {
  static const char prefix[] = "tegu_atomic_";
  return !strncmp(name, prefix, sizeof prefix - 1);
}

static inline bool ir_is_maths(const char *name) {
#define IR_NAME(root) #root,
#define IR_COSTED_NAME(root, cost) #root,
  static const char *const roots[] = {
      IR_MATHS_OF_ONE(IR_COSTED_NAME) IR_MATHS_OF_TWO(IR_COSTED_NAME) IR_DERIVED_MATHS(IR_NAME)};
#undef IR_NAME
#undef IR_COSTED_NAME
  for (size_t i = 0; i < sizeof roots / sizeof *roots; i++)
    if (ir_names_maths(name, roots[i]))
      return true;
  return false;
}

#endif
