/**
# A dam break

A reservoir empties through a breach in its dam, and the bore wraps around an island. The
Saint-Venant equations give the depth `h` and the velocity `u` over the bed `zb`, in metres and
seconds. The first argument, if any, is the number of cells along a side. */

#include "saint-venant.h"

int main (int argc, char * argv[])
{
  size (200.);
  G = 9.81;
  init_grid (argc > 1 ? atoi (argv[1]) : 128);
  run();
}

event init (i = 0)
{
  foreach() {
    bool dam = fabs (x - 70.) < 3. && fabs (y - 110.) > 20.;
    double island = 9.*exp (- (sq (x - 130.) + sq (y - 95.))/sq (12.));
    zb[] = dam ? 14. : island;
    h[] = max ((x < 70. ? 10. : 2.) - zb[], 0.);
  }
}

/**
The walls are closed, so the volume stays the same. */

event report (t += 2.)
  fprintf (stderr, "t = %2g s, volume = %.4g m3, speed = %.1f m/s\n",
           t, statsf (h).sum, normf (u.x).max);

/**
The picture shows the level of the water. Dry land is black. */

event picture (t = 10.)
{
  scalar surface[], wet[];
  foreach()
    surface[] = zb[] + h[], wet[] = h[] - 0.01;
  output_ppm (surface, file = "dam.png", n = 512, min = 1., max = 10., mask = wet, linear = true);
}
