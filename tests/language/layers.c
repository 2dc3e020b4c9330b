// Layered fields, and loops over layers inside and outside grid loops.
// grids: multigrid1D multigrid
#define LAYERS 1
#include "show.h"

scalar plain[], h;

int main()
{
  nl = 3;
  init_grid (4);
  h = new scalar[nl];
  foreach() {
    plain[] = x;
    foreach_layer()
      h[] = plain[] + 10.*point.l;
  }
  foreach_layer() {
    foreach()
      h[] += _layer;
    show ("layer", h);
  }
  foreach() {
    double column[nl];
    foreach_blockf (h)
      column[point.l] = h[];
    plain[] = h[0,0,2] - h[1,0,1] + column[1] + point.l;
  }
  show ("offsets", plain);
  delete ({h});
}
