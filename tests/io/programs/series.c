// Writes a series of VTK images up to the time in the first argument, going on from a snapshot if
// there is one. vtk_check.py knows the formulas.
#include "run.h"
#include "vtk.h"

scalar f[];
vector u[];
face vector flux[];
double last;

int main (int argc, char * argv[])
{
  assert (argc > 1);
  last = atof (argv[1]);
  origin (-1., 2., 0.5);
  size (2.);
  init_grid (16);
  free (f.name);
  f.name = strdup ("f <&\">");
  run();
}

event init (i = 0)
  restore ("series.dump");

event frame (t += 1.; t <= last)
{
  vertex scalar corner[];
  foreach()
    f[] = x + 10.*y + 100.*z + t, u.x[] = y, u.y[] = - x;
  foreach_face()
    flux.x[] = x + y;
  foreach_vertex()
    corner[] = x*y;
  output_vti ({f, u, flux, corner, unity}, "a & b.vti");
  dump ("series.dump");
  if (dimension == 2) {
    FILE * fp = fopen ("legacy.vtk", "w");
    output_vtk ({f}, 16, fp, false);
    fclose (fp);
  }
}
