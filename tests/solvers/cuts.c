// Cut cells against quadrature, and fractions, areas, curvatures and regions of balls against
// their exact values.
// on: cpu
// grids: multigrid multigrid3D
// flags: -O1

#include "curvature.h"
#include "tag.h"
#include "expect.h"

#define RADIUS 0.3
#define BALL (dimension == 2 ? pi*sq (RADIUS) : 4./3.*pi*cube (RADIUS))

scalar c[];

double distance (double x, double y, double z)
{
  return sqrt (sq (x - 0.513) + sq (y - 0.478) + (dimension == 3 ? sq (z - 0.507) : 0.));
}

// The volume and the moments of the fluid, by the midpoint rule across x, and exactly along it.
double integrate (coord n, double alpha, coord * moment)
{
  int rows = 200, layers = dimension == 3 ? rows : 1;
  double volume = 0., weight = 1./(rows*layers);
  moment->x = moment->y = moment->z = 0.;
  for (int j = 0; j < rows; j++)
    for (int k = 0; k < layers; k++) {
      double y = (j + 0.5)/rows - 0.5, z = (k + 0.5)/layers - 0.5;
      double end = clamp ((alpha - n.y*y - n.z*z)/n.x, -0.5, 0.5);
      double length = (n.x > 0. ? end + 0.5 : 0.5 - end)*weight;
      volume += length;
      moment->x += length*(n.x > 0. ? end - 0.5 : end + 0.5)/2.;
      moment->y += length*y, moment->z += length*z;
    }
  return volume;
}

// Moving a plane sweeps its area, which gives the facet from the volume integrals.
double plane_error (coord n, double alpha)
{
  coord moment, ahead, behind, centroid, centre;
  double volume = integrate (n, alpha, &moment), shift = 0.004;
  double swept = integrate (n, alpha + shift, &ahead) - integrate (n, alpha - shift, &behind);
  plane_center (n, alpha, volume, &centroid);
  double facet = plane_area_center (n, alpha, &centre)*2.*shift/sqrt (sq (n.x) + sq (n.y) + sq (n.z));
  double error = fabs (plane_volume (n, alpha) - volume) + fabs (facet - swept);
  foreach_dimension()
    error += fabs (centroid.x*volume - moment.x) + fabs (centre.x*facet - (ahead.x - behind.x));
  return error;
}

void check_planes (void)
{
  double quadrature = 0., inverse = 0.;
  for (int trial = 0; trial < 20000; trial++) {
    double scale = pow (10., - (trial % 5)*(trial % 4));
    coord n = {trial % 2 ? 0.7 : -0.7, trial % 7 ? noise() : 0., dimension == 3 ? noise() : 0.};
    n.y *= scale, n.z *= trial % 3 ? 1. : scale;
    double fraction = (1. + noise())/2., alpha = plane_alpha (fraction, n);
    inverse = fmax (inverse, fabs (plane_volume (n, alpha) - fraction));
    if (trial < 60 && fraction > 0.02 && fraction < 0.98)
      quadrature = fmax (quadrature, plane_error (n, alpha));
  }
  expect_below ("planes against quadrature", quadrature, 1e-4);
  expect_below ("plane_alpha inverts plane_volume", inverse, IN_SINGLE ? 1e-6 : 1e-14);
}

double volume_error (void)
{
  init_grid (N);
  fraction (c, RADIUS - distance (x, y, z));
  return fabs (statsf (c).sum/BALL - 1.);
}

// Exact fractions are needed here: the level set's own error is of the order of the curvature's.
void fill_ball (double radius)
{
  foreach() {
    double outside = distance (x, y, z) - radius;
    c[] = outside < 0.;
    if (fabs (outside) < Delta) {
      int parts = dimension == 2 ? 64 : 8, layers = dimension == 2 ? 1 : parts;
      double sum = 0., h = Delta/parts;
      for (int part = 0; part < parts*parts*layers; part++) {
        coord n = {x + h*(part % parts + 0.5) - Delta/2. - 0.513,
                   y + h*(part/parts % parts + 0.5) - Delta/2. - 0.478,
                   dimension == 2 ? 0. : z + h*(part/parts/parts + 0.5) - Delta/2. - 0.507};
        double r = sqrt (sq (n.x) + sq (n.y) + sq (n.z));
        sum += plane_volume (n, (radius - r)*r/h);
      }
      c[] = sum/(parts*parts*layers);
    }
  }
}

// The root mean square of the relative error.
double ball_curvature (double radius, cstats * methods)
{
  fill_ball (radius);
  scalar kappa[];
  *methods = curvature (c, kappa);
  double squares = 0.;
  foreach (reduction(+:squares))
    if (kappa[] != nodata)
      squares += sq (kappa[]*radius/(dimension - 1) - 1.);
  return sqrt (squares/(methods->h + methods->f + methods->a + methods->c));
}

double curvature_error (void)
{
  cstats methods;
  init_grid (N);
  return ball_curvature (RADIUS, &methods);
}

void check_small_balls (void)
{
  cstats methods;
  init_grid (16);
  expect_below ("curvature at a radius of 2.5 cells", ball_curvature (2.5/16., &methods), 0.3);
  expect_between ("cells with a fit or an average", methods.f + methods.a, 1, HUGE);
  expect_below ("curvature at a radius of 1.2 cells", ball_curvature (1.2/16., &methods), 0.7);
  expect_between ("cells with a fit of centroids", methods.c, 1, HUGE);
}

void check_surface (void)
{
  init_grid (32);
  fraction (c, RADIUS - distance (x, y, z));
  expect_below ("area", fabs (interface_area (c)*RADIUS/(dimension*BALL) - 1.), 0.02);

  scalar level[];
  position (c, level, (coord){0., 2., 0.}, (coord){0., 0.478, 0.});
  expect_below ("top of the ball", fabs (statsf (level).max/(2.*RADIUS) - 1.), 0.005);

  FILE * file = tmpfile();
  output_facets (c, file);
  rewind (file);
  double worst = 0.;
  int vertices = 0;
  for (coord p = {0}; fscanf (file, "%lf %lf", &p.x, &p.y) == 2; vertices++) {
    if (dimension == 3 && fscanf (file, "%lf", &p.z) != 1)
      break;
    worst = fmax (worst, fabs (distance (p.x, p.y, p.z) - RADIUS)*N);
  }
  fclose (file);
  expect_below ("cells between facets and the ball", vertices > 100 ? worst : HUGE, 0.15);
}

// A ring, a speck, two cells that touch by a corner, and a band cut by the periodic side.
void check_regions (void)
{
  periodic (right);
  init_grid (32);
  foreach() {
    int i = x*32., j = y*32., k = z*32.;
    c[] = fabs (distance (x, y, z) - 0.25) < 0.04 || (j < 3 && (i < 5 || i > 26)) ||
      (k == 0 && ((i == 8 && j == 29) || (i == 20 && j == 29) || (i == 21 && j == 30)));
  }
  scalar label[];
  foreach()
    label[] = c[];
  expect_between ("regions", tag (label), 4, 4);
  expect_between ("number of the band's far half", interpolate (label, 30./32., 1./32., 0.5), 1, 1);
  double before = statsf (c).sum;
  remove_droplets (c);
  expect_between ("cells removed", (before - statsf (c).sum)*pow (N, dimension), 2.99, 3.01);
}

int main (void)
{
  check_planes();
  expect_order (dimension == 2 ? "disc" : "ball", volume_error, 16, 2.);
  expect_order (dimension == 2 ? "curvature" : "curvature3D", curvature_error, 16, 2.);
  check_small_balls();
  check_surface();
  check_regions();
}
