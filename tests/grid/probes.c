// Interpolation, point and region loops and sides, on a box of 2 x 1 roots away from the origin.
// on: cpu double single
// fallbacks: 1
#include "utils.h"

int main()
{
  dimensions (2, 1);
  size (4.);
  origin (-1., 0.5);
  init_grid (16);
  scalar a[];
  face vector w[];
  foreach()
    a[] = x + 10.*y;
  foreach_face()
    w.x[] = x*y;
  fprintf (stderr, "%g %g %g\n", interpolate (a, 2.3, 1.1), interpolate (w.x, 0.3, 1.7),
           interpolate (a, 2.3, 1.1, linear = false));
  fprintf (stderr, "%d %d\n", locate (3.01, 1.).level, locate (0., 0.49).level);

  coord places[2] = {{0., 1., 0.}, {1., 2., 0.}};
  double values[4];
  interpolate_array ({a, w.y}, places, 2, values, true);
  fprintf (stderr, "%g %g %g %g\n", values[0], values[1], values[2], values[3]);

  foreach_point (0.1, 1.1)
    a[] += 100.;
  fprintf (stderr, "%g\n", interpolate (a, 0.125, 1.125));

  double total = 0.;
  coord box[2] = {{2., 1., 0.}, {4., 2., 0.}}, counts = {4, 3, 1}, p;
  foreach_region (p, box, counts, reduction(+:total))
    total += a[]*p.x;
  fprintf (stderr, "region %g\n", total);

  for (int side = 0; side < nboundary; side++) {
    total = 0.;
    foreach_boundary (side, reduction(+:total))
      total += a[] + x*y;
    fprintf (stderr, "side %d: %g\n", side, total);
  }

  // A loop may probe from each cell, and stays on the device.
  foreach_face()
    w.x[] = x*y + 1.;
  total = 0.;
  foreach (reduction(+:total))
    total += interpolate (w.x, x/2., y - 0.1);
  fprintf (stderr, "nested %g\n", total);
}
