// Written for adaptive trees, with headers that set the attribute `dirty`.
#include "utils.h"

double wall = 1.;
scalar a[];
a[left] = wall;

int main (int argc, char * argv[])
{
  init_grid (4);
  double radius = 0.25;
  refine (x < radius && level < 5);
  unrefine (a[] > 0. && level > 2);
  a.refine = a.prolongation = refine_linear;
  a.coarsen = a.restriction = restriction_volume_average;
  astats changed = adapt_wavelet ({a}, (double[]){1e-3}, maxlevel = atoi (argv[argc - 1]));
  printf ("%d %d %d", N, changed.nf, changed.nc);
  for (int pass = 0; pass < 3; pass++, wall++) {
    if (pass == 2)
      a.dirty = true;
    printf (" %g", interpolate (a, 0., 0.5));
  }
}
