// A drop on a wall must settle into the cap that its volume and the contact angle give.
// on: cpu
// flags: -O1

#include "navier-stokes/centered.h"
#include "contact.h"
#define FILTERED
#include "two-phase.h"
#include "tension.h"
#include "expect.h"

#ifndef CELLS
# define CELLS 16
#endif

double angle;
vector h[];
h.t[bottom] = contact_angle (angle);
#if dimension == 3
h.r[bottom] = contact_angle (angle);
#endif

event init (i = 0)
  fraction (f, sq (0.5) - sq (x) - sq (y) - sq (z));

event settled (t = 3.)
{
  double volume = statsf (f).sum;
#if dimension == 2
  double radius = sqrt (2.*volume/(angle - sin (angle)*cos (angle)));
#else
  double radius = cbrt (12.*volume/(pi*(2. + cos (angle))*sq (1. - cos (angle))));
#endif
  scalar kappa[];
  curvature (f, kappa);
  stats s = statsf (kappa);
  double found = (dimension - 1)*s.volume/s.sum;
  printf ("@sessile%dD %g %g %g\n", dimension, angle*180./pi, found/pow (volume, 1./dimension),
          radius/pow (volume, 1./dimension));
  expect_below ("radius", fabs (found/radius - 1.), 0.02);
}

int main (void)
{
  N = CELLS;
  mu1 = mu2 = 0.2;
  f.sigma = 1.;
  f.height = h;
  for (int degrees = 60; degrees <= 120; degrees += 60) {
    angle = degrees*pi/180.;
    run();
  }
}
