// Axisymmetric Stokes flow against exact solutions: Poiseuille's profile, and a decaying ring
// vortex, whose radial velocity feels the hoop stress.
// on: cpu
// flags: -O1

#include "axi.h"
#include "navier-stokes/centered.h"
#include "expect.h"

#define FIRST_ZERO_OF_J1 3.831705970207512

bool driven;
double duration, error;

// J1 by its series, which runs on a device too.
double bessel (double x)
{
  double term = x/2., sum = 0.;
  for (int k = 1; k < 16; k++)
    sum += term, term *= - sq (x/2.)/(k*(k + 1));
  return sum;
}

double ring (double x, double y)
{
  return bessel (FIRST_ZERO_OF_J1*y)*cos (2.*pi*x);
}

double decayed_ring (double x, double y, double z)
{
  NOT_UNUSED (z);
  return ring (x, y)*exp (- (sq (FIRST_ZERO_OF_J1) + sq (2.*pi))*duration);
}

double poiseuille (double x, double y, double z)
{
  NOT_UNUSED (x), NOT_UNUSED (z);
  return 1. - sq (y);
}

event init (i = 0)
{
  mu = fm;
  // The axial velocity that makes the ring free of divergence.
  foreach() {
    double outflow = ((y + Delta/2.)*ring (0., y + Delta/2.) -
                      (y - Delta/2.)*ring (0., y - Delta/2.))/(y*Delta);
    u.x[] = driven ? 0. : - outflow*sin (2.*pi*x)/(2.*pi);
    u.y[] = driven ? 0. : ring (x, y);
  }
}

event finish (t = duration)
{
  error = driven ? largest_error (u.x, poiseuille) : largest_error (u.y, decayed_ring);
}

double ring_error (void)
{
  duration = 0.01, DT = duration/sq (N/8);
  run();
  return error;
}

double poiseuille_error (void)
{
  duration = 5., DT = 0.25;
  run();
  return error;
}

int main (void)
{
  periodic (right);
  stokes = true;
  TOLERANCE = 1e-6;
  expect_order ("ring", ring_error, 16, 2.);

  const face vector push[] = {4., 0.};
  a = push, driven = true;
  u.t[top] = dirichlet (0);
  expect_order ("poiseuille", poiseuille_error, 8, 2.);
}
