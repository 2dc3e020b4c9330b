// Every way to write a double still gives the right value, and precision-ptx.sh finds none in a kernel.
// on: double single
#include "agree.h"
#include <float.h>

typedef double wide;
typedef long double wider;
typedef struct { double weight; float small; wide pair[2]; wider sum; } Mixed;
enum { THREE = 3 };

static const double table[] = {0.1, 0.2, 0.3, 0.4};
static const long double long_table[] = {0.1L, 0.2L, 0.3L, 0.4L};
double outer[4] = {1.5, 2.5, 3.5, 4.5};
long double outer_long = 1.25L;
Mixed mixed[2] = {{1., 2.f, {3., 4.}, 5.L}, {6., 7.f, {8., 9.}, 10.L}};

static wider halved (wider value) { return value/2.L; }
static double_t scaled (const Mixed * m, double_t value) { return m->weight*value + m->sum; }

static void types (void)
{
  AGREE ("long double", long double v = a[]*0.1L + outer_long; out[] = halved (v) + sqrtl (b[]););
  AGREE ("typedefs", wide v = b[]/3.; __auto_type u = v*0.7; typeof (1.) w = u + v; out[] = w;);
  AGREE ("members", Mixed m = {a[], b[], {0.1, b[]}, 0.3L}; m.pair[point.i % 2] += m.small;
         out[] = scaled (&m, m.pair[0]*m.pair[1]) + scaled (&mixed[point.j % 2], a[]););
  AGREE ("arrays", double v[4][2]; for (int k = 0; k < 8; k++) v[k/2][k%2] = k*a[] + 0.1;
         int k = point.i % 4; out[] = v[k][point.j % 2]*table[k] + long_table[k]/outer[k];);
  AGREE ("casts", out[] = (double) point.i/3 + (double) (float) a[]*(wider) b[] +
         (double) ((long) point.j << 33)/(1UL << 35) + (double) (unsigned) point.i +
         (long) (8.*a[]) + (double) (b[] > 0.5););
  AGREE ("literals", out[] = 0x1.8p-1*a[] + 1e0*b[] + 5.e-1L*x + .5f*y + 0x1p+2L*a[]*M_PI +
         (a[] < HUGE_VAL) + (b[] < DBL_MAX) + (b[] + DBL_MIN > 0.) + DBL_EPSILON*a[] +
         (a[] > 0. ? 1e2 : 3)*16777217/1e9;);
}

static void functions (void)
{
  AGREE ("integer arguments", int k = point.i; long n = point.j;
         out[] = sqrt (k) + pow (k, 2)/64 + pow (2, n % 3) + exp (-k) + atan2 (k, n + 1) +
         cbrt (k - 3) + fmax (k, a[]) + fmin (n, THREE) + floor (k/2) + hypot (k, n) + log (k + 1U););
  AGREE ("unusual functions", double v = b[] + 0.5, whole;
         out[] = cbrt (v) + expm1 (v) + log1p (v) + logb (v) + asinh (v) + acosh (1. + v) +
         atanh (v/4.) + erfc (v) + erf (v) + lgamma (v) + tgamma (v) + remainder (v, 0.37) +
         fmod (v, 0.37) + fdim (v, 1.) + copysign (v, a[]) + nearbyint (v) + ldexp (v, point.i % 3) +
         fma (v, v, 0.1) + modf (v, &whole) + whole + lround (v) + powl (v, 0.3L) + expl (v) +
         exp2 (v) + log2 (v) + log10 (v) + tanh (v) + sinh (v) + cosh (v) + asin (v/2.) +
         acos (v/2.) + atan (v) + isfinite (v) + !!signbit (a[]););
}

// NVIDIA's own sinf() and its kin take one double product to reduce a very large angle.
static void angles (void)
{
  AGREE ("angles", out[] = sin (a[]) + cos (point.i) + tanl (a[]););
  AGREE ("Bessel functions", out[] = j0 (a[]) + j1 (b[]) + y0 (1. + b[]) + y1 (1. + b[]););
}

int main (int argc, char * argv[])
{
  fill (8);
  if (argc == 1 || !strcmp (argv[1], "plain"))
    types(), functions();
  if (argc == 1 || !strcmp (argv[1], "angles"))
    angles();
}
