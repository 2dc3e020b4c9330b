// A drop, saved under each name that is given; or with `load FILE`, what that script draws.
#include "view.h"

scalar f[], height[];
vector u[];

static void draw_all (void)
{
  view (width = 120, height = 100, fov = 30, theta = 0.3, phi = 0.2);
  box();
  draw_vof ("f", color = "height", linear = true, fc = {1, 0.5, 0});
  squares ("height + u.x", min = -1, max = 1, linear = true, alpha = 0.1);
  draw_string ("a \"drop\"", size = 12);
}

int main (int argc, char ** argv)
{
  origin (-0.5, -0.5, -0.5);
  init_grid (16);
  fraction (f, sq (0.3) - sq (x - 0.03) - sq (y - 0.02) - sq (z - 0.01));
  foreach() {
    height[] = y;
    foreach_dimension()
      u.x[] = x;
  }
  if (argc == 3 && strcmp (argv[1], "load") == 0)
    return !load (file = argv[2]);
  draw_all();
  for (int k = 1; k < argc; k++)
    save (argv[k]);
  save (fp = stdout, format = "png");
  dump();
}
