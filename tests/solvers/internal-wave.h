/**
A long standing wave on the interface between two layers of thickness 1/2. Its speed is
$\sqrt{g' h_1 h_2/H}$, so after half a period it has changed sign. */

#include "expect.h"

#define EXCESS 0.01
#define AMPLITUDE 0.005

void set_interface (void)
{
  foreach()
    foreach_layer()
      h[] = 0.5 + (point.l == 0 ? 1. : -1.)*AMPLITUDE*cos (pi*x);
}

event flat (t = 0.5/sqrt (EXCESS/4.); t <= 1.01/sqrt (EXCESS/4.); t += 0.5/sqrt (EXCESS/4.))
{
  double amplitude = 0.;
  foreach (reduction(+:amplitude))
    amplitude += 2.*Delta*(h[] - 0.5)*cos (pi*x)/AMPLITUDE;
  expect_below ("interface", fabs (amplitude - cos (pi*t*sqrt (EXCESS/4.))), 0.03);
}

void run_internal_wave (void)
{
  N = 16, nl = 2, DT = 0.2, theta_H = 0.55, TOLERANCE = 1e-6;
  run();
}
