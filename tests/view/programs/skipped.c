// Every call of view.h, with its named arguments and blocks.
#include "view.h"

static void stretch (coord * p)
{
  p->x *= 2.;
}

static int draw_dot (double x, float colour[3] = {0})
{
  bview * view = draw();
  draw_lines (view, colour, 2) {
    glBegin (GL_POINTS);
    glvertex2d (view, x, view->lc);
    glEnd();
    view->ni += x > colour[0];
  }
  return view->ni;
}

int main()
{
  init_grid (4);
  int drawn = draw_dot (1.);
  view (fov = 20, quat = {0, 0, 0, 1}, width = 600, bg = {1, 1, 1}, camera = "iso", map = stretch);
  travelling (0., 1., tx = 0.1);
  clear();
  box (notics = true);
  cells (n = {0, 0, 1}, alpha = 0.5);
  mirror ({0, 1}) {
    translate (x = 1.)
      drawn += draw_vof ("f", "fs", filled = -1, fc = {1, 0, 0}, lw = 2);
    drawn += squares ("u.x", min = -1, max = 1, map = cool_warm, cbar = true, pos = {0, 0});
  }
  isoline ("psi", n = 21, lc = {0, 0, 0});
  isosurface ("l2", -0.01, color = "p", linear = true);
  vectors ("u", scale = 0.1);
  labels ("f");
  lines ("coast");
  colorbar (map = jet, label = "T", min = 0, max = 1);
  draw_string ("t = 0", pos = 1, size = 30);
  load (file = "view.bv");
  save ("movie.mp4", opt = "-r 10");
  printf ("%d\n", drawn);
}
