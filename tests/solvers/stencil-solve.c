// solve.h: a Poisson problem, a stencil two cells wide, and three coupled unknowns with a nonlinear
// coefficient. Each right-hand side comes from a known solution.
// on: cpu

#include "solve.h"
#include "expect.h"

#define laplacian(s) ((s[-1] + s[1] + s[0,-1] + s[0,1] - 4.*s[])/sq (Delta))

double wave (double x, double y, double z)
{
  NOT_UNUSED (z);
  return cos (2.*pi*x)*cos (pi*y);
}

scalar a[], b[], c[], d[], growth[];

void start (void)
{
  init_grid (N);
  foreach()
    a[] = c[] = d[] = 0., b[] = wave (x, y, z);
}

double poisson_error (void)
{
  start();
  mgstats s = solve (a, laplacian (a), -5.*sq (pi)*b[], tolerance = 1e-2);
  assert (s.i > 1 && s.i < 10 && s.resa <= 1e-2 && s.resb > 40.);
  return largest_error (a, wave);
}

double wide_error (void)
{
  start();
  solve (a, laplacian (a) - 1e-3*(a[-2] - 4.*a[-1] + 6.*a[] - 4.*a[1] + a[2])/sq (sq (Delta)),
         - (5.*sq (pi) + 1e-3*pow (2.*pi, 4.))*b[], tolerance = 1e-2);
  return largest_error (a, wave);
}

// The solution is a = b, c = 2b and d = -b.
double coupled_error (void)
{
  start();
  restriction ({b});
  mgstats s;
  msolve ({a, c, d}, {
      laplacian (a) - growth[]*a[] + 30.*c[] + (5.*sq (pi) + sq (b[]) - 60.)*b[],
      laplacian (c) - 30.*a[] + (10.*sq (pi) + 30.)*b[],
      a[] + d[]
    }, &s, tolerance = 1e-2) {
    foreach()
      growth[] = sq (a[]);
    restriction ({growth});
  }
  assert (s.i > 1 && s.i < 20 && s.resa <= 1e-2);
  foreach()
    a[] = (a[] + c[] - d[])/4.;
  return largest_error (a, wave);
}

int main (void)
{
  periodic (right);
  a[top] = dirichlet (wave (x, y, z));
  c[top] = dirichlet (2.*wave (x, y, z));
  expect_order ("solve", poisson_error, 8, 2.);
  expect_order ("wide-solve", wide_error, 8, 2.);
  expect_order ("msolve", coupled_error, 8, 2.);
}
