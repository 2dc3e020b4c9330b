// Probes a large field a few times, or makes and frees many grids.
#include "utils.h"

int main (int argc, char * argv[])
{
  int cycles = argc > 1 ? atoi (argv[1]) : 1;
  for (int cycle = 0; cycle < cycles; cycle++) {
    init_grid (cycles > 1 ? 32 : 512);
    scalar a[];
    foreach()
      a[] = x;
    foreach_point (0.5, 0.5)
      a[] = 7.;
    Point point = locate (0.5, 0.5);
    assert (a[] == 7. && fabs (interpolate (a, 0.25, 0.75) - 0.25) < 1e-6);
    free_grid();
  }
}
