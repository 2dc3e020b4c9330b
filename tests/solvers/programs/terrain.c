// Reads the databases named on the command line. They sample sin(3 x) y, 0.01 apart.

#include "terrain.h"
#include "../expect.h"

scalar zb[];

double sampled (double x, double y, double z)
{
  NOT_UNUSED (z);
  return sin (3.*x)*y;
}

int main (int argc, char * argv[])
{
  // The function changes by up to 0.19 across a cell, and by 0.03 between samples.
#if TREE
  init_grid (4);
  terrain (zb, argv[1], argc > 2 ? argv[2] : NULL, NULL);
  refine (level < 4);
#else
  init_grid (16);
  terrain (zb, argv[1], argc > 2 ? argv[2] : NULL, NULL);
#endif
  expect_below ("cells larger than the spacing", largest_error (zb, sampled), 0.01);
  expect_between ("samples in a cell", statsf (zb.nt).sum, 36., 64.);
  expect_between ("highest sample", statsf (zb.dmax).max, 0.99, 1.01);

  size (0.125);
  origin (0.25, 0.25);
  init_grid (32);
  terrain (zb, argv[1], NULL);
  expect_below ("cells smaller than the spacing", largest_error (zb, sampled), 0.02);
#if MULTIGRID
  expect_below ("samples in such a cell", statsf (zb.nt).max, 0.);
#else // those of the first larger square that has any
  expect_between ("samples in such a cell", statsf (zb.nt).max, 1., 16.);
#endif
  free_grid();
}
