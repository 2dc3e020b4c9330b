// Statistics, limiters, derivatives, segments and matrices.
#include "utils.h"

int main()
{
  init_grid (8);
  scalar a[], before[], omega[];
  vector u[];
  foreach()
    a[] = x < 0.2 ? nodata : sin (5.*x)*y;
  stats s = statsf (a);
  norm n = normf (a);
  fprintf (stderr, "%g %g %g %g %g\n", s.min, s.max, s.sum, s.stddev, s.volume);
  fprintf (stderr, "%g %g %g %g\n", n.avg, n.rms, n.max, n.volume);

  foreach()
    a[] = sin (5.*x)*y;
  double first = change (a, before);
  fprintf (stderr, "%g %g\n", first, change (a, before));

  double (* limiters[])(double, double, double) = {NULL, zero, minmod, minmod2, sweby, superbee};
  for (int k = 0; k < 6; k++) {
    a.gradient = limiters[k];
    gradients ({a}, {u});
    fprintf (stderr, "limiter %d: %g %g\n", k, normf (u.x).rms, normf (u.y).avg);
  }
  vorticity (u, omega);
  fields_stats ({omega});

  double length = 0.;
  coord ends[2] = {{0.1, 0.2, 0.}, {0.9, 0.8, 0.}};
  foreach_segment (ends, piece, reduction(+:length))
    length += sqrt (sq(piece[1].x - piece[0].x) + sq(piece[1].y - piece[0].y));
  fprintf (stderr, "segment %.4f\n", length);

  double m[3][3] = {{0., 2., 1.}, {1., 1., 5.}, {3., 0., 1.}};
  double singular[2][2] = {{1., 2.}, {2., 4.}};
  fprintf (stderr, "pivots %g %g\n", smatrix_inverse (3, m, 1e-10),
           smatrix_inverse (2, singular, 1e-10));
  for (int r = 0; r < 3; r++)
    fprintf (stderr, "%g %g %g\n", m[r][0], m[r][1], m[r][2]);
}
