// Two non-hydrostatic layers carry the solitary wave of Serre's equations, which is within a few
// percent of Euler's at this height.
// on: cpu single
// grids: multigrid1D
// slow: it takes hundreds of steps

#include "layered/hydro.h"
#include "layered/nh.h"
#include "layered/remap.h"
#include "layered/check_eta.h"
#include "solitary.h"

double speed (double x)
{
  return CELERITY*solitary (x)/(1. + solitary (x));
}

event init (i = 0)
  foreach() {
    zb[] = -1.;
    foreach_layer() {
      h[] = (1. + solitary (x))/nl;
      u.x[] = speed (x);
      w[] = (point.l + 0.5)*h[]*(speed (x - Delta/2.) - speed (x + Delta/2.))/Delta;
    }
  }

event finish (t = DISTANCE/CELERITY)
  expect_below ("change of shape over 20 depths", change_of_shape ("layers"), 0.05);

int main (void)
{
  set_channel();
  N = 256, nl = 2, CFL_H = 0.5, TOLERANCE = 1e-4;
  run();
}
