// Sod's tube with compressible.h, along the last direction, with a stream across it in 2D and 3D.
// on: cpu
// grids: multigrid1D

#include "compressible.h"
#include "expect.h"
#include "shock-tube.h"

#define along (dimension == 1 ? x : dimension == 2 ? y : z)
#define STREAM (dimension > 1 ? 0.5 : 0.)

double error, stream_error, mass;

event init (i = 0)
  foreach() {
    rho[] = start_density (along);
    w.x[] = rho[]*STREAM;
    E[] = start_pressure (along)/(gammao - 1.) + rho[]*sq (STREAM)/2.;
  }

event finish (t = TUBE_TIME)
{
  double sum = 0., drift = 0.;
  foreach (reduction(+:sum) reduction(max:drift)) {
    sum += dv()*fabs (rho[] - tube_density (along));
    if (dimension > 1)
      drift = fmax (drift, fabs (w.x[]/rho[] - STREAM));
  }
  double section = pow (L0, dimension - 1);
  error = sum/section, stream_error = drift, mass = statsf (rho).sum/section;
  if (dimension == 1 && N == 256)
    foreach (serial)
      printf ("@sod-profile %g %g %g\n", x, rho[], tube_density (x));
}

double tube_error (void)
{
  run();
  return error;
}

int main (void)
{
#if dimension > 1
  // The tube is a row of 64 boxes.
  dimensions (1, dimension == 2 ? 64 : 1, dimension == 2 ? 1 : 64);
  L0 = 1./64.;
  periodic (right);
#endif
  // A contact spreads as the power 2/3 of the cell size.
  expect_order ("sod", tube_error, dimension == 1 ? 64 : 1, 0.85);
  expect_below ("mean error of the density", error, 0.0045);
  expect_below ("change of the stream", stream_error, IN_SINGLE ? 1e-5 : 1e-12);
  expect_below ("change of mass", fabs (mass - 0.5625), IN_SINGLE ? 1e-6 : 1e-12);
}
