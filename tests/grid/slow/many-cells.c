// Two fields of 2^32 cells: stencils, conditions, reductions and probes reach the far corner.
// on: single
// needs: gpu
// flags: -O2
#include "utils.h"

scalar a[], b[];
a[right] = 8.;

int main()
{
  init_grid (65536);
  foreach()
    a[] = (x > 0.75) + 2.*(y > 0.75);
  foreach()
    b[] = a[1];
  stats s = statsf (b);
  fprintf (stderr, "%g %g %.5f\n", s.min, s.max, s.sum);
  fprintf (stderr, "%g %g\n", interpolate (b, 0.9, 0.9),
           interpolate (b, 0.999999, 0.9, linear = false));
}
