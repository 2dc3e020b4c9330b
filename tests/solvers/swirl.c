// navier-stokes/swirl.h: in a pipe, the swirl J1(k y) decays as exp(-mu k^2 t), and the pressure
// holds it on its circles: dp/dy = w^2/y. axistream.h: the stream function of Poiseuille's flow.
// on: cpu
// slow: 3 s

#include "axi.h"
#include "navier-stokes/centered.h"
#include "navier-stokes/swirl.h"
#include "axistream.h"
#include "expect.h"

#define K 3.831705970207512
#define DURATION 0.02

w[top] = dirichlet (0.);

double swirl (double x, double y, double z)
{
  NOT_UNUSED (x), NOT_UNUSED (z);
  return j1 (K*y)*exp (- sq (K)*t);
}

double poiseuille (double x, double y, double z)
{
  NOT_UNUSED (x), NOT_UNUSED (z);
  return sq (sq (y))/4. - sq (y)/2.;
}

event init (i = 0)
{
  mu = fm;
  foreach()
    w[] = swirl (x, y, z);
}

double error, rise, stream_error;

// The integral of J1(s)^2/s from 0 to a zero of J1 is (1 - J0^2)/2.
event finish (t = DURATION)
{
  error = largest_error (w, swirl);
  stats pressure = statsf (p);
  rise = (pressure.max - pressure.min)/((1. - sq (j0 (K)))/2.*exp (-2.*sq (K)*t));

  vector flow[];
  scalar psi[];
  flow.t[top] = dirichlet (0.);
  psi[top] = dirichlet (-0.25);
  foreach()
    flow.x[] = 1. - sq (y), flow.y[] = 0.;
  axistream (flow, psi);
  stream_error = largest_error (psi, poiseuille);
}

double swirl_error (void)
{
  DT = DURATION/sq (N/8);
  run();
  return error;
}

int main (void)
{
  TOLERANCE = IN_SINGLE ? 1e-3 : 1e-7;
  NITERMIN = 3;
  stokes = true;
  expect_order ("swirl", swirl_error, 8, 2.);
  expect_between ("rise of the pressure over the exact one", rise, 0.99, 1.01);
  expect_below ("error of the stream function", stream_error, 2e-3);
}
