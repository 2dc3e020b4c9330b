// Implicit shallow water: a lake stays at rest around an island with steps far beyond the waves'
// limit, and a standing wave has the period 2 L/sqrt(G h).
// slow: it compiles a solver for four grids
// grids: multigrid quadtree

#include "saint-venant-implicit.h"
#include "expect.h"

#define HEIGHT 1e-3

bool is_lake;

event init (i = 0)
{
#if TREE
  refine (level < 5 && x > 0.4);
#endif
  foreach()
    if (is_lake) {
      zb[] = 1.5*exp (- 30.*(sq (x - 0.5) + sq (y - 0.5)));
      h[] = fmax (1. - zb[], 0.);
    }
    else
      h[] = 1. + HEIGHT*cos (pi*x);
}

event finish (t = 0.5)
{
  if (is_lake) {
    expect_below ("discharge of the lake", fmax (normf (q.x).max, normf (q.y).max), 1e-8);
    expect_below ("its steps", i, 30);
    return 0;
  }
  // After a quarter of the period the surface is flat, and the discharge is at its largest.
  double depth_error = 0., discharge_error = 0.;
  foreach (reduction(max:depth_error) reduction(max:discharge_error)) {
    depth_error = fmax (depth_error, fabs (h[] - 1.));
    discharge_error = fmax (discharge_error, fabs (q.x[] - HEIGHT*sin (pi*x)));
  }
  expect_below ("depth of the wave", depth_error/HEIGHT, 0.1);
  expect_below ("discharge of the wave", discharge_error/HEIGHT, 0.1);
}

int main()
{
  N = 16;
  TOLERANCE = 1e-10;
  is_lake = true, DT = 0.25;
  run();
  is_lake = false, CFLa = 0.5, TOLERANCE = 1e-7;
  run();
}
