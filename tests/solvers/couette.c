// Taylor-Couette flow: a cylinder turns inside a fixed one. The exact speed is A r + B/r, and the
// vorticity is 2 A everywhere, on the walls too.
// on: cpu
// flags: -O1

#include "embed.h"
#include "navier-stokes/centered.h"
#include "expect.h"

#ifndef FIRST
# define FIRST 16
# define STEPS 15
#endif

#define INNER 0.25
#define OUTER 0.5
#define B (sq (INNER*OUTER)/(sq (OUTER) - sq (INNER)))
#define A (- B/sq (OUTER))
#define TURNS (sq (x) + sq (y) < INNER*OUTER)

u.n[embed] = dirichlet (TURNS ? - y : 0.);
u.t[embed] = dirichlet (TURNS ? x : 0.);

double speed_error, wall_error;

event init (i = 0)
{
  solid (cs, fs, difference (sq (OUTER) - sq (x) - sq (y), sq (INNER) - sq (x) - sq (y)));
  mu = fm;
}

event finish (i = STEPS)
{
  speed_error = wall_error = 0.;
  foreach (reduction(max:speed_error) reduction(max:wall_error))
    if (cs[] > 0.) {
      double rate = A + B/(sq (x) + sq (y));
      speed_error = fmax (speed_error, hypot (u.x[] + rate*y, u.y[] - rate*x));
      if (cs[] < 1. && !TURNS) {
        coord middle, n;
        embed_geometry (point, &middle, &n);
        wall_error = fmax (wall_error, fabs (embed_vorticity (point, u, middle, n)/(2.*A) - 1.));
      }
    }
  if (N == 4*FIRST)
    foreach (serial)
      if (cs[] > 0. && y > 0. && y < x)
        printf ("@couette-profile %g %g\n", hypot (x, y), (x*u.y[] - y*u.x[])/hypot (x, y));
}

double error_of_run (void)
{
  run();
  return speed_error;
}

int main (void)
{
  size (1.25);
  origin (-0.625, -0.625);
  stokes = true;
  DT = 0.15/STEPS;
  TOLERANCE = 1e-5;
  expect_order ("couette", error_of_run, FIRST, 2.);
  expect_below ("vorticity on the outer wall", wall_error, 0.03);
}
