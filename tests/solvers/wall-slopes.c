// A flow that does not depend on z must be advected as in 2D, where slopes are stored in a field,
// also where it enters through a wall and across a periodic side.
// on: cpu
// grids: multigrid multigrid3D

#include "navier-stokes/centered.h"

scalar c[];
c[left] = dirichlet (y);
u.n[left] = dirichlet (1. + y);
u.n[right] = neumann (0.);

int main (void)
{
  periodic (top);
  init_grid (8);
  c.gradient = minmod2;
  dt = 0.02;
  foreach() {
    u.x[] = cos (3.*x + y), u.y[] = sin (5.*x + 2.*y);
    c[] = sq (x) + sq (y);
  }
  prediction();
  advection ({c, u.y}, uf, dt);
  for (scalar s in {c, u.y, uf.x})
    fprintf (stderr, "%s %.9f %.9f\n", s.name, statsf (s).sum, statsf (s).stddev);
}
