// FENE-P polymers in a steady axisymmetric stretching, u = (x, -y/2) RATE. Along each axis, with the
// rate L there, 2 L A = (nu A - 1)/lambda, and nu follows from the trace.
// on: cpu

#include "axi.h"
#include "navier-stokes/centered.h"
#include "fene-p.h"
#include "expect.h"

#define RATE 1.

u.n[right] = dirichlet (RATE*x);
u.n[top] = dirichlet (- RATE*y/2.);

event stretch (i++)
{
  foreach()
    u.x[] = RATE*x, u.y[] = - RATE*y/2.;
  foreach_face()
    uf.x[] = 0.;
}

event finish (t = 4.)
{
  double low = 2.*RATE, high = 100.;
  for (int halving = 0; halving < 60; halving++) {
    double nu = (low + high)/2., trace = 1./(nu - 2.*RATE) + 2./(nu + RATE);
    *(nu*(1. - trace/L2) < 1. ? &low : &high) = nu;
  }
  double axial = low/(low - 2.*RATE) - 1., across = low/(low + RATE) - 1.;
  expect_between ("axial stress", statsf (tau_p.x.x).max/axial, 0.97, 1.03);
  expect_between ("radial stress", statsf (tau_p.y.y).min/across, 0.97, 1.03);
  expect_between ("hoop stress", statsf (tau_qq).min/across, 0.97, 1.03);
}

int main (void)
{
  N = 4, DT = 0.01, L2 = 5., TOLERANCE = HUGE;
  stokes = true;
  run();
}
