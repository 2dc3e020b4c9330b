// Every output of a tree with a mask, and a snapshot with an appendix. With an argument, the tree
// comes from that snapshot. The values are exact, so no file may depend on the number of ranks.
#include "run.h"
#include "vtk.h"

scalar a[];
vector u[];
face vector flux[];
vertex scalar corner[];
const char * source;

int main (int argc, char * argv[])
{
  source = argc > 1 ? argv[1] : NULL;
  N = 4;
  run();
}

event init (i = 0)
{
  if (source) {
    assert (restore (source));
    return 0;
  }
  refine (level < (dimension == 3 ? 5 : 7) && fabs (sqrt (sq(x - 0.3) + sq(y - 0.1) + sq(z)) - 0.4) < Delta);
  mask (x > 0.625 && y < 0.25 ? right : none);
  foreach() {
    a[] = x + 8.*y + 64.*z;
    foreach_dimension()
      u.x[] = 2.*x - 0.5;
  }
  foreach_face()
    flux.x[] = x + y;
  foreach_vertex()
    corner[] = x - y;
  boundary ({a, u, flux});
  dump ("tree.dump");
}

event outputs (i = 1)
{
  dump ("copy.dump");
  output_vti ({a, u, flux, corner}, "leaves");
  output_gfs (file = "tree.gfs", list = {a, u});
  output_ppm (a, file = "a.ppm", n = 40, min = 0, max = 9, linear = true, mask = u.x, z = 0.1);
  output_field ({a, u}, stdout, n = 20, linear = true);
}
