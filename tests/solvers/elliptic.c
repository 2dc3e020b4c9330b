// Poisson, diffusion and viscosity against exact solutions.
// on: cpu
// grids: multigrid1D multigrid multigrid3D
// flags: -O1

#include "diffusion.h"
#include "viscosity.h"
#include "expect.h"

#define FIRST_SIZE (dimension == 3 ? 8 : 16)

// ---- Poisson: a manufactured solution

double wave (double x, double y, double z)
{
  return sin (5.*x + 1.)*sin (4.*y + 2.)*sin (3.*z + 1.5);
}

coord wave_gradient (double x, double y, double z)
{
  return (coord){5.*cos (5.*x + 1.)*sin (4.*y + 2.)*sin (3.*z + 1.5),
                 4.*sin (5.*x + 1.)*cos (4.*y + 2.)*sin (3.*z + 1.5),
                 3.*sin (5.*x + 1.)*sin (4.*y + 2.)*cos (3.*z + 1.5)};
}

#define WAVE_LAPLACIAN (- (dimension == 1 ? 25. : dimension == 2 ? 41. : 50.)*wave (x, y, z))

scalar a[];
a[left] = dirichlet (wave (x, y, z));
a[right] = neumann (wave_gradient (x, y, z).x);
#if dimension > 1
a[bottom] = dirichlet (wave (x, y, z));
a[top] = dirichlet (wave (x, y, z));
#endif
#if dimension > 2
a[back] = neumann (- wave_gradient (x, y, z).z);
a[front] = dirichlet (wave (x, y, z));
#endif

double uniform_poisson (void)
{
  init_grid (N);
  scalar b[];
  foreach()
    b[] = WAVE_LAPLACIAN;
  poisson (a, b);
  return largest_error (a, wave);
}

double variable_poisson (void)
{
  init_grid (N);
  scalar b[], lambda[];
  face vector alpha[];
  foreach_face()
    alpha.x[] = 2. + sin (x + 2.*y + 3.*z);
  foreach() {
    coord slope = wave_gradient (x, y, z), tilt = {1., 2., 3.};
    double phase = x + 2.*y + 3.*z, along = 0.;
    foreach_dimension()
      along += tilt.x*slope.x;
    lambda[] = - 10.*(1. + x);
    b[] = (2. + sin (phase))*WAVE_LAPLACIAN + cos (phase)*along + lambda[]*wave (x, y, z);
  }
  poisson (a, b, alpha, lambda);
  return largest_error (a, wave);
}

// The same solution by mg_cycle(), whose caller keeps the residual and the correction.
double cycled_poisson (void)
{
  init_grid (N);
  scalar b[], res[], * da = list_clone ({a});
  for (scalar s in da)
    for (int side = 0; side < nboundary; side++)
      s.boundary[side] = s.boundary_homogeneous[side];
  foreach()
    a[] = 0., b[] = WAVE_LAPLACIAN;
  struct Poisson problem = {.alpha = unityf, .lambda = zeroc};
  for (int cycle = 0; cycle < 8; cycle++) {
    residual ({a}, {b}, {res}, &problem);
    mg_cycle ({a}, {res}, da, relax, &problem, 4, 0, depth());
  }
  delete (da), free (da);
  return largest_error (a, wave);
}

// ---- Diffusion: a mode that decays, with steps that shrink as the square of the cells

double cosines (double x, double y, double z)
{
  return cos (pi*x)*cos (pi*y)*cos (pi*z);
}

// 2 df/dt = div (0.1 grad f) - f + 1, from 1 + cosines until t = 1
double reacted (double x, double y, double z)
{
  return 1. + cosines (x, y, z)*exp (- (0.1*dimension*sq (pi) + 1.)/2.);
}

double reacting_diffusion (void)
{
  init_grid (N);
  scalar f[], beta[];
  const face vector D[] = {0.1, 0.1, 0.1};
  const scalar theta[] = 2.;
  foreach()
    f[] = 1. + cosines (x, y, z), beta[] = -1.;
  int steps = sq (N/FIRST_SIZE)*2;
  for (int step = 0; step < steps; step++)
    diffusion (f, 1./steps, D, unity, beta, theta);
  return largest_error (f, reacted);
}

// The last component of a vector is odd at its own two sides and even at the others.
double odd_mode (double x, double y, double z)
{
  return dimension == 1 ? sin (pi*x) : cos (pi*x)*(dimension == 2 ? sin (pi*y) :
                                                   cos (pi*y)*sin (pi*z));
}

double diffused_component (void)
{
  init_grid (N);
  vector v[];
  scalar * components = (scalar *){v}, last = components[dimension - 1];
  foreach()
    last[] = (1. + dimension*sq (pi))*odd_mode (x, y, z);
  diffusion (last, 1.);
  return largest_error (last, odd_mode);
}

// ---- Viscosity: an irrotational mode, on which the transposed stress doubles the Laplacian

double stretching (double x, double y, double z)
{
  return sin (pi*x)*cos (pi*y)*cos (pi*z);
}

#define DECAY_RATE (2.*dimension*sq (pi)*0.5/4.)

void stretch (vector u, double gain)
{
  foreach() {
    coord mode = {stretching (x, y, z), stretching (y, z, x), stretching (z, x, y)};
    foreach_dimension()
      u.x[] = gain*mode.x;
  }
}

double viscous_step (void)
{
  init_grid (N);
  vector u[];
  face vector mu[];
  const scalar rho[] = 4.;
  foreach_face()
    mu.x[] = 0.5;
  stretch (u, 1. + 0.2*DECAY_RATE);
  viscosity (u, mu, rho, 0.2);
  return largest_error (u.x, stretching);
}

// Three steps on the first grid, each near the limit of stability.
double explicit_viscous_steps (void)
{
  init_grid (N);
  vector u[];
  const face vector mu[] = {0.5, 0.5, 0.5};
  const scalar rho[] = 4.;
  int steps = 3*sq (N/FIRST_SIZE);
  double dt = 1.8/(dimension*sq (N));
  stretch (u, exp (steps*dt*DECAY_RATE));
  for (int step = 0; step < steps; step++)
    viscosity_explicit (u, mu, rho, dt);
  return largest_error (u.x, stretching);
}

// One cycle of a short step beside no-slip walls. Unless each wall enters the diagonal of the right
// component, it leaves a residual of 0.03 or more.
double viscous_cycle (void)
{
  init_grid (16);
  vector u[];
#if dimension > 1
  u.t[bottom] = dirichlet (0);
  u.t[right] = dirichlet (0);
#endif
#if dimension > 2
  u.r[top] = dirichlet (0);
  u.r[back] = dirichlet (0);
#endif
  foreach()
    foreach_dimension()
      u.x[] = 1. + wave (x, y, z);
  TOLERANCE = HUGE;
  mgstats once = viscosity (u, unityf, unity, 0.1/sq (N));
  return once.resa/once.resb;
}

int main (void)
{
  TOLERANCE = 1e-6;
  expect_order ("poisson", uniform_poisson, FIRST_SIZE, 2.);
  expect_order ("variable-poisson", variable_poisson, FIRST_SIZE, 2.);
  expect_order ("mg_cycle", cycled_poisson, FIRST_SIZE, 2.);
  expect_order ("diffusion", reacting_diffusion, FIRST_SIZE, 2.);
  expect_order ("viscosity", viscous_step, FIRST_SIZE, 2.);
  expect_order ("explicit-viscosity", explicit_viscous_steps, FIRST_SIZE, 2.);
  expect_order ("component", diffused_component, FIRST_SIZE, 2.);
  expect_below ("residual left by one viscous cycle", viscous_cycle(), 1e-3);
}
