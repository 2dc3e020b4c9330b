// A vertex scalar keeps its values on a side without a condition, and takes the one that is set.
// on: cpu double single
#include "utils.h"

vertex scalar v[];
v[left] = 10.;

int main()
{
  init_grid (8);
  foreach_vertex()
    v[] = 1. + x + 2.*y;
  scalar mean[];
  foreach()
    mean[] = (v[] + v[1] + v[0,1] + v[1,1])/4.;
  stats s = statsf (mean);
  fprintf (stderr, "%.4f %.4f %.4f\n", s.min, s.max, s.sum);
}
