/**
# A rising bubble

A light bubble rises through a liquid ten times as dense and grows a skirt, which its surface
tension is too weak to prevent. `f` is the fraction of liquid in a cell. The first argument, if any,
is the number of cells across the tank. */

#include "navier-stokes/centered.h"
#include "two-phase.h"
#include "tension.h"

u.t[bottom] = dirichlet (0.);
u.t[top] = dirichlet (0.);

int main (int argc, char * argv[])
{
  dimensions (1, 2);
  init_grid (argc > 1 ? atoi (argv[1]) : 128);
  rho1 = 1000., mu1 = 10.;
  rho2 = 100., mu2 = 1.;
  f.sigma = 4.;
  DT = 0.005;
  run();
}

event init (i = 0)
  fraction (f, sq (x - 0.5) + sq (y - 0.5) - sq (0.25));

event acceleration (i++)
{
  face vector gravity = a;
  foreach_face (y)
    gravity.y[] -= 0.98;
}

event report (t += 0.5)
{
  double volume = 0., height = 0., speed = 0.;
  foreach (reduction(+:volume) reduction(+:height) reduction(+:speed)) {
    double gas = (1. - f[])*dv();
    volume += gas, height += y*gas, speed += u.y[]*gas;
  }
  fprintf (stderr, "t = %3g, height = %.2f, speed = %.2f\n", t, height/volume, speed/volume);
}

/**
The picture shows the vorticity of the liquid, with the bubble in black. */

event picture (t = 3.)
{
  scalar omega[], liquid[];
  vorticity (u, omega);
  foreach()
    liquid[] = f[] - 0.5;
  output_ppm (omega, file = "bubble.png", n = 256, min = -4., max = 4., map = cool_warm,
              mask = liquid, linear = true);
}
