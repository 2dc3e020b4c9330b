/**
Ranks run different loops. With an argument, rank 0 alone makes the call that it names. */

#include "run.h"

scalar a[], b[], c[];
const char * alone = "";

int main (int argc, char * argv[])
{
  alone = argv[argc - 1];
  if (!strcmp (alone, "periodic"))
    periodic (right), periodic (top);
  N = 128;
  run();
}

static void print_jumps (void)
{
  foreach()
    b[] = fabs (a[1] - a[-1]) + fabs (a[0,1] - a[0,-1]);
  double jumps = 0.;
  foreach (reduction(+:jumps))
    jumps += b[];
  fprintf (stderr, "jumps %g\n", jumps);
}

event branches (i = 0)
{
  if (pid() == 0)
    foreach() a[] = 1.;
  else
    foreach() a[] = 2.;
  print_jumps();

  // One loop, on different fields.
  scalar target = pid() == 0 ? a : c;
  foreach()
    target[] = 4.;
  print_jumps();

  if (pid() == 1)
    foreach()
      a[] = 7.;
  print_jumps();
}

event mistake (i = 0)
{
  double number = 0.;
  if (pid() == 0) {
    if (!strcmp (alone, "dump"))
      dump();
    if (!strcmp (alone, "statsf"))
      statsf (a);
    if (!strcmp (alone, "interpolate"))
      interpolate (a, 0.5, 0.5);
    if (!strcmp (alone, "output_field"))
      output_field ({a});
    if (!strcmp (alone, "mpi_all_reduce"))
      mpi_all_reduce (number, MPI_DOUBLE, MPI_SUM);
  }
  normf (a);
}
