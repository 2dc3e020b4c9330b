/**
# Decaying turbulence in two dimensions

Small random eddies merge into a few large ones. The energy stays nearly the same while the
enstrophy, the mean square of the vorticity, goes to the smallest scales and is lost. The first
argument, if any, is the number of cells along a side. */

#include "navier-stokes/stream.h"

int main (int argc, char * argv[])
{
  init_grid (argc > 1 ? atoi (argv[1]) : 256);
  DT = 0.1;
  run();
}

/**
The vorticity starts as a sum of short waves with random amplitudes. */

event init (i = 0)
{
  for (int m = 1; m <= 24; m++)
    for (int n = 1; n <= 24; n++) {
      double amplitude = fabs (hypot (m, n) - 20.) < 4. ? 0.3*noise() : 0.;
      if (amplitude)
        foreach()
          omega[] += amplitude*sin (m*pi*x)*sin (n*pi*y);
    }
}

event report (t += 20.)
  fprintf (stderr, "t = %3g, enstrophy = %.2f\n", t, sq (normf (omega).rms));

event film (t += 0.5)
  output_ppm (omega, file = "turbulence.mp4", min = -3., max = 3., map = cool_warm);

event picture (t = 80.)
  output_ppm (omega, file = "turbulence.png", n = 512, min = -3., max = 3., map = cool_warm,
              linear = true);
