// runge-kutta.h: each rule has its order on u' = t v, v' = -t u, whose solution turns by t^2/2.
// on: cpu
// grids: multigrid1D

#include "runge-kutta.h"
#include "expect.h"

int order;

void turn (scalar * state, double time, scalar * rates)
{
  scalar u = state[0], v = state[1], du = rates[0], dv = rates[1];
  foreach()
    du[] = time*v[], dv[] = - time*u[];
}

double turn_error (void)
{
  int steps = N;
  init_grid (2);
  scalar u[], v[];
  foreach()
    u[] = 0., v[] = 1.;
  for (int step = 0; step < steps; step++)
    runge_kutta ({u, v}, 2.*step/steps, 2./steps, turn, order);
  return hypot (statsf (u).max - sin (2.), statsf (v).max - cos (2.));
}

int main (void)
{
  for (order = 1; order <= 4; order++)
    expect_order ("runge-kutta", turn_error, 4, order);
}
