// The solvers must converge quickly where water meets air, and a mild viscous step, which has no
// coarse levels, must still be accurate after its one cycle.
// on: cpu
// grids: multigrid quadtree

#include "viscosity.h"
#include "expect.h"

#if TREE // it interpolates corrections without regard to the density
# define PRESSURE_LIMIT 0.45
#else
# define PRESSURE_LIMIT 0.28
#endif

vector u[];
scalar rho[];
face vector mu[], alpha[];

static double density (double f)
{
  return f + 1.2e-3*(1. - f);
}

static void fill_with_drop (void)
{
  scalar f[];
  foreach() {
    f[] = clamp (0.5 + (0.23 - hypot (x - 0.45, y - 0.52))/Delta, 0., 1.);
    rho[] = density (f[]);
    u.x[] = 0., u.y[] = - f[];
  }
  foreach_face() {
    double wet = (f[] + f[-1])/2.;
    mu.x[] = 3e-4*wet + 6e-6*(1. - wet);
    alpha.x[] = 1./density (wet);
  }
}

static double mean_factor (mgstats solved)
{
  return pow (solved.resa/solved.resb, 1./solved.i);
}

// The error in the decay of a wave, over the change that backward Euler makes.
static double mild_step_error (int waves)
{
  const face vector nu[] = {1., 1.};
  double k = waves*pi, step = 0.03/sq (N);
  foreach()
    u.x[] = sin (k*x)*cos (k*y), u.y[] = 0.;
  vector before[], quick[];
  foreach()
    foreach_dimension()
      before.x[] = quick.x[] = u.x[];
  NITERMIN = 1;
  viscosity (quick, nu, unity, step);
  NITERMIN = 8;
  viscosity (u, nu, unity, step);
  double error = 0., change = 0.;
  foreach (reduction(max:error) reduction(max:change))
    error = fmax (error, fabs (quick.x[] - u.x[])), change = fmax (change, fabs (u.x[] - before.x[]));
  return error/change;
}

int main (void)
{
  init_grid (64);
  TOLERANCE = HUGE, NITERMIN = 3;
  fill_with_drop();
  scalar p[], b[];
  foreach()
    p[] = 0., b[] = u.y[0,1] - u.y[0,-1];
  expect_below ("a cycle for the pressure", mean_factor (poisson (p, b, alpha)), PRESSURE_LIMIT);
  expect_below ("a viscous cycle", mean_factor (viscosity (u, mu, rho, 0.05)), 0.02);
  expect_below ("a mild step of a long wave", mild_step_error (1), 1e-5);
  expect_below ("a mild step of a short wave", mild_step_error (32), 2e-3);
}
