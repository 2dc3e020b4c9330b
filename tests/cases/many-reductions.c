// Several reductions in one loop, each from a start value, on any number of ranks.
// on: cpu double single
#include "utils.h"

int main()
{
  init_grid (32);
  double first = 100., second = 0., lowest = 0.5, highest = -HUGE, bins[4] = {0};
  long count = 0;
  coord centre = {0};
  foreach (reduction(+:first) reduction(+:second) reduction(min:lowest) reduction(max:highest)
           reduction(+:count) reduction(+:bins[:4]) reduction(+:centre)) {
    first += 1.;
    second += 2.*dv();
    lowest = min (lowest, 1. + x);
    highest = max (highest, - 1. - y);
    count += x < y;
    bins[(int) (4.*x*y)] += 1.;
    centre.x += x*dv(), centre.y += sq (y)*dv();
  }
  fprintf (stderr, "%g %g %g %g %ld\n", first, second, lowest, highest, count);
  fprintf (stderr, "%g %g %g %g\n%.4f %.4f\n", bins[0], bins[1], bins[2], bins[3], centre.x, centre.y);
}
