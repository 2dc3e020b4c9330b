// compressible/two-phase.h: a shear wave decays, and heats the gas where it is sheared.
// on: cpu

#include "compressible/two-phase.h"
#include "compressible/Mie-Gruneisen.h"
#include "expect.h"

#define SPEED 0.1

event init (i = 0)
  foreach() {
    q.y[] = SPEED*cos (pi*x);
    fE1[] = 1./0.4 + sq (q.y[])/2.;
  }

// The dissipation mu (dv/dx)^2 raises the entropy, log (p/rho^gamma)/(gamma - 1), by its integral.
event finish (t = 2.)
{
  double lost = sq (SPEED)/2.*(1. - exp (-2.*mu1*sq (pi)*t)), error = 0.;
  foreach (reduction(max:error)) {
    double entropy = log (average_pressure (point)/pow (frho1[], 1.4))/0.4;
    error = fmax (error, fabs (entropy/lost - sq (sin (pi*x))));
  }
  expect_below ("error of the heating", error, 0.04);
}

int main (void)
{
  N = 16, DT = 0.05, TOLERANCE = 1e-6;
  mu1 = mu2 = 0.02;
  periodic (top);
  run();
}
