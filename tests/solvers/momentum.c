// momentum.h: a drop a thousand times heavier than the gas around it crosses a periodic box.
// on: cpu

#include "momentum.h"
#include "expect.h"

double start, volume;

event init (i = 0)
{
  fraction (f, sq (0.2) - sq (x - 0.25) - sq (y - 0.5));
  foreach()
    q.x[] = rho1*f[];
  start = statsf (q.x).sum, volume = statsf (f).sum;
}

event finish (t = 0.4)
{
  double centre = 0.;
  foreach (reduction(+:centre))
    centre += dv()*f[]*x/volume;
  expect_between ("speed of the drop", (centre - 0.25)/t, 0.98, 1.);
  expect_below ("change of momentum", fabs (statsf (q.x).sum/start - 1.), 1e-4);
  expect_below ("change of volume", fabs (statsf (f).sum/volume - 1.), 1e-4);
}

int main (void)
{
  N = 32, rho1 = 1000., TOLERANCE = 1e-5;
  periodic (right);
  run();
}
