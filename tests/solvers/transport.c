// Advection across a periodic box, where the exact solution is a shift.
// on: cpu single
// grids: multigrid1D multigrid multigrid3D
// flags: -O1

#include "advection.h"
#include "expect.h"

scalar smooth[], slab[];
scalar * tracers = {smooth, slab};

const coord speed = {1., -0.5, 0.25};
double error, lost;
stats slab_range;

double ripple (double x, double y, double z)
{
  return 2. + sin (2.*pi*x)*cos (2.*pi*y)*cos (2.*pi*z);
}

double shifted_ripple (double x, double y, double z)
{
  return ripple (x - 0.5, dimension > 1 ? y + 0.25 : 0., dimension > 2 ? z - 0.125 : 0.);
}

event init (i = 0)
{
  slab.gradient = minmod2;
  foreach_face()
    u.x[] = speed.x;
  foreach()
    smooth[] = ripple (x, y, z), slab[] = x > 0.25 && x < 0.5;
}

event arrive (t = 0.5)
{
  error = largest_error (smooth, shifted_ripple);
  lost = fabs (statsf (smooth).sum - 2.);
  slab_range = statsf (slab);
}

double advected (void)
{
  run();
  return error;
}

int main (void)
{
  CFL = 0.4;
  foreach_dimension()
    periodic (right);
  expect_order ("advection", advected, dimension == 3 ? 8 : 32, 2.);
  double round_off = IN_SINGLE ? 1e-5 : 1e-13;
  expect_below ("mass lost", lost, round_off);
  expect_between ("lowest value of a limited front", slab_range.min, - round_off, 0.01);
  expect_between ("highest value of a limited front", slab_range.max, 0.9, 1. + round_off);
}
