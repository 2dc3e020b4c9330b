// A drop or a bubble within one cell has no direction of its own. It must get Basilisk's, or
// programs with spray get other meshes.
// on: cpu
// grids: multigrid multigrid3D

#include "fractions.h"

int main (void)
{
  init_grid (4);
  scalar f[];
  for (int around = 0; around <= 1; around++) {
    foreach()
      f[] = around;
    foreach_point (0.4, 0.4, 0.4)
      f[] = 0.3;
    foreach_point (0.4, 0.4, 0.4, serial) {
      coord n = mycs (point, f);
      fprintf (stderr, "%g %g %g\n", n.x, n.y, n.z);
    }
  }
}
