// two-phase-clsvof.h and integral.h: a drop swims towards weaker tension. Young, Goldstein and Block
// (J. Fluid Mech. 6, 1959) give U = -2 R grad(sigma)/(15 mu) for equal viscosities, and the mean
// pressure jump is Laplace's. With LEVEL_SET, the same by two-phase-levelset.h.
// on: cpu
// slow: 6 s
// flags: -O1

#include "axi.h"
#include "navier-stokes/centered.h"
#if LEVEL_SET
# include "two-phase-levelset.h"
# define LEAK 0.03
#else
# include "two-phase-clsvof.h"
# define LEAK 0.001
#endif
#include "integral.h"
#include "expect.h"

#define SLOPE 0.1

scalar tension[];
double volume;

event init (i = 0)
  foreach() {
    d[] = 1. - hypot (x, y);
    tension[] = 1. + SLOPE*x;
  }

event start (i = 1)
  volume = statsf (f).sum;

event finish (t = 3.)
{
  double momentum = 0.;
  foreach (reduction(+:momentum))
    momentum += dv()*f[]*u.x[];
  expect_between ("speed over Young's", momentum/volume/(-2.*SLOPE/15.), 0.9, 1.05);
  expect_between ("pressure jump", interpolate (p, 0., 0.2) - interpolate (p, 0., 3.), 1.95, 2.05);
  expect_below ("change of volume", fabs (statsf (f).sum/volume - 1.), LEAK);
}

int main (void)
{
  N = 64, L0 = 8., X0 = -4.;
  mu1 = mu2 = 1., TOLERANCE = 1e-4;
  d.sigmaf = tension;
  run();
}
