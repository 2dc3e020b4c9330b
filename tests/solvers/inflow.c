// A layer that ends within a cell enters through one side and leaves through the other, with a
// tracer. The corner of its front tilts the planes behind it a little, which sets the tolerances.
// grids: multigrid1D cartesian

#include "advection.h"
#include "vof.h"
#include "expect.h"

#define START 0.25
#define DEPTH (dimension == 1 ? 1. : 0.37)

scalar f[], dye[];
scalar * interfaces = {f}, * tracers = NULL;

double layer (double y, double size)
{
  return dimension == 1 ? 1. : clamp ((DEPTH - y)/size + 0.5, 0., 1.);
}

f[left] = layer (y, Delta);
dye[left] = 4.*layer (y, Delta);

event init (i = 0)
{
  foreach_face (x)
    u.x[] = 1.;
  foreach()
    f[] = (x < START)*layer (y, Delta), dye[] = 4.*f[];
}

event entering (t = 0.4)
{
  expect_below ("volume let in", fabs (statsf (f).sum/((START + t)*DEPTH) - 1.), 1e-4);
  expect_below ("dye let in", fabs (statsf (dye).sum/(4.*(START + t)*DEPTH) - 1.), 1e-4);
}

event through (t = 2.)
{
  double worst = 0.;
  foreach (reduction(max:worst))
    worst = fmax (worst, fabs (f[] - layer (y, Delta)));
  expect_below ("steady layer", worst, 1e-4);
}

int main (void)
{
  N = 16;
  f.tracers = {dye};
  run();
}
