// A heavy drop and its dye travel along the axis of a periodic tube, on a mesh that follows them.
// Volume, dye and momentum must survive the level changes, and the drop must stay one round drop.
// on: cpu
// grids: quadtree

#include "axi.h"
#include "navier-stokes/centered.h"
#include "two-phase.h"
#include "navier-stokes/conserving.h"
#include "tension.h"
#include "tracer.h"
#include "tag.h"
#include "expect.h"

#define RADIUS 0.2
#define FINEST 6

scalar dye[], smoke[], * tracers = {smoke};
double first_volume, first_dye, first_smoke;
int splits, merges;

event init (i = 0)
{
  refine (level < FINEST && fabs (hypot (x - 0.85, y) - RADIUS) < 2.*Delta);
  refine (level < FINEST && fabs (hypot (x + 0.15, y) - RADIUS) < 2.*Delta);
  fraction (f, RADIUS - fmin (hypot (x - 0.85, y), hypot (x + 0.15, y)));
  foreach()
    u.x[] = 1., dye[] = f[]*(2. + y), smoke[] = sin (2.*pi*x) + 2.;
  first_volume = statsf (f).sum, first_dye = statsf (dye).sum, first_smoke = statsf (smoke).sum;
}

// A plane shares out areas, which differ from the volumes of rings, so adaptation shifts the sums.
event adapt (i++)
{
  first_volume -= statsf (f).sum, first_dye -= statsf (dye).sum;
  astats changes = adapt_wavelet ({f}, (double[]){1e-3}, FINEST, 3);
  splits += changes.nf, merges += changes.nc;
  first_volume += statsf (f).sum, first_dye += statsf (dye).sum;
}

event finish (i = 25)
{
  expect_between ("splits and merges", min (splits, merges), 10, HUGE);
  expect_below ("error of the metric", fabs (statsf (f).volume - 0.5), 1e-14);
  // Surface tension also clamps the fraction, but not the dye.
  expect_below ("change of volume", fabs (statsf (f).sum/first_volume - 1.), 3e-4);
  expect_below ("change of dye", fabs (statsf (dye).sum/first_dye - 1.), 1e-6);
  expect_below ("change of smoke", fabs (statsf (smoke).sum/first_smoke - 1.), 1e-12);
  expect_below ("change of speed", fabs (statsf (u.x).sum/0.5 - 1.), 1e-3);

  scalar kappa[], region[];
  curvature (f, kappa);
  stats bends = statsf (kappa);
  expect_below ("curvature", fabs (bends.sum/bends.volume*RADIUS/2. - 1.), 0.02);

  // Coarse specks that touch by a corner make one region, and the drop another, across the side.
  foreach()
    region[] = f[] > 1e-6 || (y > 0.75 && fabs (x - y + 0.5) < 0.01);
  expect_between ("regions", tag (region), 2, 2);
}

int main (void)
{
  periodic (right);
  N = 8;
  rho1 = 100., rho2 = 1.;
  mu1 = mu2 = 1e-2;
  f.sigma = 1.;
  f.tracers = list_append (NULL, dye);
  TOLERANCE = 1e-6;
  run();
  free (f.tracers);
  f.tracers = NULL;
}
