/**
# The adaptive tree that `tegu selftest` runs

Usage: `prog LEVEL STEPS`. A ring spreads on a mesh that follows it, so cells
are split and merged, and fluxes cross changes of level. A device must end
with the CPU's own mesh. */

#include "utils.h"

scalar ring[];

ring[left] = dirichlet (0.);

static void follow (int deepest)
{
  astats changes = adapt_wavelet ({ring}, (double[]){0.04}, deepest, 2);
  printf ("%d split, %d merged\n", changes.nf, changes.nc);
}

static void diffuse (double dt)
{
  face vector flux[];
  foreach_face()
    flux.x[] = (ring[] - ring[-1])/Delta;
  foreach()
    foreach_dimension()
      ring[] += dt*(flux.x[1] - flux.x[])/Delta;
}

int main (int argc, char * argv[])
{
  if (argc != 3) {
    fprintf (stderr, "usage: %s LEVEL STEPS\n", argv[0]);
    return 2;
  }
  int deepest = atoi (argv[1]), steps = atoi (argv[2]);
  init_grid (1 << (deepest - 1));
  foreach()
    ring[] = exp (- 150.*sq (sqrt (sq (x - 0.33) + sq (y - 0.41)) - 0.2));
  for (int step = 0; step < steps; step++) {
    follow (deepest);
    diffuse ((0.2 - 0.01*step)/sq (1 << deepest));
    stats now = statsf (ring);
    printf ("step %d: %.15g %.15g\n", step, now.sum, now.max);
  }
  foreach (serial)
    printf ("%g %g %d: %.15g\n", x, y, level, ring[]);
}
