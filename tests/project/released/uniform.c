// The calls of an adaptive program with pictures, under -uniform=4 and -no-view.
#include "run.h"
#include "view.h"

scalar s[];

int main (void)
{
  init_grid (4);
  refine (x < 0.5 && level < 4);
  unrefine (x > 0.5);
  astats changes = adapt_wavelet ({s}, (double[]){1e-3}, maxlevel = 4, minlevel = 1, list = all);
  Cache cache = {0};
  foreach (serial) {
    cache_append (&cache, point, 0);
    if (cell.flags & (1 << user))
      refine_cell (point, all, 0, NULL), coarsen_cell (point, all);
  }
  cache_shrink (&cache);
  int cells = 0;
  foreach_cache (cache)
    cells += point.level == 4;
  free (cache.p);
  view (fov = 20);
  squares ("s");
  save ("never.png");
  fprintf (stderr, "%d cells, %d changed\n", cells, changes.nf + changes.nc);
}
