// Two rivers enter a closed, dry basin through one side, and fill it at the rate asked for.
// on: cpu

#include "saint-venant.h"
#include "discharge.h"
#include "expect.h"

scalar river[];
double stages[2];

u.n[left] = neumann (0.);
h[left] = fmax ((river[] ? stages[1] : stages[0]) - zb[], 0.);
eta[left] = fmax (river[] ? stages[1] : stages[0], zb[]);

event init (i = 0)
  foreach()
    zb[] = 0.2*(1. + cos (4.*pi*y)) - 0.1*x, river[] = y > 0.5;

event inflow (i++)
{
  stages[0] = eta_b (0.002, left, river, 0.);
  stages[1] = eta_b (0.006, left, river, 1.);
}

event finish (t = 1)
{
  scalar second[];
  foreach()
    second[] = river[]*h[];
  expect_below ("both rivers", fabs (statsf (h).sum/0.008 - 1.), 0.04);
  expect_below ("the larger one", fabs (statsf (second).sum/0.006 - 1.), 0.04);
  expect_between ("no discharge", eta_b (0., left), -1., -0.9);
}

int main (void)
{
  N = 16, DT = 0.02;
  run();
}
