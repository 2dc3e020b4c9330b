// Keeps a list of cells, and marks cells as a program's own adaptation would.
#include "utils.h"

scalar a[];
enum { MARKED = 1 << user };

static void list_cells (void)
{
  Cache column = {0};
  foreach (serial)
    if (x > 1. - Delta)
      cache_append (&column, point, 0);
  foreach_level (1, serial)
    if (x < 0.5 && y < 0.5)
      cache_append (&column, point, 0);
  cache_shrink (&column);
  double length = 0.;
  foreach_cache (column) {
    length += Delta;
    a[] = y;
  }
  printf ("%d %g %g", column.n, length, statsf (a).sum);
  free (column.p);
}

static void mark_cells (int finest)
{
  foreach_cell()
    if (level == 2 && x < Delta) {
      aparent(0).flags |= MARKED;
      foreach_child()
        cell.flags |= MARKED;
    }
  int marked = 0, leaves = 0, at_wall = 0, coarsened = 0;
  tree->refined.n = 0;
  foreach_cell() {
    marked += (cell.flags & MARKED) != 0;
    leaves += (cell.flags & leaf) && !is_boundary (cell) && cell.pid == 0;
    at_wall += level == 2 && neighbor(-1).pid < 0;
    if (level < finest)
      refine_cell (point, all, 0, &tree->refined);
    if (!is_leaf (cell))
      coarsened += coarsen_cell (point, all);
  }
  mpi_boundary_update (all);
  printf (" %d %d %d %d", marked, leaves, at_wall, coarsened);
}

int main (int argc, char * argv[])
{
  init_grid (4);
  list_cells();
  mark_cells (atoi (argv[argc - 1]));
  init_grid (4);
  foreach_cell()
    assert (!(cell.flags & MARKED));
}
