// compressible/thermal.h and NASG.h: in a closed gas, a weak wave of temperature at uniform pressure
// decays with the diffusivity kappa/(rho cp). Without expansion it would be kappa/(rho cv).
// on: cpu
// grids: multigrid1D

#include "compressible/thermal.h"
#include "compressible/NASG.h"
#include "expect.h"

#define WAVE 0.01

event init (i = 0)
  foreach() {
    T[] = 1. + WAVE*cos (pi*x);
    f[] = frho1[] = fE1[] = 0.;
    p[] = 1.;
    frho2[] = 1./(b2 + (cp2 - cv2)*T[]);
    fE2[] = internal_energy (point, 0.);
  }

event finish (t = 50.)
{
  double amplitude = 0., error = 0.;
  foreach (reduction(+:amplitude) reduction(max:error)) {
    amplitude += 2.*dv()*(T[] - 1.)*cos (pi*x);
    error = fmax (error, fabs (sq (sound_speed (point))*frho2[]/bulk_compressibility (point) - 1.));
  }
  double rate = kappa2*sq (pi)*(b2 + cp2 - cv2)/cp2;
  expect_between ("rate of decay over the exact one", log (WAVE/amplitude)/(rate*t), 0.99, 1.01);
  expect_below ("mismatch of the two speeds of sound", error, 1e-3);
}

int main (void)
{
  N = 32, DT = 0.25, TOLERANCE = 1e-7;
  cv1 = cv2 = 2.5, cp1 = cp2 = 3.5, b2 = 0.25, q2 = -1.;
  kappa1 = kappa2 = 0.005;
  run();
}
