// distance.h, against the exact distance to a box, and beside the tip of a needle, where the normal of
// the nearest element alone would give the wrong side.
// on: cpu
// grids: multigrid multigrid3D

#include "distance.h"
#include "expect.h"

#define HALF 0.27

Array * elements;

void add (coord a, coord b, coord c)
{
  coord corners[] = {a, b, c};
  array_append (elements, corners, dimension*sizeof (coord));
}

coord * finished (void)
{
  coord end = {nodata};
  array_append (elements, &end, sizeof end);
  return (coord *) array_shrink (elements);
}

// The point (u, v), of 8 by 8, on the side of the box that lies across `axis` at `side`.
coord on_side (int axis, int side, int u, int v)
{
  double p[3] = {0.};
  p[axis] = side*HALF;
  p[(axis + 1) % dimension] = (dimension == 2 && axis == 0 ? - side : side)*HALF*(u/4. - 1.);
  if (dimension == 3)
    p[(axis + 2) % 3] = HALF*(v/4. - 1.);
  return (coord){p[0], p[1], p[2]};
}

// With `flawed`, one element is missing and one is degenerate.
coord * cube_elements (bool flawed)
{
  elements = array_new();
  for (int face = 0; face < 2*dimension; face++)
    for (int k = 0; k < (dimension == 2 ? 8 : 64); k++) {
      int axis = face/2, side = face % 2 ? 1 : -1, u = k % 8, v = k/8;
      coord a = on_side (axis, side, u, v), c = on_side (axis, side, u + 1, v + 1);
      add (a, flawed && face == 0 && k == 3 ? a : on_side (axis, side, u + 1, v), c);
      if (dimension == 3)
        add (a, c, on_side (axis, side, u, v + 1));
    }
  return finished();
}

double exact (double x, double y, double z)
{
  coord beyond = {fabs (x) - HALF, fabs (y) - HALF, fabs (z) - HALF};
  double outside = 0., least = - HUGE;
  foreach_dimension()
    outside += sq (fmax (beyond.x, 0.)), least = fmax (least, beyond.x);
  return least > 0. ? - sqrt (outside) : - least;
}

void check_box (scalar d, bool flawed)
{
  distance (d, cube_elements (flawed));
  double error = 0., wrong = 0.;
  foreach (reduction(max:error) reduction(+:wrong)) {
    if (fabs (exact (x, y, z)) < 1.49*Delta)
      error = fmax (error, fabs (d[] - exact (x, y, z)));
    wrong += d[]*exact (x, y, z) <= 0.;
  }
  expect_below ("cells on the wrong side", wrong, 0.);
  expect_below ("error near the box", error, flawed ? HALF/8. : IN_SINGLE ? 1e-7 : 1e-14);
}

void check_needle (scalar d)
{
  coord tip = {0.2}, a = {-0.4, 0.1, dimension == 2 ? 0. : -0.1}, b = {-0.4, -0.1, a.z}, c = {-0.4, 0., 0.1};
  elements = array_new();
  if (dimension == 2)
    add (tip, b, b), add (b, a, a), add (a, tip, tip);
  else
    add (tip, a, c), add (tip, c, b), add (tip, b, a), add (a, b, c);
  distance (d, finished());
  double highest = - HUGE;
  foreach (reduction(max:highest))
    if (x > tip.x)
      highest = fmax (highest, d[]);
  expect_between ("largest distance beyond the tip", highest, -0.1, -0.01);
}

int main (void)
{
  origin (-0.5, -0.5, dimension == 3 ? -0.5 : 0.);
  init_grid (16);
  scalar d[];
  check_box (d, false);
  check_box (d, true);
  check_needle (d);
}
