// Restores a snapshot, describes its mesh, and takes the snapshot `copy`. It names no grid, and gets
// a tree because it only restores.
#include "utils.h"

scalar a[];
vector v[];

int main (int argc, char * argv[])
{
  if (argc > 2)
    periodic (right);
  assert (argc > 1 && restore (argv[1]));
  int leaves = 0, coarsest = 99;
  double error = 0.;
  foreach (reduction(+:leaves) reduction(min:coarsest) reduction(max:error)) {
    leaves++, coarsest = min (coarsest, level);
    error = max (error, fabs (a[] - x - 10.*y));
  }
  printf ("%d x %d roots, %d leaves of levels %d to %d, error %g\n", Dimensions.x, Dimensions.y, leaves,
          coarsest, depth(), error);
  dump ("copy");
}
