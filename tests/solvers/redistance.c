// A distorted level set of a circle or a sphere becomes its distance, near the contour.
// on: cpu

#include "redistance.h"
#include "expect.h"

#define exact (sqrt (sq (x - 0.5) + sq (y - 0.5) + (dimension > 2 ? sq (z - 0.5) : 0.)) - 0.3)

int order;

double distance_error (void)
{
  init_grid (N);
  scalar phi[];
  foreach()
    phi[] = exact*(0.5 + 2.*sq (x) + y);
  redistance (phi, imax = 24, order = order);
  double error = 0.;
  foreach (reduction(max:error))
    if (fabs (exact) < 1.2*Delta)
      error = fmax (error, fabs (phi[] - exact));
  return error;
}

int main (void)
{
  for (order = 2; order <= 3; order++)
    expect_order ("redistance", distance_error, dimension == 2 ? 16 : 8, 2.5);

  scalar plane[], rate[];
  foreach()
    plane[] = x - 0.4;
  expect_between ("steps for a distance", redistance (plane, 9, eps = 1e-4, band = 2., resf = rate),
                  1., 1.);
}
