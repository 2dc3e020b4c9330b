/**
# The Taylor-Green vortex

Eight smooth vortices in a periodic cube stretch one another and break down, at a Reynolds number of
400. The first argument, if any, is the number of cells along a side. */

#include "grid/multigrid3D.h"
#include "navier-stokes/centered.h"
#include "vtk.h"

int main (int argc, char * argv[])
{
  size (2.*pi);
  foreach_dimension()
    periodic (right);
  init_grid (argc > 1 ? atoi (argv[1]) : 64);
  const face vector viscosity[] = {1./400., 1./400., 1./400.};
  mu = viscosity;
  DT = 0.1;
  run();
}

event init (i = 0)
{
  foreach() {
    u.x[] = sin (x)*cos (y)*cos (z);
    u.y[] = - cos (x)*sin (y)*cos (z);
  }
}

/**
Open `taylor-green.pvd` in ParaView to see the velocity and the pressure in three dimensions. */

event report (t += 2.)
{
  double energy = 0.;
  foreach (reduction(+:energy))
    foreach_dimension()
      energy += sq (u.x[])*dv()/2.;
  fprintf (stderr, "t = %g, energy = %.3f\n", t, energy/cube (L0));
  output_vti ({u, p}, "taylor-green");
}

/**
The picture shows the vorticity about z, on a slice. */

event picture (t = 8.)
{
  scalar omega[];
  vorticity (u, omega);
  output_ppm (omega, file = "taylor-green.png", n = 512, z = pi/4., min = -3., max = 3.,
              map = cool_warm, linear = true);
}
