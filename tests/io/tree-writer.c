// Writers of VTK files for trees number the vertices by the counter of their loop, _k.
// flags: -uniform=2
// grids: quadtree octree bitree
// on: cpu
#include "utils.h"

int main()
{
  init_grid (1);
  int vertices = 0, misnumbered = 0;
  foreach_vertex (serial, noauto)
    if is_vertex (cell)
      misnumbered += _k != vertices++;
  fprintf (stderr, "%d %d\n", vertices == pow (5, dimension), misnumbered);
}
