// A program's own variant of embed.h serves Tegu's solvers. This one has a wall at x = WALL, through
// which a flux RATE a leaves. With a'' = -1 and a'(0) = 0, a = (WALL^2 - x^2)/2 + WALL/RATE.
// on: cpu

#include "fractions.h"

#define EMBED 1
#undef SEPS
#define SEPS 1e-30
#define WALL 0.71
#define RATE 2.

scalar cs[];
face vector fs[];
bid embed;

double embed_flux (Point point, scalar s, face vector mu, double * val)
{
  NOT_UNUSED (s), NOT_UNUSED (mu);
  *val = 0.;
  return cs[] > 0. && cs[] < 1. ? RATE/Delta : 0.;
}

#include "viscosity-embed.h"
#include "expect.h"

int main()
{
  init_grid (32);
  solid (cs, fs, WALL - x);
  restriction ({cs, fs});
  scalar a[], b[];
  foreach()
    b[] = - cs[];
  poisson (a, b, fs, tolerance = 1e-6, flux = embed_flux);
  double error = 0.;
  foreach (reduction(max:error))
    if (cs[] > 0.)
      error = fmax (error, fabs (a[] - (sq (WALL) - sq (x))/2. - WALL/RATE));
  expect_below ("error behind the program's own wall", error, 0.01);
}
