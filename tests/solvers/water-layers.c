// Viscous layers in saint-venant.h.
// on: cpu single
// grids: multigrid1D

#include "saint-venant.h"
#include "wind.h"

event init (i = 0)
  foreach()
    h[] = 1.;

event finish (t = 60)
{
  double worst = 0., downwelling = 0.;
  for (int k = 0; k < nl; k++)
    worst = fmax (worst, wind_error (interpolate (ul[k].x, L0/2.), k));
  scalar rise = wl[nl/2-1];
  foreach (reduction(+:downwelling))
    downwelling -= x > L0/2. ? Delta*rise[] : 0.;
  expect_below ("profile", worst, 0.04);
  expect_below ("downwelling", fabs (downwelling/(SHEAR/32.) - 1.), 0.06);
}

int main (void)
{
  size (8.);
  N = 16, nl = 8, nu = 0.1;
  dut[] = SHEAR;
  run();
}
