// An expression that a program gives as a string, compiled to steps that a loop can walk.
#ifndef TEGU_GRID_VIEW_EXPRESSION_H
#define TEGU_GRID_VIEW_EXPRESSION_H

#include "grid/handles.h"

// Each function with the number of its arguments, and its value for the arguments a and b.
#define TEGU_EXPRESSION_FUNCTIONS(EACH)                                                            \
  EACH(abs, 1, fabs(a))                                                                            \
    EACH(fabs, 1, fabs(a))                                                                         \
      EACH(sq, 1, (a * a))                                                                         \
        EACH(sqrt, 1, sqrt(a))                                                                     \
          EACH(exp, 1, exp(a))                                                                     \
            EACH(log, 1, log(a))                                                                   \
              EACH(ln, 1, log(a))                                                                  \
                EACH(log10, 1, log10(a))                                                           \
                  EACH(sin, 1, sin(a))                                                             \
                    EACH(cos, 1, cos(a))                                                           \
                      EACH(tan, 1, tan(a))                                                         \
                        EACH(asin, 1, asin(a))                                                     \
                          EACH(acos, 1, acos(a))                                                   \
                            EACH(atan, 1, atan(a))                                                 \
                              EACH(sinh, 1, sinh(a))                                               \
                                EACH(cosh, 1, cosh(a))                                             \
                                  EACH(tanh, 1, tanh(a))                                           \
                                    EACH(asinh, 1, asinh(a))                                       \
                                      EACH(acosh, 1, acosh(a))                                     \
                                        EACH(atanh, 1, atanh(a))                                   \
                                          EACH(erf, 1, erf(a))                                     \
                                            EACH(erfc, 1, erfc(a))                                 \
                                              EACH(floor, 1, floor(a))                             \
                                                EACH(pow, 2, pow(a, b))                            \
                                                  EACH(atan2, 2, atan2(a, b))                      \
                                                    EACH(min, 2, fmin(a, b))                       \
                                                      EACH(max, 2, fmax(a, b))

// Each operator with its spelling, how tightly it binds, and its value. A spelling comes before
// those that it starts with.
#define TEGU_EXPRESSION_OPERATORS(EACH)                                                            \
  EACH(or, "||", 1, a != 0 || b != 0)                                                              \
    EACH(and, "&&", 2, a != 0 && b != 0)                                                           \
      EACH(equal, "==", 3, a == b)                                                                 \
        EACH(unequal, "!=", 3, a != b)                                                             \
          EACH(at_most, "<=", 4, a <= b)                                                           \
            EACH(at_least, ">=", 4, a >= b)                                                        \
              EACH(less, "<", 4, a < b)                                                            \
                EACH(greater, ">", 4, a > b)                                                       \
                  EACH(plus, "+", 5, a + b)                                                        \
                    EACH(minus, "-", 5, a - b)                                                     \
                      EACH(times, "*", 6, (a * b))                                                 \
                        EACH(over, "/", 6, a / b)

#define TEGU_STEP_NAME(name, ...) TEGU_STEP_##name,
enum {
  TEGU_EXPRESSION_FUNCTIONS(TEGU_STEP_NAME) TEGU_EXPRESSION_OPERATORS(TEGU_STEP_NAME)
      TEGU_STEP_NEGATE,
  TEGU_STEP_NOT,
  TEGU_STEP_CHOOSE, // a ? b : c
  TEGU_STEP_NUMBER,
  TEGU_STEP_INPUT
};

// A cell's inputs are these, and then the values of fields.
enum {
  TEGU_INPUT_X,
  TEGU_INPUT_Y,
  TEGU_INPUT_Z,
  TEGU_INPUT_DELTA,
  TEGU_INPUT_LEVEL,
  TEGU_INPUT_FIELDS
};
enum { TEGU_MOST_READS = 27, TEGU_MOST_STEPS = 128, TEGU_MOST_PENDING = 16 };

typedef struct {
  scalar field;
  int i, j, k;
} TeguRead;

// Step N takes a, b and c from a stack, from `places[N]` up, and leaves its result at that place.
// `numbers[N]` is its number, or which input it loads. The last result is at place 0.
typedef struct {
  int read_count, step_count;
  TeguRead reads[TEGU_MOST_READS];
  int steps[TEGU_MOST_STEPS], places[TEGU_MOST_STEPS];
  double numbers[TEGU_MOST_STEPS];
} TeguExpression;

// Names are those of `fields`. False, after a complaint, if the text is no expression.
bool tegu_compile_expression(const char *text, const scalar *fields, TeguExpression *expression);

#endif
