// Shallow water on a sphere. A zonal flow u = U cos(latitude) is steady if the depth is
// H - (U sin(latitude))^2/(2 g) (Williamson and others, 1992, case 2, without rotation).
// on: cpu
// grids: multigrid quadtree

#include "spherical.h"
#include "saint-venant.h"
#include "expect.h"

double error;

double steady_depth (double latitude)
{
  return 1. - sq (0.5*sin (latitude*pi/180.))/2.;
}

event init (i = 0)
{
#if TREE
  refine (fabs (x - 10.) < 20. && fabs (y - 20.) < 15. && (1 << level) == N);
#endif
  foreach()
    h[] = steady_depth (y), u.x[] = 0.5*cos (y*pi/180.);
  double band = 2.*pi/3.*sq (Radius)*(sin (70.*pi/180.) + sin (50.*pi/180.));
  expect_below ("area", fabs (statsf (h).volume/band - 1.), 1e-13);
}

event finish (t = 0.4)
{
  scalar miss[];
  foreach()
    miss[] = fabs (y - 10.) > 30. ? 0. : fabs (h[] - steady_depth (y)) + fabs (u.y[]);
  error = normf (miss).avg;
}

double flow_error (void)
{
  run();
  return error;
}

int main (void)
{
  Radius = 3., gradient = NULL;
  size (120.);
  origin (-60., -50.);
  periodic (right);
  expect_order ("zonal flow", flow_error, 8, 2.);
}
