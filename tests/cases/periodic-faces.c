// A face field on a periodic grid, read across the seam in both directions.
// on: cpu double single
#include "utils.h"

int main()
{
  periodic (right);
  periodic (top);
  init_grid (16);
  face vector w[];
  foreach_face (x)
    w.x[] = 1. + cos (2.*pi*x) + 3.*sin (2.*pi*y);
  foreach_face (y)
    w.y[] = 2. + sin (2.*pi*x)*cos (2.*pi*y);
  scalar curl[];
  foreach()
    curl[] = w.y[1] + w.y[1,1] - w.y[-1] - w.y[-1,1] - w.x[0,1] - w.x[1,1] + w.x[0,-1] + w.x[1,-1];
  norm n = normf (curl);
  fprintf (stderr, "%.4f %.4f %.4f\n", n.avg, n.rms, n.max);
}
