// reset() with a value that is not zero, in either precision.
// on: cpu double single
#include "utils.h"

int main()
{
  init_grid (16);
  scalar a[], b[];
  reset ({a, b}, 2.25);
  double total = 0.;
  foreach (reduction(+:total))
    total += a[] + b[]/9.;
  fprintf (stderr, "%g\n", total);
}
