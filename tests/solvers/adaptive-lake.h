/**
A lake over an uneven bed with an island, on a mesh that a moving spot refines and leaves again. With
`conserve_elevation()` it stays at rest. Without, a wave keeps its volume through all the changes. */

#include "expect.h"

bool at_rest;
double first_volume;
int splits, merges;

double volume (void)
{
  double total = 0.;
  foreach (reduction(+:total))
    foreach_blockf (h)
      total += dv()*h[];
  return total;
}

event init (i = 0)
{
  if (at_rest)
    conserve_elevation();
  foreach() {
    zb[] = - 0.2 + 0.05*sin (7.*x + 3.*y) + (x > 0.75 && y > 0.75 ? 0.5 : 0.);
    foreach_blockf (h)
      h[] = fmax ((at_rest ? 0. : 0.05*(x < 0.3)) - zb[], 0.)/nl;
  }
  first_volume = volume(), splits = merges = 0;
}

event adapt (i++)
{
  scalar spot[];
  foreach()
    spot[] = sq (x - 0.2 - 0.05*i) + sq (y - 0.25) < sq (0.1);
  astats changes = adapt_wavelet ({spot}, (double[]){0.1}, 5, 3);
  splits += changes.nf, merges += changes.nc;
}

event finish (i = 10)
{
  double speed = 0.;
  foreach (reduction(max:speed))
    foreach_blockf (h)
      speed = fmax (speed, norm (u));
  expect_between ("splits and merges", min (splits, merges), 10., HUGE);
  if (at_rest)
    expect_below ("lake at rest, largest speed", speed, 1e-13);
  else {
    expect_between ("the wave's speed", speed, 0.02, 0.2);
    expect_below ("change of volume", fabs (volume()/first_volume - 1.), 1e-13);
  }
}

void run_both_lakes (void)
{
  for (int which = 0; which < 2; which++) {
    N = 8, at_rest = which;
    run();
  }
}
