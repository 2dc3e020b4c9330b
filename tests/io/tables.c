// Sampled values in each text and binary table, inside and outside the domain.
// on: cpu double single
// grids: multigrid multigrid3D
#include "utils.h"

scalar f[], hole[];
face vector flux[];

int main()
{
  origin (-1., 2., -0.4);
  size (4.);
  init_grid (8);
  foreach()
    f[] = x + 10.*y + x*y + 3.*z, hole[] = x - 0.1;
  foreach_face()
    flux.x[] = 2.*x + y;
  output_field ({f, flux.x}, stderr, n = 2);
  output_field ({f, flux}, stderr, n = 3, linear = true, box = {{0.1, 2.6}, {3.4, 4.9}});
  output_grd (f, stderr, Delta = 1., mask = hole);
  output_grd (f, stderr, Delta = 0.75, linear = true, box = {{-1., 2.}, {4., 4.}});
  output_cells (stderr, (coord){0.25, 2.25, -0.15}, 0.1);

  output_matrix (f, n = 3, linear = true, file = "matrix", box = {{0., 3.}, {3., 5.}});
  FILE * fp = fopen ("matrix", "r");
  float value;
  while (fread (&value, sizeof value, 1, fp) == 1)
    fprintf (stderr, "%g\n", value);
  fclose (fp);
}
