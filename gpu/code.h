// A body as instructions, which the interpreter runs until the body's kernels have been compiled.
// They give the same bits as its text. This header is also part of the interpreter's source.
#ifndef TEGU_GPU_CODE_H
#define TEGU_GPU_CODE_H

// An instruction's operands are the registers a, b, c and d, and its result goes to the register
// `to`. Register 0 holds the integer 0. Integers of all types are extended to 64 bits.
typedef enum {
  TEGU_DO_END,         // of a part
  TEGU_DO_JUMP,        // to instruction `number`
  TEGU_DO_JUMP_UNLESS, // a
  TEGU_DO_ASSERT,      // a; `number` is the assertion

  TEGU_DO_IMMEDIATE,  // `number`, which may be the bits of a float
  TEGU_DO_CONSTANT,   // entry a + `number` of the constants
  TEGU_DO_UNIFORM,    // element a of uniform `number`
  TEGU_DO_COORDINATE, // point_i, point_j, point_k or point_level, by `number`
  TEGU_DO_MOVE,
  TEGU_DO_SELECT,

  TEGU_DO_DECLARE, // `to` is an array of `number` elements
  TEGU_DO_TOTAL,   // `to` is an array that stands for reduction `number`
  TEGU_DO_FETCH,   // element a of the array b
  TEGU_DO_PUT,     // sets that element to `to`

  // `number` is a TEGU_ACCESS(), whose offsets are added to a, b and c. The layer is d.
  TEGU_DO_READ,  // as readN, tapN and cellN
  TEGU_DO_LOAD,  // as storeN
  TEGU_DO_STORE, // sets storeN to `to`

  // On reals.
  TEGU_DO_ADD,
  TEGU_DO_SUBTRACT,
  TEGU_DO_MULTIPLY,
  TEGU_DO_DIVIDE,
  TEGU_DO_NEGATE,
  TEGU_DO_FUSED, // a*b + c; bit 0 of `number` negates the product, and bit 1 negates c
  TEGU_DO_QUOTIENT,
  TEGU_DO_MATHS, // `number` counts through IR_MATHS_OF_ONE and IR_MATHS_OF_TWO
  TEGU_DO_LESS,
  TEGU_DO_LESS_EQUAL,
  TEGU_DO_EQUAL,
  TEGU_DO_NOT_EQUAL,
  TEGU_DO_ROUND, // to a float

  // `number` is a TEGU_INTEGER_TYPE(): that of the integer operands, or else of the result.
  TEGU_DO_TO_REAL,
  TEGU_DO_TO_FLOAT,
  TEGU_DO_TRUNCATE,
  TEGU_DO_INTEGER_ADD,
  TEGU_DO_INTEGER_SUBTRACT,
  TEGU_DO_INTEGER_MULTIPLY,
  TEGU_DO_INTEGER_DIVIDE,
  TEGU_DO_REMAINDER,
  TEGU_DO_SHIFT_LEFT,
  TEGU_DO_SHIFT_RIGHT,
  TEGU_DO_AND,
  TEGU_DO_OR,
  TEGU_DO_XOR,
  TEGU_DO_INTEGER_LESS,
  TEGU_DO_INTEGER_LESS_EQUAL,
  TEGU_DO_INTEGER_EQUAL,
  TEGU_DO_INTEGER_NOT_EQUAL,

  // What linking makes of TEGU_DO_UNIFORM. `number` is its offset in bytes.
  TEGU_DO_UNIFORM_32,
  TEGU_DO_UNIFORM_64
} TeguOpcode;

#define TEGU_INTEGER_TYPE(bits, is_unsigned) ((64 - (bits)) | (is_unsigned) << 6)
#define TEGU_TYPE_INT TEGU_INTEGER_TYPE(32, 0)

// The offsets lie from -8 to 7. With `as_int` the register holds an int, and otherwise a real.
#define TEGU_ACCESS(slot, as_int, i, j, k)                                                         \
  ((slot) << 13 | (as_int) << 12 | ((i) + 8) << 8 | ((j) + 8) << 4 | ((k) + 8))
#define TEGU_AT_POINT(slot) TEGU_ACCESS(slot, 0, 0, 0, 0)

typedef struct __attribute__((aligned(16))) {
  unsigned short op, to, a, b, c, d;
  int number;
} TeguInstruction;

// The parts follow one another.
typedef struct TeguCode {
  const TeguInstruction *instructions;
  int length;
  const long long *constants; // integers, or the bits of reals
  int constant_count;
} TeguCode;

// A code that is written by hand, from its instructions.
#define TEGU_CODE(...)                                                                             \
  {                                                                                                \
    .instructions = (const TeguInstruction[]){__VA_ARGS__, {.op = TEGU_DO_END}},                   \
    .length = sizeof((const TeguInstruction[]){__VA_ARGS__}) / sizeof(TeguInstruction) + 1         \
  }
#define TEGU_DO(name, ...)                                                                         \
  { .op = TEGU_DO_##name, __VA_ARGS__ }

// Instructions for each layer, which is in register 1. They start at instruction `first` of their
// code, and `length` of them are given. Uniform 0 counts the layers, and registers 2 to 4 are
// taken.
#define TEGU_EACH_LAYER(first, length, ...)                                                        \
  TEGU_DO(IMMEDIATE, .to = 1), TEGU_DO(UNIFORM, .to = 2),                                          \
      TEGU_DO(IMMEDIATE, .to = 3, .number = 1), TEGU_DO(INTEGER_LESS, .to = 4, .a = 1, .b = 2),    \
      TEGU_DO(JUMP_UNLESS, .a = 4, .number = (first) + (length) + 7), __VA_ARGS__,                 \
      TEGU_DO(INTEGER_ADD, .to = 1, .a = 1, .b = 3), TEGU_DO(JUMP, .number = (first) + 3)

// store0(0, 0, 0, layer) = read1(0, 0, 0, layer), for each layer.
#define TEGU_COPY_OF_LAYERS                                                                        \
  TEGU_CODE(TEGU_EACH_LAYER(0, 2, TEGU_DO(READ, .to = 5, .d = 1, .number = TEGU_AT_POINT(1)),      \
                            TEGU_DO(STORE, .to = 5, .d = 1, .number = TEGU_AT_POINT(0))))

#endif
