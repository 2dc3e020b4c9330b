// Chooses its finest level by the kind of grid.
#include "tree-branches.h"

int main()
{
  init_grid (8);
#if TREE && QUADTREE
  int finest = 5;
  scalar a[];
  adapt_wavelet ({a}, (double[]){1e-3}, finest);
#else
  int finest = 3;
#endif
  printf ("%d %d", finest, depth());
}
