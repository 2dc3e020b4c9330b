// Headers that programs build their own solvers from: Hessenberg systems, distances to a segment and
// a triangle, and the normal and the facet of an interface.
// on: double

int nl = 4;

#include "hessenberg.h"
#include "PointTriangle.h"
#include "myc2d.h"
#include "geometry.h"
#include "expect.h"

// The first pivot is zero, and the solution is 1, 2, 3, 4.
static double hessenberg_error (double shift)
{
  double H[nl*nl], b[nl], error = 0.;
  for (int row = 0; row < nl; row++) {
    b[row] = 0.;
    for (int column = 0; column < nl; column++) {
      H[row*nl + column] = row > column + 1 || column + row == 0 ? 0. : shift + sin (3*row + sq (column));
      b[row] += H[row*nl + column]*(column + 1);
    }
  }
  solve_hessenberg (H, b);
  for (int row = 0; row < nl; row++)
    error += fabs (b[row] - (row + 1));
  return error;
}

// Against the nearest of a lattice of the triangle's points, and the point that s and t name.
static double triangle_error (coord p)
{
  coord a = {0.2, 0.1, 0.}, b = {0.9, 0.4, 0.1}, c = {0.3, 0.8, -0.1};
  double s, t, found = PointTriangleDistance (&p, &a, &b, &c, &s, &t), least = HUGE;
#define AT(s, t) (coord){a.x + (s)*(b.x - a.x) + (t)*(c.x - a.x), a.y + (s)*(b.y - a.y) + (t)*(c.y - a.y), \
                         a.z + (s)*(b.z - a.z) + (t)*(c.z - a.z)}
  for (int m = 0; m <= 100; m++)
    for (int n = 0; m + n <= 100; n++) {
      coord sample = AT (m/100., n/100.);
      least = fmin (least, vecdist2 (p, sample));
    }
  coord named = AT (s, t);
  return fabs (found - least) + fabs (found - vecdist2 (p, named));
}

int main()
{
  init_grid (8);
  scalar c[];
  foreach()
    c[] = x < 0.5;
  double system = 0., triangle = 0., normal = 0.;
  foreach (reduction(max:system) reduction(max:triangle) reduction(max:normal)) {
    system = fmax (system, hessenberg_error (x));
    triangle = fmax (triangle, triangle_error ((coord){1.4*x - 0.2, 1.4*y - 0.3, 0.2}));
    if (fabs (x - 0.5) < Delta)
      normal = fmax (normal, fabs (mycs (point, c).x - 1.));
  }
  expect_below ("Hessenberg system", system, 1e-11);
  expect_below ("distance to a triangle", triangle, 1e-4);
  expect_below ("normal", normal, 1e-12);

  coord o = {0., 0., 0.}, a = {2., 0., 0.}, b = {0., 2., 0.}, closest;
  coord above = {0.5, 0.25, 1.}, below = {0.5, -0.25, -1.};
  double share, distance = PointSegmentDistance (&above, &o, &a, &closest, &share);
  fprintf (stderr, "%g at %g, x = %g\n", distance, share, closest.x);
  coord up = {0., 1., 0.};
  fprintf (stderr, "facets of an empty, a cut and a full cell: %g %g %g\n",
           line_length_center (up, -0.5, &closest), line_length_center (up, 0.4, &closest),
           line_length_center (up, 0.5, &closest));
  fprintf (stderr, "sides %d %d %d %d\n", PointSegmentOrientation (&above, &o, &a),
           PointSegmentOrientation (&below, &o, &a), PointTriangleOrientation (&above, &o, &a, &b),
           PointTriangleOrientation (&below, &o, &a, &b));
}
