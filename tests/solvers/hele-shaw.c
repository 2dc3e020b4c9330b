// hele-shaw.h: flow through two layers in series has the harmonic mean of their mobilities, and
// carries a front with it.
// on: cpu

#include "hele-shaw.h"
#include "expect.h"

scalar dye[], * tracers = {dye};

p[left] = dirichlet (1.);
p[right] = dirichlet (0.);
dye[left] = 1.;

event init (i = 0)
  foreach_face()
    beta.x[] = fabs (x - 0.5) < 1e-6 ? -1.5 : x < 0.5 ? -1. : -3.;

event finish (t = 0.2)
{
  expect_between ("speed", interpolate (u.x, 0.3, 0.5), 1.499, 1.501);
  expect_between ("volume of dye", statsf (dye).sum, 0.28, 0.32);
}

int main (void)
{
  N = 16, DT = 0.01;
  run();
}
