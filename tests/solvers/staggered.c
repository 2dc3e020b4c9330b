// Taylor-Green vortices on the staggered grid, carried along by a uniform flow: they decay at the rate
// 2 nu k^2 and keep their shape, to second order when the step goes as the square of the cell.
// on: cpu

#include "navier-stokes/mac.h"
#include "expect.h"

#define K (2.*pi)
#define DRIFT 0.5
#define DECAY exp (- 2.*nu*sq (K)*t)

double error;

event init (i = 0)
{
  foreach_face (x)
    u.x[] = DRIFT + sin (K*x)*cos (K*y);
  foreach_face (y)
    u.y[] = - cos (K*x)*sin (K*y);
}

event finish (t = 0.1)
{
  error = 0.;
  foreach_face (x, reduction(max:error))
    error = fmax (error, fabs (u.x[] - DRIFT - DECAY*sin (K*(x - DRIFT*t))*cos (K*y)));
}

static double error_at (void)
{
  DT = 2./sq (N);
  run();
  return error;
}

int main()
{
  periodic (right), periodic (top);
  nu = 0.05;
  TOLERANCE = 1e-6;
  expect_order ("staggered vortices", error_at, 8, 2.);
}
