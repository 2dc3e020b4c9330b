// Vertical viscosity under a free surface and under a rigid lid, and the vertical velocity.
// on: cpu single
// grids: multigrid1D

#include "layered/hydro.h"
#include "layered/implicit.h"
#include "layered/remap.h"
#include "wind.h"

event init (i = 0)
  foreach()
    foreach_layer()
      h[] = 1./nl;

event update_eta (i++)
  if (i == 39) {
    scalar rise = new scalar[nl];
    vertical_velocity (rise, hu, hf);
    double worst = 0., downwelling = 0.;
    foreach (reduction(max:worst) reduction(+:downwelling)) {
      foreach_layer()
        if (fabs (x - L0/2.) < Delta)
          worst = fmax (worst, wind_error (u.x[], point.l));
      downwelling -= x > L0/2. ? Delta*rise[0,0,nl/2-1] : 0.;
    }
    delete ({rise});
    expect_below (rigid ? "profile under a lid" : "profile", worst, 0.02);
    // All that returns in the lower half of the lake has sunk in its downwind half.
    expect_below ("downwelling", fabs (downwelling/(SHEAR/32.) - 1.), 0.03);
  }

event finish (i = 40);

int main (void)
{
  size (16.);
  N = 16, nl = 8, nu = 0.1, G = 100., DT = 0.5, theta_H = 1., TOLERANCE = IN_SINGLE ? 1e-6 : 1e-9;
  dut[] = {SHEAR};
  run();
  rigid = true;
  run();
}
