// The stream-function solver on an exact steady flow, and on two vortices of one sign, which must
// turn about each other at the rate of point vortices.
// on: cpu
// flags: -O1

#include "navier-stokes/stream.h"
#include "expect.h"

#define HALF_GAP 0.08
#define CORE 0.02

omega[left] = dirichlet (0);
omega[right] = dirichlet (0);
omega[bottom] = dirichlet (0);
omega[top] = dirichlet (0);

bool pair;
double error, angle;

double cellular (double x, double y, double z)
{
  NOT_UNUSED (z);
  return 20.*sin (2.*pi*x)*cos (pi*y);
}

double blob (double x, double y)
{
  return 0.04*exp (- (sq (x) + sq (y))/sq (CORE))/(pi*sq (CORE));
}

event init (i = 0)
{
  foreach()
    omega[] = pair ? blob (x - HALF_GAP, y) + blob (x + HALF_GAP, y) : cellular (x, y, z);
}

event finish (t = 1)
{
  error = largest_error (omega, cellular);
  double along = 0., across = 0.;
  foreach (reduction(+:along) reduction(+:across))
    along += omega[]*(sq (x) - sq (y)), across += omega[]*2.*x*y;
  angle = atan2 (across, along)/2.;
}

double steady_error (void)
{
  run();
  return error;
}

int main (void)
{
  origin (-0.5, -0.5);
  expect_order ("steady-euler", steady_error, 16, 2.);

  // The walls of the unit square change the rate by less than 1%.
  pair = true, N = 256;
  run();
  expect_between ("turn of a vortex pair, over that of point vortices",
                  angle/(0.04/(4.*pi*sq (HALF_GAP))), 0.97, 1.03);
}
