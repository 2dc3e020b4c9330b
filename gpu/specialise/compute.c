#include "gpu/specialise/compute.h"

#include <errno.h>
#include <float.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

#define OF_ONE(name, cost) {#name, name, NULL, cost},
#define OF_TWO(name, cost) {#name, NULL, name, cost},
const Maths tegu_maths[] = {IR_MATHS_OF_ONE(OF_ONE) IR_MATHS_OF_TWO(OF_TWO){NULL, NULL, NULL, 0}};

static TeguNumber integer(int64_t value) {
  return (TeguNumber){.integer = value};
}

static TeguNumber real(double value) {
  return (TeguNumber){.real = value};
}

static int64_t wrapped(uint64_t value, IrTypeKind kind) {
  switch (kind) {
  case IR_BOOL:
    return value != 0;
  case IR_I8:
    return (int8_t)value;
  case IR_U8:
    return (uint8_t)value;
  case IR_I16:
    return (int16_t)value;
  case IR_U16:
    return (uint16_t)value;
  case IR_I32:
    return (int32_t)value;
  case IR_U32:
    return (uint32_t)value;
  default:
    return (int64_t)value;
  }
}

static TeguNumber converted(TeguNumber a, IrTypeKind from, IrTypeKind to) {
  if (promoted(to) == IR_F64) {
    double value = from == IR_F64   ? a.real
                   : from == IR_U64 ? (double)(uint64_t)a.integer
                                    : (double)a.integer;
    return real(to == IR_F32 ? (float)value : value);
  }
  if (from == IR_F64)
    a.integer = isless(fabs(a.real), 0x1p63) ? (int64_t)a.real : 0;
  return integer(wrapped((uint64_t)a.integer, to));
}

static TeguNumber real_result(Op op, double a, double b) {
  switch (op) {
  case DO_ADD:
    return real(a + b);
  case DO_SUBTRACT:
    return real(a - b);
  case DO_MULTIPLY:
    return real(a * b);
  case DO_DIVIDE:
    return real(a / b);
  case DO_LESS:
    return integer(isless(a, b));
  case DO_LESS_EQUAL:
    return integer(islessequal(a, b));
  case DO_EQUAL:
    return integer(a == b);
  case DO_NOT_EQUAL:
    return integer(a != b);
  default:
    return real(-a);
  }
}

static uint64_t divided(Op op, bool is_signed, uint64_t a, uint64_t b) {
  if (!b)
    return 0;
  if (!is_signed)
    return op == DO_DIVIDE ? a / b : a % b;
  if ((int64_t)b == -1)
    return op == DO_DIVIDE ? -a : 0;
  return (uint64_t)(op == DO_DIVIDE ? (int64_t)a / (int64_t)b : (int64_t)a % (int64_t)b);
}

static uint64_t integer_result(Op op, bool is_signed, uint64_t a, uint64_t b) {
  switch (op) {
  case DO_ADD:
    return a + b;
  case DO_SUBTRACT:
    return a - b;
  case DO_MULTIPLY:
    return a * b;
  case DO_DIVIDE:
  case DO_REMAINDER:
    return divided(op, is_signed, a, b);
  case DO_SHIFT_LEFT:
    return a << (b & 63);
  case DO_SHIFT_RIGHT:
    return is_signed ? (uint64_t)((int64_t)a >> (b & 63)) : a >> (b & 63);
  case DO_BIT_AND:
  case DO_BOTH:
    return a & b;
  case DO_BIT_OR:
  case DO_EITHER:
    return a | b;
  case DO_BIT_XOR:
    return a ^ b;
  case DO_LESS:
    return is_signed ? (int64_t)a < (int64_t)b : a < b;
  case DO_LESS_EQUAL:
    return is_signed ? (int64_t)a <= (int64_t)b : a <= b;
  case DO_EQUAL:
    return a == b;
  case DO_NOT_EQUAL:
    return a != b;
  default:
    return -a;
  }
}

static TeguNumber reciprocal(double divisor, ReciprocalPart part) {
  bool fits = !isgreater(fabs(divisor), 0x1p100);
  if (part == RECIPROCAL_FITS)
    return integer(fits);
  if (divisor == 0 || !fits || isnan(divisor))
    return real(divisor == 0 ? copysign(INFINITY, divisor) : divisor);
  double size = 1 / (double)(float)(fabs(divisor) < FLT_MIN ? FLT_MIN : fabs(divisor));
  // The greatest float below it: a double has 29 more bits.
  TeguNumber lead = integer((real(size).integer - 1) >> 29 << 29);
  return real(copysign(part == RECIPROCAL_LEAD ? lead.real : size - lead.real, divisor));
}

TeguNumber tegu_compute(Op op, IrTypeKind type, int detail, TeguNumber a, TeguNumber b,
                        TeguNumber c) {
  if (op == DO_SELECT)
    return a.integer ? b : c;
  if (op == DO_CONVERT)
    return converted(a, type, (IrTypeKind)detail);
  if (op == DO_RECIPROCAL)
    return reciprocal(a.real, (ReciprocalPart)detail);
  if (op == DO_MATHS) {
    const Maths *maths = &tegu_maths[detail];
    return real(maths->of_one ? maths->of_one(a.real) : maths->of_two(a.real, b.real));
  }
  if (type == IR_F64)
    return real_result(op, a.real, b.real);
  uint64_t result = integer_result(op, type != IR_U64, (uint64_t)a.integer, (uint64_t)b.integer);
  return integer(wrapped(result, type));
}

uintptr_t tegu_mapped_pages[KNOWN_PAGES];

static bool is_mapped(uintptr_t address) {
  if (is_known_mapped(address))
    return true;
  uintptr_t page = address & -(uintptr_t)sysconf(_SC_PAGESIZE);
  int kept = errno;
  // A guard page is mapped too. This call reads its signal set before it refuses the bad request.
  bool mapped =
      page && syscall(SYS_rt_sigprocmask, -1, page, NULL, _NSIG / 8) < 0 && errno != EFAULT;
  errno = kept;
  if (mapped)
    tegu_mapped_pages[(address >> PAGE_BITS) % KNOWN_PAGES] = address | ((1U << PAGE_BITS) - 1);
  return mapped;
}

UNCHECKED_LOADS TeguNumber tegu_peek(int64_t address, IrTypeKind kind) {
  const void *at = (const void *)(uintptr_t)address;
  if (!is_mapped((uintptr_t)address))
    return integer(0);
  switch (kind) {
  case IR_BOOL:
  case IR_I8:
  case IR_U8:
    return integer(wrapped(*(const uint8_t *)at, kind));
  case IR_I16:
  case IR_U16:
    return integer(wrapped(*(const uint16_t *)at, kind));
  case IR_I32:
  case IR_U32:
    return integer(wrapped(*(const uint32_t *)at, kind));
  case IR_F32:
    return real(*(const float *)at);
  case IR_F80:
    return real((double)*(const long double *)at);
  case IR_F64:
    return real(*(const double *)at);
  default:
    return integer(*(const int64_t *)at);
  }
}
