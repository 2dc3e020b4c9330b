/**
The last rank fails in the way that the argument names, while the others wait for it. With
`open`, each rank only opens its device. */

#include "gpu/device/device.h"

scalar a[];

int main (int argc, char * argv[])
{
  const char * way = argc > 1 ? argv[1] : "";
  if (!strcmp (way, "open"))
    return !tegu_device();
  init_grid (strcmp (way, "starved") ? 32 : 8);
  if (pid() == npe() - 1) {
    if (!strcmp (way, "exit"))
      exit (3);
    if (!strcmp (way, "leave"))
      return 0;
  }
  int forbidden = strcmp (way, "assert") ? -1 : N + GHOSTS - 1;
  foreach() {
    assert (point.i != forbidden);
    a[] = x;
  }
  double sum = 0;
  foreach (reduction(+:sum))
    sum += a[1];
  fprintf (stderr, "sum %g\n", sum);
}
