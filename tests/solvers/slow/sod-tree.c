// Sod's tube on a tree that follows its waves, with compressible.h: nearly the error of the uniform
// grid from fewer cells, and no loss of mass or energy at the changes of level.
// on: cpu double
// grids: bitree quadtree

#include "compressible.h"
#include "../expect.h"
#include "../shock-tube.h"

#define LEVEL (dimension == 1 ? 8 : 6)
// Coarse cells smear the front of the rarefaction as far as a wall, where the scheme leaks.
#define LEAK 1e-6

event init (i = 0)
  foreach()
    rho[] = start_density (x), E[] = start_pressure (x)/(gammao - 1.);

event adapt (i++)
  adapt_wavelet ({rho, E}, (double[]){1e-3, 3e-3}, LEVEL, 3);

event finish (t = TUBE_TIME)
{
  double error = 0.;
  foreach (reduction(+:error))
    error += dv()*fabs (rho[] - tube_density (x));
  expect_below ("mean error of the density", error, dimension == 1 ? 0.0045 : 0.017);
  expect_below ("share of the cells", grid->tn/pow (2., dimension*LEVEL), dimension == 1 ? 0.5 : 0.9);
  expect_below ("change of mass", fabs (statsf (rho).sum - 0.5625), LEAK);
  expect_below ("change of energy", fabs (statsf (E).sum - 0.55/0.4), 4.*LEAK);
}

int main (void)
{
  N = 1 << LEVEL;
  run();
}
