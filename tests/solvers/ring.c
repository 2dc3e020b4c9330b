// The metric of radial.h: an area, and the divergence of a uniform stream through a sector.
// on: cpu

#include "radial.h"
#include "run.h"
#include "expect.h"

event init (i = 0)
{
  face vector flux[];
  foreach_face (x)
    flux.x[] = fm.x[]*cos (theta);
  foreach_face (y)
    flux.y[] = - fm.y[]*sin (theta);
  scalar divergence[];
  foreach()
    divergence[] = r*(flux.x[1] - flux.x[] + flux.y[0,1] - flux.y[])/(cm[]*Delta);
  norm found = normf (divergence);
  expect_below ("area", fabs (found.volume - dtheta*(9. - 1.)/2.), 1e-13);
  expect_below ("divergence, against the error of a difference of sines", found.max,
                sq (dtheta/N)/24.);
}

int main (void)
{
  N = 16, dtheta = 1.5;
  size (2.);
  origin (1.);
  run();
}
