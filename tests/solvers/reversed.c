// A ball is drawn out by a vortex that then runs backwards (Rider and Kothe, 1998; in 3D, LeVeque,
// 1996). It must keep its volume, and come back. A tracer of each fluid must stay uniform.
// on: cpu
// grids: multigrid multigrid3D
// flags: -O1

#include "advection.h"
#include "vof.h"
#include "expect.h"

#ifndef COARSEST
# define COARSEST (dimension == 2 ? 16 : 8)
#endif
#define PERIOD (dimension == 2 ? 2. : 1.)

scalar f[], inside[], outside[], start[];
scalar * interfaces = {f}, * tracers = NULL;
double drift, overshoot, separation, shape_error, volume;

event init (i = 0)
{
  coord o = {dimension == 2 ? 0.5 : 0.35, dimension == 2 ? 0.75 : 0.35, dimension == 2 ? 0. : 0.35};
  fraction (f, sq (0.15) - sq (x - o.x) - sq (y - o.y) - sq (z - o.z));
  foreach()
    start[] = f[], inside[] = 2.*f[], outside[] = 3.*(1. - f[]);
  volume = statsf (f).sum;
}

// Differences of stream functions have no divergence on the grid.
static inline double stream (double a, double b, double across)
{
  return sq (sin (pi*a)*sin (pi*b))/pi*(dimension == 3 ? sin (2.*pi*across) : 1.);
}

static inline double flux (double a, double b, double across, double size)
{
  return (stream (a, b + size/2., across) - stream (a, b - size/2., across))/size;
}

event stability (i++)
  DT = 0.45/N/(dimension - 1);

// The step is known by now, so the velocity can be that of its middle.
event vof (i++)
{
  double pulse = cos (pi*(t + dt/2.)/PERIOD);
  foreach_face (x)
    u.x[] = pulse*(flux (x, y, z, Delta) + (dimension == 3 ? flux (x, z, y, Delta) : 0.));
  foreach_face (y)
    u.y[] = - pulse*flux (y, x, z, Delta);
#if dimension == 3
  foreach_face (z)
    u.z[] = - pulse*flux (z, x, y, Delta);
#endif
}

event halfway (t = PERIOD/2.)
  if (dimension == 2 && N == 4*COARSEST) {
    FILE * file = fopen ("stretched", "w");
    output_facets (f, file);
    fclose (file);
  }

event back (t = PERIOD)
{
  stats s = statsf (f);
  drift = fmax (drift, fabs (s.sum/volume - 1.));
  overshoot = fmax (overshoot, fmax (- s.min, s.max - 1.));
  double apart = 0., moved = 0.;
  foreach (reduction(max:apart) reduction(+:moved)) {
    apart = fmax (apart, fabs (inside[] - 2.*f[]) + fabs (outside[] - 3.*(1. - f[])));
    moved += dv()*fabs (f[] - start[]);
  }
  separation = fmax (separation, apart);
  shape_error = moved/volume;
}

double return_error (void)
{
  DT = 0.45/N/(dimension - 1);
  run();
  return shape_error;
}

int main (void)
{
  f.tracers = {inside, outside};
  outside.inverse = true;
  // Turning the order of three sweeps leaves a first-order error in time, which fine grids see.
  expect_order (dimension == 2 ? "reversed" : "reversed3D", return_error, COARSEST,
                dimension == 2 ? 2. : 1.2);
  expect_below ("change of volume", drift, IN_SINGLE ? 1e-5 : 1e-12);
  expect_below ("overshoot", overshoot, IN_SINGLE ? 1e-5 : 1e-12);
  expect_below ("tracers against fractions", separation, IN_SINGLE ? 1e-3 : 1e-8);
}
