// The speed of a small standing wave in 1 to 5 non-hydrostatic layers, from the time at which its
// surface first becomes flat.
// on: cpu single
// grids: multigrid1D
// slow: the kernels are compiled again for each number of layers

#include "layered/hydro.h"
#include "layered/nh.h"
#include "layered/remap.h"
#include "expect.h"

double kH, frequency, last_amplitude, last_time;

// Airy's theory, with k = g = 1.
double airy (void)
{
  return sqrt (tanh (kH));
}

// In Keller's box scheme, exp (kh) becomes (1 + kh/2)/(1 - kh/2) across each layer.
double keller (void)
{
  double decay = pow ((2.*nl - kH)/(2.*nl + kH), 2*nl);
  return sqrt ((1. - decay)/(1. + decay));
}

event init (i = 0)
  foreach() {
    zb[] = - kH;
    foreach_layer()
      h[] = (kH + 0.01*fmin (kH, 1.)*cos (x))/nl;
  }

event watch (i++; t < 10./keller())
{
  double amplitude = 0.;
  foreach (reduction(+:amplitude))
    amplitude += eta[]*cos (x);
  if (amplitude < 0.) {
    frequency = pi/2./(last_time + (t - last_time)*last_amplitude/(last_amplitude - amplitude));
    return 1;
  }
  last_amplitude = amplitude, last_time = t;
}

double measured (double depth)
{
  kH = depth, frequency = 0.;
  DT = pi/2./keller()/16.5;
  run();
  printf ("@layers%d %g %g %g\n", nl, kH, frequency/airy(), keller()/airy());
  return frequency;
}

int main (void)
{
  size (pi);
  N = 32;
  TOLERANCE = 1e-6;
  const double depths[] = {0.2, 3.5, 20., 60.};
  for (nl = 1; nl <= 5; nl++) {
    char what[80];
    double speed = measured (sq (nl)/2.), worst = 0.;
    snprintf (what, sizeof what, "%d layers against Airy, at kH = %g", nl, kH);
    expect_below (what, fabs (speed/airy() - 1.), 0.01);
    for (int n = 0; n < 4; n++) {
      speed = measured (depths[n]);
      worst = fmax (worst, fabs (speed/keller() - 1.));
    }
    snprintf (what, sizeof what, "%d layers against the scheme's relation, up to kH = 60", nl);
    expect_below (what, worst, 0.003);
  }
}
