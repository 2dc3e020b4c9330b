// foreach_dimension(), einstein_sum() and diagonalize().
// grids: multigrid1D multigrid multigrid3D
#include "show.h"

scalar a[], b[];
vector u[];

foreach_dimension()
static double ahead_x (Point point, scalar s)
{
  return s[1] - val (s, -1, 0, 0) + Delta_x;
}

typedef struct { coord x, y, z; } matrix;

void spelling()
{
  coord c = {1, 2, 3}, * p = &c;
  double gain_x = 10., gain_y = 20., gain_z = 30., x = 0.5;
  NOT_UNUSED (gain_y), NOT_UNUSED (gain_z);
  foreach_dimension() {
    coord named = {.x = 7.};
    fprintf (stderr, "c.x %g %g %g %g %g %d\n", c.x, p->y, gain_x, x, named.x, left);
  }
  foreach_dimension()
    foreach_dimension()
      fprintf (stderr, "nested %g\n", c.x);
#if dimension == 3
  foreach_dimension()
    foreach_dimension (2)
      fprintf (stderr, "two %g\n", c.x);
#endif
  for (int pass = 0; pass < 2; pass++)
    foreach_dimension() {
      if (c.x == 2.)
        goto skipped;
      if (pass == 1)
        break;
      fprintf (stderr, "jumps %g\n", c.x);
    skipped:;
    }
}

void sums()
{
  matrix m = {{1, 2, 3}, {4, 5, 6}, {7, 8, 10}}, product = m;
  coord v = {1, -1, 2}, w = {0};
  double trace_of = 0.;
  einstein_sum (i, j, k) {
    product.i.j = m.i.k*m.k.j;
    w.i = 1. + m.i.j*v.j;
    trace_of = 2.*m.i.i;
  }
  einstein_sum (i, j)
    fprintf (stderr, "product %g %g %g\n", product.i.j, w.i, trace_of);
}

int main()
{
  init_grid (4);
  foreach()
    a[] = x*x + 2.*y*y + 3.*z*z;
  foreach() {
    foreach_dimension()
#if dimension > 1
      u.x[] = ahead_x (point, a) + a[1,-1];
#else
      u.x[] = ahead_x (point, a);
#endif
    double d = 0.;
    diagonalize (a)
      foreach_dimension()
        d += x*(a[1] - 2.*a[] + a[-1]);
    b[] = d;
  }
  foreach_dimension()
    show ("turned", u.x);
  show ("diagonal", b);
  spelling();
  sums();
}
