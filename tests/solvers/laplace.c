// A drop at rest must find Laplace's pressure, (d - 1) sigma/R, and its spurious currents must
// decay. The Laplace number is 120.
// on: cpu
// flags: -O1

#include "navier-stokes/centered.h"
#include "two-phase.h"
#include "tension.h"
#include "expect.h"

#ifndef CELLS
# define CELLS 16
#endif
#define RADIUS 0.4
#define VISCOSITY sqrt (2.*RADIUS/120.)
#define VISCOUS_TIME (sq (2.*RADIUS)/VISCOSITY)

double strongest_current;

event init (i = 0)
  fraction (f, sq (RADIUS) - sq (x) - sq (y) - sq (z));

double capillary_number (void)
{
  double fastest = 0.;
  foreach (reduction(max:fastest)) {
    double square = 0.;
    foreach_dimension()
      square += sq (u.x[]);
    fastest = fmax (fastest, sqrt (square));
  }
  return fastest*VISCOSITY/f.sigma;
}

event currents (i = 1; i += 10)
{
  double number = capillary_number();
  strongest_current = fmax (strongest_current, number);
  printf ("@currents%dD %g %g\n", dimension, t/VISCOUS_TIME, number);
}

event settled (t = (dimension == 2 ? 1.25 : 0.25)*VISCOUS_TIME)
{
  double jump = interpolate (p, 0.1, 0.1, 0.1) - interpolate (p, 0.9, 0.9, 0.9);
  double volume = statsf (f).sum;
  double radius = dimension == 2 ? sqrt (4.*volume/pi) : cbrt (6.*volume/pi);
  expect_below ("pressure jump", fabs (jump*radius/(dimension - 1) - 1.), 2./sq (CELLS*RADIUS));
  double left_over = capillary_number();
  expect_below ("capillary number", left_over, IN_SINGLE ? 3e-5 : dimension == 3 ? 1e-5 : 1e-9);
  expect_below ("part of the currents left", left_over/strongest_current, 0.02);
}

int main (void)
{
  N = CELLS;
  mu1 = mu2 = VISCOSITY;
  f.sigma = 1.;
  TOLERANCE = 1e-6;
  run();
}
