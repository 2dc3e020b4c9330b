// A solve must depend on the grid, and not on an N that the program has set for its next one.
// on: cpu

#include "poisson.h"
#include "expect.h"

int main (void)
{
  periodic (right), periodic (top);
  init_grid (16);
  N = 64;
  scalar a[], b[];
  foreach()
    a[] = 0., b[] = cos (2.*pi*x);
  const scalar decay[] = -1000.;
  NITERMAX = 10;
  expect_below ("the residual", poisson (a, b, lambda = decay, tolerance = 1e-9).resa, 1e-9);
}
