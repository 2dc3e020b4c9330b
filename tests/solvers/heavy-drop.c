// A drop a million times denser than the still gas around it crosses a periodic box, and must keep
// its speed and its shape.
// on: cpu
// flags: -O1

#define FILTERED 0
#include "navier-stokes/centered.h"
#include "two-phase.h"
#include "navier-stokes/conserving.h"
#include "expect.h"

scalar start[];

event init (i = 0)
{
  fraction (f, sq (0.2) - sq (x - 0.5) - sq (y - 0.5));
  foreach() {
    start[] = f[];
    foreach_dimension()
      u.x[] = sq (x - 0.5) + sq (y - 0.5) < sq (0.27);
  }
}

event around (t = 1.)
{
  double volume = 0., momentum = 0., moved = 0.;
  foreach (reduction(+:volume) reduction(+:momentum) reduction(+:moved))
    volume += f[], momentum += f[]*(u.x[] + u.y[])/2., moved += fabs (f[] - start[]);
  expect_below ("change of speed", fabs (momentum/volume - 1.), 1e-3);
  expect_below ("change of shape", moved/volume, 0.05);
  FILE * file = fopen ("facets", "w");
  output_facets (f, file);
  fclose (file);
}

int main (void)
{
  N = 32;
  foreach_dimension()
    periodic (right);
  rho1 = 1e6, rho2 = 1.;
  run();
}
