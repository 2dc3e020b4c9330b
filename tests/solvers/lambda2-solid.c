// A uniform stream has no vortex beside a solid, so an isosurface of lambda2 leaves the solid bare.
// on: cpu
#include "embed.h"
#include "lambda2.h"

vector u[];
scalar l2[];

int main()
{
  origin (-0.5, -0.5);
  init_grid (16);
  solid (cs, fs, sq (x) + sq (y) - sq (0.3));
  foreach()
    u.x[] = u.y[] = cs[] > 0.;
  lambda2 (u, l2);
  double worst = 0.;
  foreach (reduction(max:worst))
    if (max (fabs (x), fabs (y)) < 0.42) // the walls do stop the stream
      worst = max (worst, fabs (l2[]));
  fprintf (stderr, "%g\n", worst);
}
