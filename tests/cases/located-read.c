// Host code reads a field through locate(), with no loop around it, after the device wrote it.
// on: cpu double single
#include "utils.h"

scalar a[];

double probe (double px, double py)
{
  Point point = locate (px, py);
  return point.level < 0 ? nodata : a[];
}

int main()
{
  init_grid (8);
  for (int pass = 1; pass <= 3; pass++) {
    foreach()
      a[] = pass*(x + 10.*y);
    fprintf (stderr, "%g\n", probe (0.3, 0.8));
  }
}
