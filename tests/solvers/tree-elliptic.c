// Poisson's equation and viscosity on a tree of three levels of leaves: their order, their
// conservation, and the rate of the cycle, also with a `minlevel`, with a program's own callbacks,
// and beside a mask.
// on: cpu
// grids: quadtree

#include "viscosity.h"
#include "expect.h"

scalar a[], b[];
vector u[];

double exact (double x, double y, double z)
{
  return sin (3.*x)*cos (4.*y)*cos (z);
}

a[left] = dirichlet (exact (x, y, z));
a[right] = dirichlet (exact (x, y, z));
a[bottom] = dirichlet (exact (x, y, z));
a[top] = dirichlet (exact (x, y, z));
#if dimension == 3
a[back] = dirichlet (exact (x, y, z));
a[front] = dirichlet (exact (x, y, z));
#endif

// The finest region touches a side.
void start (int cells)
{
  init_grid (cells);
  int coarsest = depth();
  refine (level < coarsest + 2 && sq (x - 0.4) + sq (y - 0.1) + sq (z) < sq (0.3));
  foreach()
    a[] = 0., b[] = - (dimension == 2 ? 25. : 26.)*exact (x, y, z);
}

double error_of_solve (void)
{
  start (N);
  poisson (a, b, tolerance = 1e-6);
  // The largest error jumps about with the corners of the fine region, so the mean is taken.
  double total = 0.;
  foreach (reduction(+:total))
    total += dv()*fabs (a[] - exact (x, y, z));
  return total;
}

void expect_rate (const char * what, mgstats solve, double limit)
{
  expect_below (what, pow (solve.resa/solve.resb, 1./solve.i), limit);
}

void check_cycles (void)
{
  start (16);
  expect_rate ("rate of the cycle", poisson (a, b), 0.13);
  double reached = largest_error (a, exact);
  start (16);
  expect_rate ("rate above a minlevel", poisson (a, b, nrelax = 50, minlevel = 5), 0.4);
  start (16);
  struct Poisson problem = {.alpha = unityf, .lambda = zeroc};
  expect_rate ("rate of mg_solve", mg_solve ({a}, {b}, residual, relax, &problem), 0.15);
  expect_below ("gap between the two", fabs (largest_error (a, exact)/reached - 1.), 0.01);
  start (16);
  mask (x > 0.75 ? right : none);
  expect_rate ("rate beside a mask", poisson (a, b), 0.2);
  expect_below ("error beside a mask", largest_error (a, exact), 1.5*reached);
}

// In a periodic box the stresses cancel in pairs, whatever the viscosity.
void check_momentum (void)
{
  foreach_dimension()
    periodic (right);
  start (8);
  face vector mu[];
  foreach_face()
    mu.x[] = 1.5 + sin (2.*pi*(x + y));
  foreach()
    u.x[] = exact (x, y, z), u.y[] = x*y;
  double along = statsf (u.x).sum, across = statsf (u.y).sum;
  TOLERANCE = 1e-11;
  expect_rate ("rate of the viscous cycle", viscosity (u, mu, unity, 0.01), 0.13);
  expect_below ("change of momentum",
                fabs (statsf (u.x).sum - along) + fabs (statsf (u.y).sum - across), 1e-11);
}

int main (void)
{
  expect_order ("tree", error_of_solve, dimension == 2 ? 8 : 4, 2.);
  TOLERANCE = 1e-6;
  check_cycles();
  check_momentum();
}
