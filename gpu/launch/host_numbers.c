// The arithmetic of reductions on the host, in each type that a reduced variable can have.
#include "gpu/engine.h"

#include <math.h>

#define FOR_EACH_HOST_TYPE(ACTION)                                                                 \
  ACTION(TEGU_HOST_BOOL, bool, integer)                                                            \
  ACTION(TEGU_HOST_CHAR, signed char, integer)                                                     \
  ACTION(TEGU_HOST_UNSIGNED_CHAR, unsigned char, integer)                                          \
  ACTION(TEGU_HOST_SHORT, short, integer)                                                          \
  ACTION(TEGU_HOST_UNSIGNED_SHORT, unsigned short, integer)                                        \
  ACTION(TEGU_HOST_INT, int, integer)                                                              \
  ACTION(TEGU_HOST_UNSIGNED, unsigned, integer)                                                    \
  ACTION(TEGU_HOST_LONG, long, integer)                                                            \
  ACTION(TEGU_HOST_UNSIGNED_LONG, long, integer)                                                   \
  ACTION(TEGU_HOST_FLOAT, float, real)                                                             \
  ACTION(TEGU_HOST_DOUBLE, double, real)

size_t tegu_host_size(TeguHostType type) {
#define SIZE(name, Type, member) [name] = sizeof(Type),
  static const size_t sizes[] = {FOR_EACH_HOST_TYPE(SIZE)};
  return sizes[type];
}

TeguNumber tegu_host_load(const void *array, TeguHostType type, int index) {
#define LOAD(name, Type, member)                                                                   \
  if (type == name)                                                                                \
    return (TeguNumber){.member = +((const Type *)array)[index]};
  FOR_EACH_HOST_TYPE(LOAD)
  return (TeguNumber){0};
}

void tegu_host_store(void *array, TeguHostType type, int index, TeguNumber number) {
#define STORE(name, Type, member)                                                                  \
  if (type == name)                                                                                \
    ((Type *)array)[index] = (Type)number.member;
  FOR_EACH_HOST_TYPE(STORE)
}

static double combine_reals(TeguOperator op, double a, double b) {
  if (op == TEGU_SUM)
    return a + b;
  if (op == TEGU_OR)
    return a != 0 || b != 0;
  return isnan(b) || (op == TEGU_MIN ? isless(b, a) : isgreater(b, a)) ? b : a;
}

static int64_t combine_integers(TeguOperator op, bool is_unsigned, int64_t a, int64_t b) {
  if (op == TEGU_SUM)
    return (int64_t)((uint64_t)a + (uint64_t)b);
  if (op == TEGU_OR)
    return a || b;
  bool is_less = is_unsigned ? (uint64_t)a < (uint64_t)b : a < b;
  return is_less == (op == TEGU_MIN) ? a : b;
}

TeguNumber tegu_host_combine(TeguOperator op, TeguHostType type, TeguNumber a, TeguNumber b) {
  if (type == TEGU_HOST_FLOAT || type == TEGU_HOST_DOUBLE)
    return (TeguNumber){.real = combine_reals(op, a.real, b.real)};
  return (TeguNumber){combine_integers(op, type == TEGU_HOST_UNSIGNED_LONG, a.integer, b.integer)};
}
