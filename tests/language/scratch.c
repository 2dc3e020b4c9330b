// Outer variables that are only scratch space stay on the device. The last two loops carry a value
// out, and are the only ones that may run on the host.
// fallbacks: 2
#include "show.h"

scalar a[], b[];
double global_scratch;

int main()
{
  init_grid (4);
  double radius;
  int k;
  coord normal = {0., 0., 4.};
  scalar from, to;
  foreach() {
    radius = x + y;
    global_scratch = 2.*radius;
    foreach_dimension()
      normal.x = global_scratch;
    a[] = normal.x + normal.y + normal.z;
    for (k = 0; k < 3; k++)
      a[] += k;
    for (from, to in {a}, {b})
      to[] = 2.*from[];
  }
  for (k = 0; k < 2; k++)
    show ("private", b);

  double latest = 0.;
  foreach()
    latest = x + 2.*y;
  int visited = 0;
  foreach()
    a[] = visited++;
  show ("in order", a);
  fprintf (stderr, "latest %g\n", latest);
}
