// harmonic.h recovers the constituents of equilibrium_tide.h from a month of samples. S2 is left out
// of the fit, so the variance is half of its square. At the full moon of 21 January 2000, 04:41, the
// lunar and the solar tide are nearly in phase.
// on: cpu

#include "run.h"
#include "equilibrium_tide.h"
#include "harmonic.h"
#include "expect.h"

#define HOUR 3600.

scalar tide[], variance[];

event sample (t += 2.*HOUR)
{
  dtnext (2.*HOUR);
  equilibrium_tide (tide, t);
  harmonic_decomposition (tide, t, (double[]){Etide.M2.omega, Etide.K1.omega, Etide.O1.omega,
                                              Etide.N2.omega, Etide.Q1.omega, 0.}, variance);
}

event finish (t = 30.*24.*HOUR)
{
  scalar A = tide.harmonic.A[0], B = tide.harmonic.B[0], K = tide.harmonic.A[1];
  double error = 0., misfit = 0.;
  foreach (reduction(max:error) reduction(max:misfit)) {
    double size = sq (cos (deg2rad*y)), phase = deg2rad*(2.*x + Etide.M2.chi);
    double diurnal = 0.736*0.141565*sin (2.*deg2rad*y)*cos (deg2rad*(x + Etide.K1.chi));
    error = fmax (error, fabs (K[] - diurnal) + hypot (A[] - 0.693*0.242334*size*cos (phase),
                                                       B[] + 0.693*0.242334*size*sin (phase)));
    misfit = fmax (misfit, fabs (variance[]/(sq (0.693*0.112743*size)/2.) - 1.));
  }
  expect_below ("error of the amplitudes, in metres", error, 0.003);
  expect_below ("error of the variance", misfit, 0.01);
}

int main (void)
{
  equilibrium_tide_constituents ("2000-01-21 04:41:00", true);
  expect_below ("phase of M2 at full moon", fabs (remainder (Etide.M2.chi, 360.)), 15.);
  expect_between ("nodal factor of M2", Etide.M2.f, 1.019, 1.023);
  equilibrium_tide_constituents();
  Etide.K2.Afl = 0.;
  N = 4, L0 = 80.;
  run();
}
