// Loops that need the host in a few cells. Each prints what depends on the order of its cells.
#include "fractions.h"

scalar f[], a[], b[];

static void section (const char * name)
{
  printf ("-- %s\n", name);
}

static void print_sum (scalar s)
{
  double sum = 0.;
  foreach (reduction(+:sum))
    sum += s[]*(1. + point.i);
  printf ("sum %.5g\n", sum);
}

static void printing (void)
{
  section ("facets");
  output_facets (f, stdout);
  section ("a warning in a loop that writes and reduces");
  double most = 0.;
  long cells = 0;
  foreach (reduction(max:most) reduction(+:cells)) {
    b[] += a[1] - a[-1];
    cells++;
    if (a[] > most)
      most = a[];
    if (a[] > 0.999) {
      printf ("%g %g %g: %.9g %.9g\n", x, y, z, b[], a[0,1]);
      b[] = 7.;
    }
  }
  printf ("%.6g %d\n", most, cells == grid->tn);
  print_sum (b);
}

#if !QUICK
static void other_points (void)
{
  section ("faces");
  foreach_face()
    if (a[] + a[-1] > 1.99)
      printf ("%g %g %g %.9g\n", x, y, z, a[-1]);
  section ("vertices");
  foreach_vertex (serial)
    if (fabs (x + y - 1.) < 0.01 && z < 0.1)
      printf ("%g %g %g\n", x, y, z);
  section ("a side");
  foreach_boundary (top)
    printf ("%g %g %.9g\n", x, z, a[0,1]);
}

static void changes (void)
{
  section ("random numbers");
  srand (1);
  foreach()
    b[] = a[] > 0.995 ? rand() % 100 : 1.;
  print_sum (b);
  section ("a count, and a list");
  int count = 0;
  Array * list = array_new();
  foreach (serial)
    if (a[] > 0.99 && count++ % 3 == 0)
      array_append (list, &x, sizeof x);
  for (size_t n = 0; n < list->len/sizeof (double); n++)
    printf ("%g\n", ((double *) list->p)[n]);
  array_free (list);
  section ("a running total");
  double total = 0.;
  foreach (reduction(+:total))
    if (a[] > 0.998) {
      total += a[];
      printf ("%.9g\n", total);
    }
  section ("a test that the loop changes through a pointer");
  double * limits = qcalloc (4096, double), * next = limits;
  limits[3] = 0.995;
  foreach_face (serial)
    if (a[] > limits[3] && next < limits + 4096) {
      *next++ = 0.98;
      printf ("%g %g %g\n", x, y, z);
    }
  free (limits);
  section ("in order");
  count = 0;
  foreach (serial)
    if (a[] > 0.998)
      b[] = ++count;
  print_sum (b);
}
#endif

int main (void)
{
  periodic (right);
  init_grid (dimension == 3 ? 32 : 128);
#if TREE
  int coarse = depth();
  refine (level == coarse && x + y > 0.8 && x < 0.6);
#endif
  fraction (f, sq (0.1) - sq (x - 0.4) - sq (y - 0.4) - sq (z - 0.4*(dimension > 2)));
  foreach()
    a[] = (point.i*7919 + point.j*6037 + point.k*1009) % 4099/4099., b[] = x;
  printing();
#if !QUICK
  other_points();
  changes();
#endif
}
