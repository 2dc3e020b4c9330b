// A picture of each kind of drawing on a tree, and each rank's facets and outlines.
#include "view.h"

scalar f[], ramp[];
vector u[];

int main()
{
  origin (-0.5, -0.5, -0.5);
  init_grid (8);
  refine (level < (dimension == 3 ? 5 : 6) && fabs (sqrt (sq(x - 0.03) + sq(y) + sq(z)) - 0.3) < Delta);
  fraction (f, sq(0.3) - sq(x - 0.03) - sq(y) - sq(z));
  foreach() {
    ramp[] = x + y*y;
    foreach_dimension()
      u.x[] = x;
  }
  view (width = 120, height = 100, fov = 30, theta = dimension == 3 ? 0.3 : 0.);
#if dimension == 3
  isosurface ("ramp", 0.1, color = "u.y");
#else
  isoline ("ramp", n = 5);
#endif
  box();
  save ("levels.ppm");
  draw_vof ("f", color = "ramp", linear = true);
  save ("interface.ppm");
  squares ("ramp + u.x", linear = true);
  save ("squares.ppm");
  cells (alpha = 0.01);
  save ("cells.ppm");
  vectors ("u", scale = 0.1);
  save ("vectors.ppm");
#if dimension == 2
  vectors ("u", scale = 0.3, level = 2);
  save ("coarse-vectors.ppm");
#endif

  FILE * fp = lfopen ("facets", "w");
  output_facets (f, fp);
  fclose (fp);
  fp = lfopen ("outlines", "w");
  output_cells (fp);
  fclose (fp);
}
