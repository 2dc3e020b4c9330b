// A gas bubble collapses in a shell of liquid, with viscosity and surface tension, and rebounds.
// The reference is the Rayleigh-Plesset equation for a shell whose pressure is fixed at r = L0.
// on: cpu
// grids: multigrid1D
// flags: -O1

#include "spherisym.h"
#include "compressible/two-phase.h"
#include "compressible/Mie-Gruneisen.h"
#include "tension.h"
#include "compressible/tension.h"
#include "expect.h"

#define OUTSIDE 5.
#define GAS 1.
#define SIGMA 0.25
#define VISCOSITY 0.01

p[right] = dirichlet (OUTSIDE);
q.n[right] = neumann (0.);

double bubble_acceleration (double R, double speed)
{
  double wall = GAS*pow (R, -3.*gamma2) - (2.*SIGMA + 4.*VISCOSITY*speed)/R, part = R/L0;
  return ((wall - OUTSIDE + sq (speed)*(1. - pow (part, 4.))/2.)/(1. - part) - 2.*sq (speed))/R;
}

double exact_radius (double time)
{
  double R = 1., speed = 0., step = time/2000.;
  for (int k = 0; k < 2000; k++) {
    double middle = R + step*speed/2., pace = speed + step*bubble_acceleration (R, speed)/2.;
    R += step*pace, speed += step*bubble_acceleration (middle, pace);
  }
  return R;
}

event init (i = 0)
  foreach() {
    f[] = x > 1.;
    double wall = GAS - 2.*SIGMA;
    p[] = f[] ? OUTSIDE + (wall - OUTSIDE)*(1./x - 1./L0)/(1. - 1./L0) : GAS;
    frho1[] = f[], frho2[] = 1e-3*(1. - f[]);
    fE1[] = f[]*(p[] + gamma1*PI1)/(gamma1 - 1.);
    fE2[] = (1. - f[])*p[]/(gamma2 - 1.);
  }

double error;

event compare (t += 0.0125; t <= 0.7001)
{
  double radius = 0.;
  foreach (reduction(+:radius))
    radius += (1. - f[])*Delta;
  error = fmax (error, fabs (radius - exact_radius (t)));
  if (N == 512)
    printf ("@rayleigh-plesset-radius %g %g %g\n", t, radius, exact_radius (t));
}

double collapse_error (void)
{
  error = 0., DT = 0.25/N;
  run();
  return error;
}

int main (void)
{
  L0 = 4.;
  gamma1 = 7.14, PI1 = 3e4;
  mu1 = VISCOSITY, mu2 = VISCOSITY/100.;
  f.sigma = SIGMA;
  TOLERANCE = 1e-6;
#if TREE
  N = 256;
  expect_below ("largest error of the radius", collapse_error(), 0.013);
#else
  expect_order ("rayleigh-plesset", collapse_error, 128, 1.);
  expect_below ("largest error of the radius", error, 0.01);
#endif
}
