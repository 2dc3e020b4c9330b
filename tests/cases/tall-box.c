// A domain of 1 x 5 boxes: reductions and point probes reach all of it.
// on: cpu double single
#include "utils.h"

int main()
{
  dimensions (1, 5);
  init_grid (16);
  scalar a[];
  foreach()
    a[] = 2.*x + y;
  stats s = statsf (a);
  fprintf (stderr, "%g %g %g %g\n", s.volume, s.sum, s.min, s.max);
  fprintf (stderr, "%g %g\n", interpolate (a, 0.25, 4.5), interpolate (a, 0.75, 1.));
  fprintf (stderr, "%d\n", interpolate (a, 0.5, 5.5) == nodata);
}
