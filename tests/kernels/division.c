// In single precision x/x is 1, a smaller number over a larger is at most 1, and quotients are
// within one rounding, whether the divisor is a cell's, the host's or a literal.
// on: single
// single: 0 0
#include <float.h>

scalar a[], b[], q[];

// The cells whose q is not the rounded a/b, give or take the last bit where a and b differ.
static int count_wrong (void)
{
  int wrong = 0;
  foreach (serial, reduction(+:wrong)) {
    float exact = (double) a[]/b[], error = fabsf (q[] - exact);
    if (fabsf (exact) < 2.f*FLT_MIN && exact != 0.f) // a GPU has no denormal numbers
      continue;
    if (isnan (exact) || isinf (exact) || exact == 0.f || exact == 1.f)
      wrong += isnan (exact) ? !isnan (q[]) : q[] != exact;
    else
      wrong += !(error <= (fabsf (exact) < 0x1p-100f ? 2. : 1.)*FLT_EPSILON*fabsf (exact)) ||
        (fabsf (exact) < 1.f && fabsf (q[]) > 1.f);
  }
  return wrong;
}

// Any normal float, of either sign.
static float any_float (void)
{
  return ldexp ((rand() % 2 ? 1. : -1.)*(1. + (rand() % (1 << 23))/0x1p23), rand() % 254 - 126);
}

static float dividend_for (float divisor)
{
  static const float special[] = {0.f, INFINITY, - INFINITY, NAN};
  int kind = rand() % 8;
  return kind < 3 ? divisor : kind < 5 && fabsf (divisor) > FLT_MIN ? nextafterf (divisor, 0.f) :
    kind < 7 ? any_float() : special[rand() % 4];
}

int main (int argc, char * argv[])
{
  int rounds = argc > 1 ? atoi (argv[1]) : 200, wrong = 0;
  static const double special[] = {0., INFINITY, NAN, FLT_MAX, FLT_MIN, 0x1p100, 1e30, 0.1, 4., 41.};
  const int specials = sizeof special/sizeof *special;
  init_grid (16);

  for (int round = 0; round < rounds; round++) {
    foreach (serial) {
      b[] = rand() % 16 ? any_float() : special[rand() % specials];
      a[] = dividend_for (b[]);
    }
    foreach()
      q[] = a[]/b[];
    wrong += count_wrong();
  }
  fprintf (stderr, "by a cell's number: %d wrong\n", wrong);

  wrong = 0;
  for (int round = 0; round < rounds; round++) {
    double divisor = round < specials ? special[round] : any_float()*(1. + 1e-8);
    foreach (serial)
      b[] = divisor, a[] = dividend_for (b[]);
    foreach()
      q[] = a[]/divisor;
    wrong += count_wrong();
  }
  fprintf (stderr, "by the host's number: %d wrong\n", wrong);

  foreach (serial)
    b[] = 41., a[] = dividend_for (b[]);
  foreach()
    q[] = a[]/41.;
  fprintf (stderr, "by a literal: %d wrong\n", count_wrong());
}
