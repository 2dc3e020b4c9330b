// Case 1 of Hysing et al., Int. J. Numer. Methods Fluids 60 (2009), against the values of their
// third group. The bubble rises along x, and the grid holds half of it.
// on: cpu
// flags: -O1

#include "navier-stokes/centered.h"
#include "two-phase.h"
#include "tension.h"
#include "expect.h"

#ifndef CELLS
# define CELLS 64
#endif
#ifndef ALLOWED
# define ALLOWED 0.005
#endif
#ifndef SOLVED_TO
# define SOLVED_TO 1e-4
#endif

u.t[left] = dirichlet (0);
u.t[right] = dirichlet (0);
uf.n[bottom] = 0.;
uf.n[top] = 0.;

double centroid, fastest, first_volume;

event init (i = 0)
  fraction (f, sq (x - 0.5) + sq (y) - sq (0.25));

#ifndef REDUCED
event acceleration (i++)
{
  face vector gravity = a;
  foreach_face (x)
    gravity.x[] -= 0.98;
}
#endif

// The interval is exact in binary, so the last sample falls on t = 3.
event measure (t += 1./64.; t <= 3.)
{
  double volume = 0., moment = 0., momentum = 0.;
  foreach (reduction(+:volume) reduction(+:moment) reduction(+:momentum)) {
    double gas = (1. - f[])*dv();
    volume += gas, moment += x*gas, momentum += u.x[]*gas;
  }
  if (i == 0)
    first_volume = volume;
  centroid = moment/volume;
  fastest = fmax (fastest, momentum/volume);
  printf ("@rising %g %g %g\n", t, centroid, momentum/volume);
}

event finish (t = end)
{
  expect_below ("centroid at t = 3", fabs (centroid/1.0817 - 1.), ALLOWED);
  expect_below ("largest rise velocity", fabs (fastest/0.2417 - 1.), ALLOWED);
  expect_below ("change of volume", fabs ((1. - statsf (f).sum)/first_volume - 1.), 5e-4);
}

int main (void)
{
  dimensions (nx = 4);
  size (2.);
  N = CELLS;
  rho1 = 1000., mu1 = 10.;
  rho2 = 100., mu2 = 1.;
  f.sigma = 24.5;
#ifdef REDUCED
  G.x = -0.98, Z.x = 1.;
#endif
  TOLERANCE = SOLVED_TO;
  run();
}
