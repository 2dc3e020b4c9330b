// The frequency of an inviscid drop's second mode (Lamb, Hydrodynamics, sections 273 and 275), at a
// density ratio of 1000. The grid holds a quarter of the drop.
// on: cpu
// flags: -O1

#include "navier-stokes/centered.h"
#include "two-phase.h"
#include "tension.h"
#include "expect.h"

#ifndef CELLS
# define CELLS 32
# define ALLOWED 0.02
#endif
#define RADIUS 0.4
#ifndef AMPLITUDE
# define AMPLITUDE 0.05 // over a cell at 64 per side, which the axisymmetric case needs
#endif

#if AXI
# define NAME "drop-axi"
# define OMEGA sqrt (24.*f.sigma/((3.*rho1 + 2.*rho2)*cube (RADIUS)))
# define MODE(cosine) (1.5*sq (cosine) - 0.5)
#else
# define NAME "drop"
# define OMEGA sqrt (6.*f.sigma/((rho1 + rho2)*cube (RADIUS)))
# define MODE(cosine) (2.*sq (cosine) - 1.)
#endif

double first_stretch, last_stretch, last_time, first_crossing, last_crossing;
int crossings;

event init (i = 0)
  fraction (f, RADIUS*(1. + AMPLITUDE*MODE (cos (atan2 (y, x)))) - sqrt (sq (x) + sq (y)));

// The moment of the mode changes sign twice in each period.
event measure (i++)
{
  double stretch = 0.;
  foreach (reduction(+:stretch))
    stretch += dv()*f[]*(sq (x) + sq (y))*MODE (x/sqrt (sq (x) + sq (y)));
  if (i == 0)
    first_stretch = stretch;
  else if ((stretch > 0.) != (last_stretch > 0.)) {
    last_crossing = last_time + (t - last_time)*last_stretch/(last_stretch - stretch);
    if (crossings++ == 0)
      first_crossing = last_crossing;
  }
  last_stretch = stretch, last_time = t;
  if (i % (CELLS/8) == 0)
    printf ("@" NAME " %g %g\n", t*OMEGA/(2.*pi), stretch/first_stretch);
}

event finish (t = 1.5*2.*pi/OMEGA)
{
  expect_between ("changes of sign", crossings, 3, 3);
  expect_below ("frequency", fabs (2.*pi/(last_crossing - first_crossing)/OMEGA - 1.), ALLOWED);
}

int main (void)
{
  N = CELLS;
  rho1 = 1., rho2 = 1e-3;
  f.sigma = 1.;
  TOLERANCE = 1e-4;
  run();
}
