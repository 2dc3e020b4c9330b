// compressible/tension.h: in a closed sphere, the fluids gain the energy that the surface of a
// shrinking bubble loses, which is sigma R^2 per unit of solid angle.
// on: cpu
// grids: multigrid1D

#include "spherisym.h"
#include "compressible/two-phase.h"
#include "compressible/Mie-Gruneisen.h"
#include "tension.h"
#include "compressible/tension.h"
#include "expect.h"

double start;

event init (i = 0)
{
  foreach() {
    f[] = x > 0.5;
    frho1[] = f[], frho2[] = 1. - f[];
    fE1[] = f[]/0.4, fE2[] = (1. - f[])/0.4;
  }
  start = statsf (fE1).sum + statsf (fE2).sum;
}

event finish (t = 0.4)
{
  double radius = 0.;
  foreach (reduction(+:radius))
    radius += (1. - f[])*Delta;
  double gain = statsf (fE1).sum + statsf (fE2).sum - start;
  expect_between ("radius", radius, 0.4, 0.48);
  expect_between ("energy gained over energy lost", gain/(f.sigma*(0.25 - sq (radius))), 0.97, 1.03);
}

int main (void)
{
  N = 64, CFLac = 1., f.sigma = 0.1;
  run();
}
