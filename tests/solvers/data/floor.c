// A tolerance below the round-off floor: the solve must stop early, with the answer at full
// accuracy. A problem with no solution must not pass for that. floor.sh checks the notices.

#include "poisson.h"
#include "../expect.h"

scalar a[], b[];
a[left] = dirichlet (0);
a[right] = dirichlet (0);

// An eigenvector of the discrete Laplacian, so the only error is the solver's.
double mode (double x, double y, double z)
{
  NOT_UNUSED (z);
  return sin (pi*x)*cos (pi*y);
}

int main (void)
{
  init_grid (256);
  foreach()
    b[] = - 8.*sq (sin (pi*Delta/2.)/Delta)*mode (x, y, z);
  mgstats first = poisson (a, b, tolerance = 1e-20), again = poisson (a, b, tolerance = 1e-20);
  expect_below ("cycles to the floor", first.i, IN_SINGLE ? 9 : 18);
  expect_below ("cycles from the floor", again.i, 3);
  expect_below ("error at the floor", largest_error (a, mode), IN_SINGLE ? 2e-6 : 1e-14);

  scalar closed[];
  foreach()
    closed[] = 0., b[] = 1.;
  NITERMAX = 12;
  expect_between ("cycles without a solution", poisson (closed, b).i, 12, 12);
}
