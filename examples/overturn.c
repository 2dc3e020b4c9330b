/**
# Heavy fluid over light

A fluid rests on one that is a third as dense, and a ripple between them grows into the mushrooms of
the Rayleigh-Taylor instability. The mesh follows the interface and the eddies. `f` is the fraction
of heavy fluid in a cell. The first argument, if any, is the finest level. With `-Ddimension=3` the
same program runs in three dimensions. */

#include "navier-stokes/centered.h"
#include "two-phase.h"
#include "tension.h"
#include "view.h"

int finest = dimension == 2 ? 7 : 5;

int main (int argc, char * argv[])
{
  if (argc > 1)
    finest = atoi (argv[1]);
  origin (-0.5, -0.5, -0.5);
  init_grid (1 << min (finest, 4));
  rho1 = 3., mu1 = 1e-3;
  rho2 = 1., mu2 = 1e-3;
  f.sigma = 3e-4;
  DT = 0.01;
  run();
}

astats follow_the_flow (void)
{
  return adapt_wavelet ({f, u}, (double[]){1e-3, 6e-3, 6e-3, 6e-3}, finest, 3);
}

event init (i = 0)
  for (int pass = 0; pass < finest; pass++) {
    fraction (f, y - 0.02*(cos (4.*pi*x) + (dimension == 3)*cos (4.*pi*z)));
    follow_the_flow();
  }

event acceleration (i++)
{
  face vector gravity = a;
  foreach_face (y)
    gravity.y[] -= 1.;
}

event adapt (i++)
  follow_the_flow();

event report (t += 0.4)
{
  double volume = 0., height = 0.;
  foreach (reduction(+:volume) reduction(+:height))
    volume += f[]*dv(), height += y*f[]*dv();
  fprintf (stderr, "t = %3g, volume = %.3f, height = %.3f, leaves = %ld\n",
           t, volume, height/volume, (long) grid->tn);
}

/**
In two dimensions the left half shows the mesh, and the right half the vorticity, which is lifted
a little to hide the mesh's lines. In three, the interface is painted with the vertical speed. */

event picture (t = 2.)
{
#if dimension == 2
  scalar omega[];
  vorticity (u, omega);
  view (fov = 19.2, width = 720, height = 720);
  translate (z = 0.004) {
    draw_vof ("f", lw = 1.5);
    squares ("x > 0 ? omega : nodata", min = -25, max = 25, map = cool_warm, linear = true);
  }
  cells (lc = {0.25, 0.3, 0.4}, lw = 0.4);
  draw_vof ("f", filled = 1, fc = {0.65, 0.8, 0.95});
#else
  view (theta = 0.5, phi = 0.3, fov = 29, ty = 0.03, width = 720, height = 720, bg = {1, 1, 1});
  draw_vof ("f", color = "u.y", min = -0.6, max = 0.6, map = cool_warm, linear = true);
  box (notics = true);
#endif
  save ("overturn.png");
}
