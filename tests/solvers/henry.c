// henry.h: a solute passes from fluid 2 (x > 0) into fluid 1, where it is half as soluble and a
// quarter as diffusive. Each side has an error function (Crank, The Mathematics of Diffusion, 3.2.2).
// on: cpu

#include "navier-stokes/centered.h"
#include "two-phase.h"
#include "henry.h"
#include "expect.h"

scalar c[], * stracers = {c};

event init (i = 0)
  foreach()
    f[] = x < 0., c[] = x > 0.;

double exact (double x, double y, double z)
{
  NOT_UNUSED (y), NOT_UNUSED (z);
  double edge = 1./(1. + c.alpha*sqrt (c.D1/c.D2));
  return x < 0. ? c.alpha*edge*erfc (- x/sqrt (4.*c.D1*t)) :
    edge + (1. - edge)*erf (x/sqrt (4.*c.D2*t));
}

event finish (t = 0.02)
{
  expect_below ("largest error", largest_error (c, exact), 0.02);
  expect_below ("change of the amount", fabs (statsf (c).sum - 0.5), 1e-5);
}

int main (void)
{
  N = 32, X0 = -0.5, DT = 1e-3, TOLERANCE = 1e-4;
  c.D1 = 0.25, c.D2 = 1., c.alpha = 0.5;
  stokes = true;
  run();
}
