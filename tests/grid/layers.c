// Layered fields: numbers, conditions on every layer, restriction, and reuse of their numbers.
// grids: multigrid1D multigrid
#define LAYERS 1
#include "utils.h"

scalar bed[];

int main()
{
  nl = 3;
  init_grid (8);
  for (int pass = 0; pass < 2; pass++) {
    scalar h = new scalar[nl];
    h[left] = dirichlet (point.l + bed[]);
    for (scalar s in all)
      fprintf (stderr, "%d %s %d\n", s.i, s.name, s.block);
    foreach() {
      bed[] = 1. + x;
      foreach_layer()
        h[] = (1. + point.l)*x + y;
    }
    foreach_layer() {
      double total = 0.;
      foreach (reduction(+:total))
        total += h[-1] + 10.*bed[1];
      fprintf (stderr, "layer %d: %g\n", _layer, total);
    }
    restriction ({h});
    foreach_level (0, serial)
      fprintf (stderr, "means %g %g\n", h[], h[0,0,1]);
    delete ({h});
    vector between[];
    reset ({between}, 1.);
    fprintf (stderr, "%g\n", statsf (between.x).sum);
    nl--;
  }
}
