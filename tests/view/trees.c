// Pictures of a tree: leaves of all sizes tile the domain, and nothing jumps between levels.
// grids: quadtree
#include "picture.h"

scalar disc[], ramp[];
vector u[];

static void fill (void)
{
  fraction (disc, sq (0.3) - sq (x) - sq (y));
  foreach()
    ramp[] = x + 0.5, u.x[] = x, u.y[] = 2.;
}

int main()
{
  origin (-0.5, -0.5);
  init_grid (8);
  refine (level < 5 && x > 0.);
  refine (level < 9 && x > 0.25 && x < 0.32 && fabs (y) < 0.03);
  fill();
  view (width = 200, height = 200, bg = {0, 0, 1});
  squares ("ramp", min = -2, max = -1, map = blue_white_red);
  look();
  expect_near ("leaves and merged cells leave no gap", covered_area(), 1., 0.005);
  squares ("level", map = gray);
  look();
  expect_grey ("a coarse leaf's level", -0.4, 0.4, 3./9.);
  expect_grey ("a fine one's", 0.28, 0., 1.);
  squares ("ramp", min = 0, max = 1, map = gray, linear = true);
  look();
  expect_grey ("left of a change of level", -0.13, 0.3, 0.37, 0.01);
  expect_grey ("right of it", -0.12, 0.3, 0.38, 0.01);
  draw_vof ("disc", filled = 1);
  look();
  expect_near ("a disc", covered_area(), statsf (disc).sum, 0.001);
  foreach()
    disc[] = x < 0.;
  draw_vof ("disc", lw = 2);
  look();
  expect_near ("an interface on faces", covered_area()*magnified()/2., 1., 0.05);
  isoline ("ramp + y", 0.5, lw = 2);
  look();
  expect_colour ("an isoline in coarse leaves", -0.25, 0.25, 0., 0., 0., 0.1);
  expect_colour ("and in fine ones", 0.25, -0.25, 0., 0., 0., 0.1);
  isoline ("x > 1/32 && x < 2/32 ? 40 : 0", 6., filled = 1);
  look();
  expect_colour ("a ridge in fine leaves", 1.5/32., 0.3, 0., 0., 0.);
  expect_colour ("leaves no shard in coarse ones", -0.01, 0.3, 0., 0., 1.);
  cells (lw = 2);
  look();
  expect_colour ("the side of a fine leaf", 13./32., 10.5/32., 0., 0., 0.);
  expect_colour ("the inside of a coarse one", -13./32., 10.5/32., 0., 0., 1.);
  vectors ("u", scale = 0.01, level = 0, lw = 3);
  look();
  expect_colour ("an arrow of the mean", 0., 0.2, 0., 0., 0.);

  mask (x < -0.25 ? left : none);
  squares ("ramp", min = -2, max = -1, map = blue_white_red);
  look();
  expect_near ("what a mask leaves", covered_area(), 0.75, 0.005);
}
