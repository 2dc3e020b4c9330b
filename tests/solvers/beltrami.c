// An exact solution of the Navier-Stokes equations in 3D: an ABC flow, whose vorticity is parallel
// to its velocity, so that it only decays. A stream carries it across a periodic box. With C = 0
// and the stream along y, u.y only decays along each path, which gives a tracer's exact values.
// on: cpu
// grids: multigrid3D
// flags: -O1

#include "navier-stokes/centered.h"
#include "tracer.h"
#include "expect.h"

#ifndef COARSEST
# define COARSEST 8
#endif
#define VISCOSITY 1e-3
#define DURATION 0.5
#define A 1.
#define B 0.7

scalar dye[], * tracers = {dye};
double C = 0.4, flow_error, dye_error;
coord stream = {0.5, -0.3, 0.2};

coord velocity (double x, double y, double z, double time)
{
  x -= stream.x*time, y -= stream.y*time, z -= stream.z*time;
  double decay = exp (- VISCOSITY*time);
  return (coord){stream.x + decay*(A*sin (z) + C*cos (y)), stream.y + decay*(B*sin (x) + A*cos (z)),
                 stream.z + decay*(C*sin (y) + B*cos (x))};
}

event init (i = 0)
  foreach() {
    coord start = velocity (x, y, z, 0.);
    foreach_dimension()
      u.x[] = start.x;
    dye[] = sin (y);
  }

event finish (t = DURATION)
{
  scalar flow_miss[], dye_miss[];
  double travel = (1. - exp (- VISCOSITY*t))/VISCOSITY;
  foreach() {
    coord exact = velocity (x, y, z, t);
    flow_miss[] = 0.;
    foreach_dimension()
      flow_miss[] += fabs (u.x[] - exact.x);
    dye_miss[] = dye[] - sin (y - stream.y*t - travel*(B*sin (x) + A*cos (z)));
  }
  flow_error = normf (flow_miss).max, dye_error = normf (dye_miss).max;
}

double error_in_flow (void)
{
  DT = 2./N;
  run();
  return flow_error;
}

double error_in_dye (void)
{
  error_in_flow();
  return dye_error;
}

int main (void)
{
  size (2.*pi);
  foreach_dimension()
    periodic (right);
  mu[] = {VISCOSITY, VISCOSITY, VISCOSITY};
  TOLERANCE = 1e-5;
  expect_order ("beltrami", error_in_flow, COARSEST, 2.);
  C = stream.x = stream.z = 0.;
  expect_order ("tracer", error_in_dye, COARSEST, 2.);
}
