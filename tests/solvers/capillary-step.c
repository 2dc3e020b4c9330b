// Two interfaces may lie on one another, so the step must resolve waves of their summed tension.
// on: cpu

#include "navier-stokes/centered.h"
#include "vof.h"
#include "tension.h"
#include "expect.h"

scalar inner[], outer[], * interfaces = {inner, outer};

event finish (i = 1)
  expect_below ("step", fabs (dtmax/sqrt (cube (L0/N)/(pi*(1. + 3.))) - 1.), 1e-12);

int main (void)
{
  N = 8;
  inner.sigma = 1., outer.sigma = 3.;
  run();
}
