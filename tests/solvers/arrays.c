// The drag in Stokes flow through a periodic array, at several volume fractions of solid: a square
// array of cylinders (Sangani and Acrivos 1982, Int. J. Multiphase Flow 8), and a cubic array of
// spheres (Zick and Homsy 1982, J. Fluid Mech. 115).
// on: cpu
// flags: -O1

#include "embed.h"
#include "navier-stokes/centered.h"
#include "expect.h"

#ifndef CELLS
# define CELLS 32
# define CASES 2
# define ALLOWED 0.03
# define STEP 0.2 // in units of the time that the flow takes to settle
#endif

// F/(mu U) for a unit length of cylinder, and F/(6 pi mu R U) for a sphere.
struct {
  double fraction, drag;
} published[] = {
#if dimension == 2
  {0.1, 24.83}, {0.3, 102.90}, {0.05, 15.56}, {0.2, 51.53}, {0.4, 217.89}, {0.5, 532.55}
#else
  {0.125, 4.292}, {0.027, 2.008}, {0.064, 2.810}, {0.216, 7.442}, {0.343, 15.4}
#endif
};

int which;
double radius, last_speed;

u.n[embed] = dirichlet (0);
u.t[embed] = dirichlet (0);
#if dimension == 3
u.r[embed] = dirichlet (0);
#endif

event init (i = 0)
{
  solid (cs, fs, sq (x - 0.5) + sq (y - 0.5) + (dimension == 3 ? sq (z - 0.5) : 0.) - sq (radius));
  const face vector push[] = {1., 0., 0.};
  a = push;
  mu = fm;
  last_speed = 0.;
}

// A unit gradient of pressure puts a unit force on each obstacle. The acceleration, which stands
// for it, acts on the fluid only.
event steady (i = 10; i <= 1000; i += 10)
{
  double speed = statsf (u.x).sum, before = last_speed;
  last_speed = speed;
  if (fabs (speed - before) > 2e-4*speed && i < 1000)
    return 0;
  double drag = 1./(speed*(dimension == 2 ? 1. : 6.*pi*radius));
  coord pressure, friction;
  embed_force (p, u, mu, &pressure, &friction);
  printf ("@array%dD %g %g %g\n", dimension, published[which].fraction, drag,
          published[which].drag);
  expect_below ("drag", fabs (drag/published[which].drag - 1.), ALLOWED);
  expect_below ("force on the surface", fabs ((pressure.x + friction.x)/statsf (unity).volume - 1.),
                2.*ALLOWED);
  return 1;
}

int main (void)
{
  foreach_dimension()
    periodic (right);
  N = CELLS;
  stokes = true;
  TOLERANCE = 1e-7;
  for (which = 0; which < CASES; which++) {
    double fraction = published[which].fraction;
    radius = dimension == 2 ? sqrt (fraction/pi) : cbrt (0.75*fraction/pi);
    DT = STEP/(published[which].drag*(dimension == 2 ? 1. : 6.*pi*radius));
    run();
  }
}
