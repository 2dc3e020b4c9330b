// Poisson's equation inside a six-pointed star (Johansen and Colella 1998, problem 1), with values
// or with derivatives on its surface. In 3D the fluid fills a ball.
// on: cpu

#include "embed.h"
#include "poisson.h"
#include "expect.h"

#ifndef FIRST
# define FIRST 16
#endif

scalar a[], b[];
bool by_values;

// r^4 cos(3 theta), whose Laplacian is 7 r^2 cos(3 theta), plus z^3.
double exact (double x, double y, double z)
{
  return sqrt (sq (x) + sq (y))*x*(sq (x) - 3.*sq (y)) + cube (z);
}

double laplacian (double x, double y, double z)
{
  return 7.*x*(sq (x) - 3.*sq (y))/sqrt (sq (x) + sq (y)) + 6.*z;
}

double normal_derivative (Point point, double px, double py, double pz)
{
  coord middle, n;
  embed_geometry (point, &middle, &n);
  double r = sqrt (sq (px) + sq (py)), cubic = px*(sq (px) - 3.*sq (py));
  double along = n.x*(px*cubic/r + 3.*r*(sq (px) - sq (py))) + n.y*(py*cubic/r - 6.*r*px*py);
  return dimension == 3 ? along + 3.*n.z*sq (pz) : along;
}

double inside (double x, double y, double z)
{
  double r = sqrt (sq (x) + sq (y) + sq (z));
  return (dimension == 3 ? 0.392 : 0.3 + 0.15*cos (6.*atan2 (y, x))) - r;
}

double centroid_source (Point point, double decay)
{
  coord offset = {0., 0., 0.};
  if (cs[] > 0. && cs[] < 1.) {
    coord n = facet_normal (point, cs, fs);
    plane_center (n, plane_alpha (cs[], n), cs[], &offset);
  }
  double source = laplacian (x + offset.x*Delta, y + offset.y*Delta, z + offset.z*Delta);
  return cs[]*(source + decay*exact (x, y, z));
}

// With derivatives alone, the term in lambda fixes the constant.
double largest_fluid_error (void)
{
  init_grid (N);
  solid (cs, fs, inside (x, y, z));
  fractions_cleanup (cs, fs);
  cm = cs, fm = fs;
  a.third = true;
  if (by_values)
    a[embed] = dirichlet (exact (x, y, z));
  else
    a[embed] = neumann (normal_derivative (point, x, y, z));
  double decay = by_values ? 0. : -30.;
  scalar lambda[];
  foreach()
    a[] = 0., b[] = centroid_source (point, decay), lambda[] = decay*cs[];
  mgstats solve = poisson (a, b, fs, lambda, tolerance = 1e-6);
  double largest = 0.;
  foreach (reduction(max:largest))
    if (cs[] > 0.)
      largest = fmax (largest, fabs (a[] - exact (x, y, z)));
  return solve.i <= 60 ? largest : HUGE;
}

int main (void)
{
  origin (-0.5, -0.5, dimension == 3 ? -0.5 : 0.);
  by_values = true;
  // Errors in the cut cells hardly spread from a surface with given values, so the order nears 3.
  expect_order ("dirichlet", largest_fluid_error, FIRST, 2.5);
  by_values = false;
  expect_order ("neumann", largest_fluid_error, FIRST, 2.);
}
