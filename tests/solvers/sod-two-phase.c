// Sod's tube with compressible/two-phase.h. The two gases are its two fluids, so the contact is sharp.
// on: cpu
// grids: multigrid1D

#include "compressible/two-phase.h"
#include "compressible/Mie-Gruneisen.h"
#include "expect.h"
#include "shock-tube.h"

double error, contact, energy, mass;

event init (i = 0)
  foreach() {
    f[] = x < 0.5;
    p[] = start_pressure (x);
    frho1[] = f[]*start_density (x), frho2[] = (1. - f[])*start_density (x);
    fE1[] = f[]*p[]/0.4, fE2[] = (1. - f[])*p[]/0.4;
  }

event finish (t = TUBE_TIME)
{
  double sum = 0.;
  foreach (reduction(+:sum))
    sum += dv()*fabs (frho1[] + frho2[] - tube_density (x));
  error = sum, contact = statsf (f).sum, mass = statsf (frho1).sum;
  energy = statsf (fE1).sum + statsf (fE2).sum;
  if (N == 256)
    foreach (serial)
      printf ("@sod-two-phase-profile %g %g\n", x, frho1[] + frho2[]);
}

double tube_error (void)
{
  run();
  return error;
}

int main (void)
{
  CFLac = 0.5;
  TOLERANCE = 1e-5;
  expect_order ("sod-two-phase", tube_error, 64, 0.85);
  expect_below ("mean error of the density", error, 0.008);
  expect_below ("error of the contact", fabs (contact - 0.5 - STAR_VELOCITY*TUBE_TIME), 1./256.);
  expect_below ("change of mass", fabs (mass - 0.5), IN_SINGLE ? 1e-5 : 1e-10);
  expect_below ("change of energy", fabs (energy - 0.55/0.4), IN_SINGLE ? 1e-5 : 1e-10);
}
