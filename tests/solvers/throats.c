// Between cylinders that nearly touch, pockets of fluid are joined by gaps of an eighth of a cell.
// on: cpu
// grids: multigrid quadtree
#include "embed.h"
#include "run.h"
#include "poisson.h"
#include "expect.h"

int main (void)
{
  N = 32;
  run();
}

event init (i = 0)
{
  solid (cs, fs, hypot (4.*x - round (4.*x), 4.*y - round (4.*y)) - 0.492);
  fractions_cleanup (cs, fs);
  TOLERANCE = HUGE, NITERMIN = 10;
  scalar implied[], stated[], source[];
  stated[embed] = neumann (0);
  for (scalar s in {implied, stated}) {
    foreach()
      s[] = cs[] > 0. ? sin (20.*x + 30.*sq (y)) : 0., source[] = 0.;
    mgstats outcome = poisson (s, source, fs);
    expect_below ("what ten cycles leave of the residual", outcome.resa/outcome.resb, 1e-3);
  }
}
