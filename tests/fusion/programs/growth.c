/**
Which of four loops run depends on the step, so hardly any stretch of loops is seen twice.
Usage: `growth CELLS STEPS`. It prints the kibibytes by which the heap grew in the second half of
the run, and the statistics of a field. */

#include <malloc.h>
#include "utils.h"

scalar a[], b[];

long heap_kibibytes (void)
{
  struct mallinfo2 heap = mallinfo2();
  return (heap.uordblks + heap.hblkhd)/1024;
}

int main (int argc, char * argv[])
{
  init_grid (atoi (argv[1]));
  int steps = atoi (argv[argc - 1]);
  unsigned dice = 1;
  long largest[2] = {0, 0};
  for (int step = 0; step < steps; step++) {
    dice = dice*1103515245 + 12345;
    if (dice >> 16 & 1)
      foreach()
        b[] = a[1] + 1.;
    if (dice >> 17 & 1)
      foreach()
        a[] = b[-1]*0.5;
    if (dice >> 18 & 1)
      foreach()
        a[] += x;
    if (dice >> 19 & 1)
      foreach()
        b[] *= 0.9;
    if (step % 10 == 9) {
      statsf (a);
      long now = heap_kibibytes();
      largest[2*step/steps] = max (largest[2*step/steps], now);
    }
  }
  printf ("%ld\n", largest[1] - largest[0]);
  stats s = statsf (a);
  fprintf (stderr, "%.12g %.12g %.12g\n", s.min, s.max, s.sum);
}
