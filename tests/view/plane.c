// Pictures in two dimensions, against areas, lengths and colours that are known.
// on: cpu
#include "picture.h"

scalar disc[], ramp[];
vector u[];

static void frame (int width = 200)
{
  view (width = width, height = 200, bg = {0, 0, 1});
}

static void shapes (void)
{
  frame (300);
  squares ("ramp", min = 0, max = 0.001, map = blue_white_red);
  look();
  expect_near ("the domain's area", covered_area(), 1., 0.005);

  frame();
  draw_vof ("disc", filled = 1);
  look();
  expect_near ("a disc", covered_area(), pi*sq (0.3), 0.002);
  draw_vof ("disc", filled = -1);
  look();
  expect_near ("all but a disc", covered_area(), 1. - pi*sq (0.3), 0.005);
  draw_vof ("disc", lw = 2);
  look();
  expect_near ("its rim", covered_area()*magnified()/2., 2.*pi*0.3, 0.03);
  isoline ("ramp", n = 3, min = 0.2, max = 0.8, lw = 2);
  look();
  expect_near ("three isolines", covered_area()*magnified()/2., 3., 0.06);
  expect_colour ("the last of them", 0.3, 0.1, 0., 0., 0.);
  isoline ("ramp", 0.8, filled = 1);
  look();
  expect_near ("beyond an isoline", covered_area(), 0.2, 0.003);
}

static void colours (void)
{
  squares ("ramp", min = 0, max = 1, map = gray);
  look();
  expect_grey ("a cell's own value", 0.265, 0., 24.5/32., 0.005);
  squares ("ramp", min = 0.7, max = 0.8, map = gray, linear = true);
  look();
  double centre = (floor (0.24*magnified()) + 0.5)/magnified();
  expect_grey ("between cells", 0.24, 0., (centre - 0.2)/0.1, 0.01);
  squares ("ramp", spread = 2, map = gray);
  look();
  expect_grey ("two deviations", 0.265, 0., 0.5 + 8.5/32.*sqrt (12.)/4., 0.01);
  squares ("y > 0 ? ramp : nodata", min = 0, max = 1, map = gray, linear = true);
  squares ("ramp", min = -2, max = -1, map = blue_white_red);
  look();
  expect_grey ("the first of two layers, up to its edge", 0.25, 0.005, 0.75);
  expect_colour ("the second, where the first has no data", 0.25, -0.01, 1., 0., 0.);
}

static void stretch (coord * p)
{
  p->y /= 4.;
}

static void transformations (void)
{
  translate (x = 0.2, y = -0.1)
    draw_vof ("disc", filled = 1, fc = {1, 0, 0});
  mirror ({1, 0}, -0.1)
    translate (x = 0.2)
      draw_vof ("disc", filled = 1, fc = {0, 1, 0});
  look();
  expect_colour ("translated", 0.48, -0.1, 1., 0., 0.);
  expect_colour ("mirrored", -0.62, 0., 0., 1., 0.);
  expect_colour ("and no further", -0.4, 0.32, 0., 0., 1.);

  view (width = 200, height = 200, fov = 40, tx = 0.5, sx = 2, psi = pi/2.);
  squares ("ramp", min = 0, max = 1, map = gray, linear = true);
  look();
  expect_grey ("shifted, stretched and rolled", 0.9, -0.5, 0.75);

  view (width = 200, height = 200, fov = 24, camera = "front");
  squares ("1", z = "x/2.", min = 0, max = 1, map = gray, linear = true);
  look();
  expect_grey ("a relief is shaded by its slope", 0., 0., 0.2 + 0.8/sqrt (1.25));
}

static void marks (void)
{
  frame();
  vectors ("u", scale = 0.01, level = 0, lw = 3);
  look();
  expect_colour ("an arrow of the mean", 0., 0.2, 0., 0., 0.);
  expect_colour ("its end", 0., 0.32, 0., 0., 1.);
  cells (lw = 2);
  look();
  expect_colour ("a line of the mesh", 4./32., 0.5/32., 0., 0., 0.);
  expect_colour ("a cell", 4.5/32., 0.5/32., 0., 0., 1.);
  box (notics = true, lw = 2);
  look();
  expect_near ("the box", covered_area()*magnified()/2., 4., 0.02);
  colorbar (map = gray, size = 4, pos = {-1, -1}, levels = 5);
  look();
  expect_grey ("a colour bar", -0.5, 0.25, 0.75);
}

// More cells than pixels, in rows longer than the runs of a selection.
static void merged_cells (void)
{
  init_grid (512);
  foreach()
    ramp[] = x + 0.5;
  view (width = 60, height = 60);
  squares ("ramp", min = 0, max = 1, map = gray);
  look();
  expect_grey ("merged cells", 0.25, 0.3, 0.75, 0.03);
  view (width = 60, height = 60, map = stretch);
  isoline ("ramp", 0.5, filled = -1);
  look();
  expect_near ("through a map", covered_area(), 0.125, 0.005);
}

int main()
{
  origin (-0.5, -0.5);
  init_grid (32);
  fraction (disc, sq (0.3) - sq (x) - sq (y));
  foreach()
    ramp[] = x + 0.5, u.x[] = x, u.y[] = 2.;
  shapes();
  colours();
  transformations();
  marks();
  merged_cells();
}
