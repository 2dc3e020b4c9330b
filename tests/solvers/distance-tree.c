// distance.h on a tree: cells that adapt_wavelet() makes get their exact distance to a polygon, and
// the far field stays coarse. solve.h then finds a plane, which halos interpolate exactly.
// on: cpu
// grids: quadtree

#include "distance.h"
#include "solve.h"
#include "expect.h"

#define SIDES 720

double plane (double x, double y, double z)
{
  NOT_UNUSED (z);
  return x + 2.*y;
}

int main (void)
{
  coord * circle = qcalloc (2*SIDES + 1, coord);
  for (int k = 0; k < 2*SIDES; k++) {
    double angle = -2.*pi*((k + 1)/2 % SIDES)/SIDES;
    circle[k] = (coord){0.3*cos (angle), 0.3*sin (angle)};
  }
  circle[2*SIDES].x = nodata;
  origin (-0.5, -0.5);
  init_grid (8);
  scalar d[], a[];
  distance (d, circle);
  while (adapt_wavelet ({d}, (double[]){1e-4}, 7, 3).nf);

  double error = 0., wrong = 0., beside = 0.;
  foreach (reduction(max:error) reduction(+:wrong) reduction(max:beside)) {
    double exact = 0.3 - hypot (x, y);
    if (fabs (exact) < Delta)
      error = fmax (error, fabs (d[] - exact)), beside = fmax (beside, Delta);
    wrong += d[]*exact < 0.;
  }
  expect_below ("error near the circle", error, 1e-5);
  expect_below ("cells on the wrong side", wrong, 0.);
  expect_below ("largest cell beside it", beside, 1./64.);
  expect_below ("share of the cells", grid->tn/sq (128.), 0.35);

  foreach_dimension() {
    a[left] = dirichlet (plane (x, y, z));
    a[right] = dirichlet (plane (x, y, z));
  }
  foreach()
    a[] = 0.;
  solve (a, (a[-1] + a[1] + a[0,-1] + a[0,1] - 4.*a[])/sq (Delta) - a[], - plane (x, y, z),
         tolerance = 1e-7);
  expect_below ("error of the plane", largest_error (a, plane), 1e-7);
}
