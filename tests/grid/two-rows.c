// The second ghost row, a periodic direction beside walls, and a tensor's defaults.
#define BGHOSTS 2
#include "ghosts.h"

scalar a[];
vector u[];
tensor stress[];

a[top] = dirichlet (x);
a[bottom] = neumann (1.);

int main()
{
  periodic (right);
  init_grid (8);
  face vector w[];
  foreach() {
    double factor = 1.;
    for (scalar s in {a, u, stress})
      s[] = slope (x, y, z)*factor++;
  }
  foreach_face()
    w.x[] = slope (x, y, z);
  for (scalar s in all)
    fingerprint (s, 2);
}
