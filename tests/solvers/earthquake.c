// The uplift in table 2 of Okada (1985), cases 2 and 3: a fault of 3 by 2 whose lower edge is at a
// depth of 4. His x is along the strike, and counts from the lower corner.
// on: cpu single

#include "saint-venant.h"
#include "okada.h"
#include "expect.h"

Fault tabulated (double dip, double px, double py, int mode)
{
  double angle = dip*pi/180.;
  Fault source = {.depth = 4. - 2.*sin (angle), .x = 1.5 - px, .y = cos (angle) - py, .strike = 90.,
                  .dip = dip, .rake = nodata, .length = 3., .width = 2.};
  source.vU[mode] = 1.;
  return source;
}

void expect_uplift (const char * what, Fault source, double published)
{
  scalar uplift[];
  Fault list[2] = {source, {0}};
  okada (uplift, flat = true, faults = list);
  expect_below (what, fabs (statsf (uplift).max - published), 6e-6);
}

int passes = 0;

int count_passes (void)
{
  return ++passes < 3;
}

event init (i = 0)
{
  expect_uplift ("strike slip", tabulated (70., 2., 3., 0), -2.747e-3);
  expect_uplift ("dip slip", tabulated (70., 2., 3., 1), -3.564e-2);
  expect_uplift ("opening", tabulated (70., 2., 3., 2), 3.214e-3);
  expect_uplift ("vertical fault, strike slip", tabulated (90., 0., 0., 0), 0.);
  expect_uplift ("vertical fault, opening", tabulated (90., 0., 0., 2), -1.606e-2);

  // The same thrust, turned to strike north, by its middle, where a degree is a unit of length.
  Fault thrust = tabulated (70., 2., 3., 1);
  foreach()
    h[] = 1.;
  fault (x = - thrust.y, y = thrust.x, depth = 4. - sin (70.*pi/180.), centroid = true, dip = 70.,
         rake = 90., U = 2., length = 3., width = 2., R = 180./pi, iterate = count_passes);
  expect_below ("fault(), added once", fabs (statsf (eta).max - (1. - 2.*3.564e-2)), 2e-5);
  expect_between ("passes", passes, 3., 3.);
}

int main (void)
{
  N = 1;
  origin (-0.5, -0.5);
  run();
}
