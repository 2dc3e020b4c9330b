// Pictures in three dimensions: a sphere's outline and shading, slices, cameras and depth.
// grids: multigrid3D
// on: cpu
#include "picture.h"

scalar ball[], distance[], height[];

static void frame (const char * camera)
{
  view (width = 160, height = 160, bg = {0, 0, 1}, camera = camera, fov = 30);
}

// The cone from the eye that touches the sphere, where it cuts the plane of the centre.
static double outline_area (double radius)
{
  return pi*sq (radius)/(1. - sq (radius/3.));
}

static void spheres (void)
{
  frame ("iso");
  draw_vof ("ball", fc = {1, 1, 0}, larger = 1.2);
  look();
  expect_near ("the outline of facets", covered_area(), outline_area (0.35), 0.012);
  isosurface ("distance", 0.35, fc = {1, 1, 0});
  look();
  expect_near ("the outline of a level set", covered_area(), outline_area (0.35), 0.012);
  expect_colour ("lit from the eye", 0., 0., 1., 1., 0.);
  // The ray to the point 0.24 of the centre's plane meets the sphere at this height.
  double slope = 0.24/3., rise = (3.*sq (slope) + sqrt (sq (0.35)*(1. + sq (slope)) - sq (0.24)))/
    (1. + sq (slope)), shade = 0.2 + 0.8*rise/0.35;
  expect_colour ("darker toward the rim", 0.24, 0., shade, shade, 0., 0.03);

  frame ("top");
  isosurface ("distance", 0.35, color = "height", min = 0, max = 0.7, map = gray, linear = true);
  look();
  expect_grey ("painted", 0., 0., 0.5);
  frame ("bottom");
  draw_vof ("ball", color = "height", min = -0.7, max = 0, map = gray, linear = true);
  look();
  expect_grey ("facets, painted", 0., 0., 0.5, 0.03);
}

static void slices (void)
{
  frame ("front");
  squares ("ball", min = -2, max = -1, map = blue_white_red, alpha = 0.5);
  look();
  expect_near ("a slice on the near side", covered_area(), sq (3./2.5), 0.01);
  squares ("height", min = -0.5, max = 0.5, map = gray, linear = true, n = {0, 1, 1});
  look();
  expect_grey ("a tilted slice", 0.2, 0.2, (0.5 + 0.2/(1. - 0.2/3.))*(0.2 + 0.8/sqrt (2.)));

  squares ("height", min = -2, max = -1, map = blue_white_red, alpha = 0.3);
  draw_vof ("ball", fc = {0, 1, 0});
  look();
  expect_colour ("the ball pierces the slice", 0., 0., 0., 1., 0.);
  expect_colour ("which hides the rest of it", 0.3, 0., 1., 0., 0.);

  frame ("right");
  squares ("z", min = -0.5, max = 0.5, map = gray, n = {1, 0, 0});
  cells (n = {1, 0, 0}, lc = {1, 0, 0}, lw = 2);
  look();
  expect_grey ("from the right", 4.5/16., 0.5/16., 0.5 - 4.5/16.);
  expect_colour ("lines lie on their slice", 4./16., 0.5/16., 1., 0., 0.);
}

int main()
{
  origin (-0.5, -0.5, -0.5);
  init_grid (16);
  fraction (ball, 0.35 - sqrt (sq (x) + sq (y) + sq (z)));
  foreach()
    distance[] = sqrt (sq (x) + sq (y) + sq (z)), height[] = y;
  spheres();
  slices();
}
