// What does not depend on the ranks, though they differ in how many of their cells need the host.
#include "tag.h"

scalar a[], b[], m[];

static double weighted (scalar s)
{
  double sum = 0.;
  foreach (reduction(+:sum))
    sum += (s[1] + s[0,-1] + s[-1,1])*(1. + x + 2.*y);
  return sum;
}

int main (void)
{
  periodic (right);
  init_grid (128);
#if TREE
  refine (level == 7 && x + y > 0.8 && x < 0.6);
#endif
  foreach()
    a[] = (point.i*7919 + point.j*6037) % 4099/4099., m[] = sin (40.*x*y + 9.*x) > 0.2;
  char text[40];
  for (int is_dense = 0; is_dense < 2; is_dense++) {
    long calls = 0, cells = 0;
    foreach (reduction(+:cells)) {
      b[] += a[1] - a[0,-1];
      cells++;
      if (a[] > 0.995 || (is_dense && x < 0.3 && y < 0.5))
        calls++, b[] = snprintf (text, sizeof text, "%.3g", a[-1,1]);
    }
    mpi_all_reduce (calls, MPI_LONG, MPI_SUM);
    fprintf (stdout, "%ld of %ld: %.15g\n", calls, cells, weighted (b));
  }
  int count = tag (m);
  fprintf (stdout, "%d regions: %.15g\n", count, weighted (m));
  foreach()
    m[] = a[] > 0.7;
  remove_droplets (m, 2);
  fprintf (stdout, "large ones: %.15g\n", weighted (m));
}
