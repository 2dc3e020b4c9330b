// What all kernels start with. TG_NAME, TG_DIMENSION, TG_THREADS, real and tg_index come before.

typedef union { long long integer; double number; } tg_number;
typedef struct {
  volatile unsigned long long *failure;
  volatile tg_number *partials;
  unsigned long long step;
} tg_report;
typedef struct { real *base, *other; long long stride[2], layer_stride; } tg_view;
typedef struct { int low[3], high[3], end[3], blocks; } tg_range;
enum { point_first_layer = 0, point_layer_step = 1 }; // unless a kernel declares its own

#ifdef TEGU_HOST
#include <math.h>
#include <stdbool.h>
#define TEGU_FUNCTION static inline
#define TEGU_TABLE static const
#define TEGU_UNROLL _Pragma("GCC unroll 32")
#define TEGU_UNROLL_ON_GPU
#define TG_ROLLED _Pragma("GCC unroll 1")
#define TG_INLINE static inline __attribute__((always_inline))
#define TG_KERNEL void TG_NAME(const void *tg_packed, const int tg_block[3], void *tg_memory)
#define TG_ENTER                                                                                   \
  const tg_arguments tg_args = *(const tg_arguments *)tg_packed;                                   \
  char *const tg_shared = (char *)tg_memory
#define TG_BLOCK(direction) tg_block[direction]
#define TG_BARRIER
#define TG_FENCE __atomic_thread_fence(__ATOMIC_SEQ_CST)
// Under a test, the compiler turns 32-bit index arithmetic into gathers.
#define TG_MOVED(index, offset) ((long)(index) + (offset))
// Loops over the points of a box. `last` is TG_ALONG, or TG_VECTOR, which is slower to compile.
#define TG_ALONG(x, low, high) for (int x = (low), x##_end = (high); x < x##_end; x++)
#define TG_VECTOR(x, low, high)                                                                    \
  for (int x##_end = (high), x##_done = 0; !x##_done; x##_done = 1)                                \
  _Pragma("omp simd") for (int x = (low); x < x##_end; x++)
#define TG_ZERO(x) for (int x = 0, x##_done = 0; !x##_done; x##_done = 1)
#if TG_DIMENSION == 1
#define TG_NEST(last, x, y, z, l0, h0, l1, h1, l2, h2) TG_ZERO(z) TG_ZERO(y) last(x, l0, h0)
#elif TG_DIMENSION == 2
#define TG_NEST(last, x, y, z, l0, h0, l1, h1, l2, h2) TG_ZERO(z) TG_ALONG(x, l0, h0) last(y, l1, h1)
#else
#define TG_NEST(last, x, y, z, l0, h0, l1, h1, l2, h2)                                             \
  TG_ALONG(x, l0, h0) TG_ALONG(y, l1, h1) last(z, l2, h2)
#endif
#else
#define TEGU_FUNCTION static __device__ inline
#define TEGU_TABLE static __device__ const
#define TEGU_UNROLL _Pragma("unroll")
#define TEGU_UNROLL_ON_GPU TEGU_UNROLL
#define TG_ROLLED _Pragma("unroll 1")
#define TG_INLINE static __device__ __forceinline__
#if defined TEGU_CUDA && __CUDA_ARCH__ >= 700
#define TG_IN_PLACE __grid_constant__
#else
#define TG_IN_PLACE
#endif
#if defined TEGU_CUDA && TG_RESIDENT_BLOCKS
#define TG_BOUNDS __launch_bounds__(TG_THREADS, TG_RESIDENT_BLOCKS)
#else
#define TG_BOUNDS __launch_bounds__(TG_THREADS)
#endif
extern __shared__ double tg_memory[];
#ifdef TEGU_KEPT_ARGUMENTS
#define TG_KERNEL                                                                                  \
  extern "C" __global__ void TG_BOUNDS                                                             \
      TG_NAME(const TG_IN_PLACE tg_arguments tg_given, const tg_arguments *tg_kept)
#ifdef TEGU_HIP
// Both places are read as constant memory, so that arguments stay in scalar registers.
typedef const __attribute__((address_space(4))) void *tg_constant;
#define TG_ARGUMENTS                                                                               \
  (const void *)(tg_kept ? (tg_constant)(unsigned long long)tg_kept                                \
                         : (tg_constant)__builtin_amdgcn_kernarg_segment_ptr())
#else
#define TG_ARGUMENTS (tg_kept ? tg_kept : &tg_given)
#endif
#define TG_ENTER                                                                                   \
  const tg_arguments &tg_args = *(const tg_arguments *)TG_ARGUMENTS;                               \
  char *const tg_shared = (char *)tg_memory
#else
#define TG_KERNEL                                                                                  \
  extern "C" __global__ void TG_BOUNDS                                                             \
      TG_NAME(const TG_IN_PLACE tg_arguments tg_args)
#define TG_ENTER char *const tg_shared = (char *)tg_memory
#endif
#define TG_BLOCK(direction) ((int)(direction == 0 ? blockIdx.x : direction == 1 ? blockIdx.y : blockIdx.z))
#define TG_MOVED(index, offset) ((index) + (offset))
#define TG_BARRIER __syncthreads()
#define TG_FENCE __threadfence_system()
#endif

#ifdef TEGU_HOST
// The library's are calls, which keep a loop from becoming vectors.
#define TG_EXTREME(type, name, beats)                                                              \
  TG_INLINE type tg_##name(type a, type b) { return (a beats b) | (b != b) ? a : b; }
TG_EXTREME(float, fminf, <)
TG_EXTREME(float, fmaxf, >)
TG_EXTREME(double, fmin, <)
TG_EXTREME(double, fmax, >)
#define fminf tg_fminf
#define fmaxf tg_fmaxf
#elif defined TEGU_CUDA
// The compiler's take nine instructions and these four. Written in C, they would become the same.
#define TG_EXTREME(name, beats)                                                                    \
  TG_INLINE double tg_##name(double a, double b) {                                                 \
    asm("{ .reg .pred p; setp.nan.f64 p, %1, %1; setp." beats ".or.f64 p, %0, %1, p;"              \
        "selp.f64 %0, %0, %1, p; }" : "+d"(a) : "d"(b));                                           \
    return a;                                                                                      \
  }
TG_EXTREME(fmin, "lt")
TG_EXTREME(fmax, "gt")
#endif
#ifdef TG_EXTREME
#define fmin tg_fmin
#define fmax tg_fmax
#endif

// A product and a sum. The host rounds twice, as CPU grids do.
#ifdef TEGU_HOST
#define tegu_fused(a, b, c) ((a) * (b) + (c))
#define tegu_fusedf tegu_fused
#else
#define tegu_fused fma
#define tegu_fusedf fmaf
#endif

// A compiler that knows the argument of an approximate function puts the exact result in its place,
// and what it knows depends on the loops around. So such arguments are made opaque. NVIDIA's
// assembler sees through an empty statement, but does not know that a block has one row.
TG_INLINE real tegu_opaque(real value) {
#ifdef TEGU_HOST
  __asm__("" : "+m"(value));
#elif defined TEGU_HIP
  asm("" : "+v"(value));
#else
  value *= (real)blockDim.y;
#endif
  return value;
}

// The rounded quotient, from the rounded reciprocal and one correction (Markstein's), in a third of
// the instructions of a division and with no branch. Infinities skip the correction.
TG_INLINE double tegu_quotient(double dividend, double divisor, double reciprocal) {
#ifdef TEGU_HOST
  return dividend / divisor;
#else
  const double first = dividend * reciprocal;
  const double better = fma(fma(-first, divisor, dividend), reciprocal, first);
  return better == better ? better : first;
#endif
}

// Division of floats. Both ways multiply by a reciprocal that is held as the sum of two floats, and
// round once. The error before that rounding is at most 2^-26 of the result, and seldom over 2^-43.
// So x/x is 1, and a smaller number over a larger is at most 1. In a quotient below 2^-100 the
// correction may be flushed to zero, which leaves an error of two last bits.
//
// Here the host has split the reciprocal. Its parts have one sign, so infinities add up.
TG_INLINE float tegu_quotientf(float dividend, float lead, float rest) {
#ifdef TEGU_HOST
  return (float)(dividend * ((double)lead + rest));
#else
  return fmaf(dividend, lead, dividend * rest);
#endif
}

// The vendors' exact division has a branch and a call. This corrects their approximate reciprocal,
// which would be flushed to zero for the largest divisors. Infinities and overflows skip the
// correction.
TG_INLINE float tegu_dividef(float dividend, float divisor) {
#ifdef TEGU_HOST
  return dividend / divisor;
#else
  if (fabsf(divisor) > (float)tegu_opaque(0x1p126f))
    dividend *= 0.25f, divisor *= 0.25f;
#ifdef TEGU_HIP
  asm("" : "+v"(divisor));
#else
  asm("" : "+f"(divisor)); // with the test above, it is opaque at no cost
#endif
  const float lead = 1.0f / divisor, first = dividend * lead;
  const float better = fmaf(dividend, lead, first * fmaf(-divisor, lead, 1.0f));
  return fabsf(better) <= 0x1.fffffep127f ? better : first;
#endif
}

#ifndef TEGU_HOST
#define sqrtf(value) sqrtf(tegu_opaque(value))
#endif

#if TG_DIMENSION == 1
#define TG_OFFSET(s0, s1, i, j, k) ((tg_index)(i))
#elif TG_DIMENSION == 2
#define TG_OFFSET(s0, s1, i, j, k) ((i) * (tg_index)(s0) + (j))
#else
#define TG_OFFSET(s0, s1, i, j, k) ((i) * (tg_index)(s0) + (j) * (tg_index)(s1) + (k))
#endif
#define TG_IN_VIEW(view, i, j, k) TG_OFFSET((view).stride[0], (view).stride[1], i, j, k)

TG_INLINE int tg_least(int a, int b) { return a < b ? a : b; }
TG_INLINE int tg_most(int a, int b) { return a > b ? a : b; }

TG_INLINE void tg_fail(tg_report report, int body, int failed) {
  *report.failure = report.step << 32 | body << 16 | failed;
  TG_FENCE;
}
