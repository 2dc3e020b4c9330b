/**
# The sign of a curvature follows the fraction

Near a second interface, a cell's heights may face the other way. Turning all of a disc's must leave it
convex. */

// on: cpu

#include "curvature.h"

int main (void)
{
  init_grid (32);
  scalar f[];
  vector h[];
  fraction (f, sq (0.3) - sq (x - 0.5) - sq (y - 0.5));
  heights (f, h);
  foreach()
    foreach_dimension()
      if (h.x[] != nodata)
        h.x[] += orientation (h.x[]) ? - HSHIFT : HSHIFT;
  double least = HUGE, most = - HUGE;
  foreach (reduction(min:least) reduction(max:most))
    if (f[] > 0. && f[] < 1. && height_curvature (point, f, h) != nodata) {
      const double scaled = 0.3*height_curvature (point, f, h);
      least = min (least, scaled), most = max (most, scaled);
    }
  fprintf (stderr, "within 15%% of 1/radius: %d\n", least > 0.85 && most < 1.15 && least <= most);
}
