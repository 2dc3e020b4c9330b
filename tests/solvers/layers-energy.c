// Heavy water lies on a shelf, beside light water that is twice as deep. At rest it would fill the
// lower half of the deep part.
// on: double
// grids: multigrid1D

#include "layered/hydro.h"
#include "layered/nh.h"
#define drho(T) T
#include "layered/dr.h"
#include "layered/rpe.h"

int main()
{
  N = 16, nl = 2, G = 10., L0 = 2.;
  init_grid (N);
  event ("defaults0"), event ("defaults");
  foreach() {
    zb[] = x < 1. ? -2. : -1.;
    foreach_layer()
      h[] = - zb[]/nl, T[] = x < 1. ? 0. : 0.5, u.x[] = 1., w[] = 2.;
  }
  // PE = 10 (2 (-1) + 1.5 (-0.5)), KE = 3.5 (1 + 4)/2, and RPE = 10 (1.5 (-1.5) + 2 (-0.5)).
  double PE, KE, total = energy (&PE, &KE);
  fprintf (stderr, "%g %g %g %g\n", PE, KE, total, RPE());
}
