// In double precision a literal keeps all its digits, and so does a coord. Double only.
// on: cpu double
#include "utils.h"

int main()
{
  init_grid (8);
  coord shift = {3e-13, 0.};
  scalar a[];
  foreach() {
    coord p = {1.000000000002, 0.};
    a[] = (p.x + shift.x) - 1.;
  }
  fprintf (stderr, "%.2f\n", 1e12*statsf (a).max);
}
