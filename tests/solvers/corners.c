// A plane through corners of cells, or along their sides, leaves half of the box on each side.
// grids: multigrid multigrid3D

#include "fractions.h"
#include "expect.h"

int main (void)
{
  origin (-0.5, -0.5, -0.5);
  init_grid (4);
  scalar c[];
  double worst = 0.;
  int zs = dimension - 2;
  for (int a = -2; a <= 2; a++)
    for (int b = -1; b <= 1; b++)
      for (int d = - zs; d <= zs; d++)
        // The offset stands for round-off in a level set.
        for (int offset = -1; offset <= 1 && (a || b || d); offset++) {
          fraction (c, a*x + b*y + d*z + offset*1e-18);
          worst = fmax (worst, fabs (statsf (c).sum - 0.5));
        }
  expect_below ("half boxes", worst, 1e-14);

  for (int side = -1; side <= 1; side += 2) {
    fraction (c, intersection (side*x, side*y));
    expect_below ("a quarter with sides on grid lines", fabs (statsf (c).sum - 0.25), 1e-14);
    fraction (c, side*(y - x));
    expect_between ("a cell on the diagonal", interpolate (c, 0.1, 0.1, 0.1, linear = false),
                    0.5, 0.5);
  }
}
