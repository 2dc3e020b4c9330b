// Poiseuille flow in a pipe whose wall is a solid, with axisymmetry and the double projection. The
// flow carries a tracer and an interface without losing any of either.
// on: cpu

#include "embed.h"
#include "axi.h"
#include "navier-stokes/centered.h"
#include "navier-stokes/double-projection.h"
#include "tracer.h"
#include "vof.h"
#include "expect.h"

#define RADIUS 0.7531

scalar dye[], * tracers = {dye}, c[], * interfaces = {c};
double first_dye, first_volume;

u.n[embed] = dirichlet (0);
u.t[embed] = dirichlet (0);

event init (i = 0)
{
  solid (cs, fs, RADIUS - y);
  cm_update (cm, cs, fs);
  fm_update (fm, cs, fs);
  const face vector push[] = {4., 0.};
  a = push;
  mu = fm;
  u.x.third = true;
  fraction (c, sq (0.2) - sq (x - 0.5) - sq (y - 0.3));
  foreach()
    dye[] = 2. + sin (2.*pi*x);
  first_dye = statsf (dye).sum, first_volume = statsf (c).sum;
}

event finish (t = 1.2)
{
  double worst = 0.;
  foreach (reduction(max:worst))
    if (cs[] > 0.)
      worst = fmax (worst, fabs (u.x[] - sq (RADIUS) + sq (y)) + fabs (u.y[]));
  double noise = IN_SINGLE ? 1e-5 : 1e-12;
  expect_below ("velocity", worst/sq (RADIUS), 1e-3);
  expect_below ("volume of the pipe", fabs (statsf (dye).volume/(sq (RADIUS)/2.) - 1.), noise);
  expect_below ("loss of dye", fabs (statsf (dye).sum/first_dye - 1.), noise);
  expect_between ("least dye", statsf (dye).min, 0.98, 1.1);
  expect_below ("loss of volume", fabs (statsf (c).sum/first_volume - 1.), fmax (noise, 1e-10));
}

int main (void)
{
  periodic (right);
  N = 16;
  DT = 0.05;
  TOLERANCE = 1e-6;
  run();
}
