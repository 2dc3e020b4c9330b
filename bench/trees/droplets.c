/**
# The cost of counting droplets

The mesh and the bubbles are those of `swarm.c` at its start, and so are the arguments. With a third
argument the marked cells are instead that many droplets a side, on a uniform grid or a tree.

It prints the time of `tag()` on each fluid, of the sums for each region as programs write them, and of
`remove_droplets()`. Each is the best of `steps` runs after the first. */

#include "fractions.h"
#include "tag.h"
#include "lapwatch.h"

scalar f[], m[];
int droplets = 0;

static int count_regions (bool of_bubbles)
{
  foreach()
    m[] = (of_bubbles ? 1. - f[] : f[]) > 1e-3;
  return tag (m);
}

static double first_volume (int n)
{
  double * v = qcalloc (n, double);
  coord * b = qcalloc (n, coord);
  foreach (serial)
    if (m[] > 0) {
      int j = m[] - 1;
      v[j] += dv()*(1. - f[]);
      coord p = {x, y, z};
      foreach_dimension()
        b[j].x += dv()*(1. - f[])*p.x;
    }
  double first = v[0];
  free (v), free (b);
  return first;
}

macro timed (const char * name)
{
  double best = HUGE;
  for (int turn = 0; turn <= steps; turn++) {
    device_synchronize();
    timer start = timer_start();
    {...}
    device_synchronize();
    best = fmin (best, timer_elapsed (start));
  }
  printf ("%-24s %8.3f ms\n", name, 1e3*best);
}

static void make_bubbles (void)
{
  fraction (f, lattice (x, y, z, droplets ? droplets : spheres (32), 0.25));
}

int main (int argc, char * argv[])
{
  read_arguments (argc, argv);
  droplets = argc > 3 ? atoi (argv[3]) : 0;
#if TREE
  f.refine = f.prolongation = fraction_refine;
  init_grid (max (16, 4*max (droplets, spheres (32))));
  for (int pass = 0; pass < maxlevel; pass++) {
    make_bubbles();
    adapt_wavelet ({f}, (double[]){1e-3}, maxlevel, 4);
  }
#else
  init_grid (1 << maxlevel);
#endif
  make_bubbles();
  int outer = 0, inner = 0;
  double volume = 0.;
  timed ("tag, the liquid")
    outer = count_regions (false);
  timed ("tag, the bubbles")
    inner = count_regions (true);
  timed ("sums for each bubble")
    volume = first_volume (inner);
  timed ("remove_droplets")
    remove_droplets (f, bubbles = true);
  fprintf (stderr, "droplets %ld %d %d %.6g\n", (long) grid->tn, outer, inner, volume);
}
