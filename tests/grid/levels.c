// Restriction of each kind of field, prolongation, and the walk over all levels.
// grids: multigrid multigrid3D
#include "ghosts.h"

scalar a[];
face vector w[];
vertex scalar corner[];

a[left] = dirichlet (2.);

void show_level (scalar s, int l)
{
  double total = 0.;
  foreach_level (l, reduction(+:total))
    total += (s[] + 0.5*s[1] + (s.d.x ? 0. : 0.25*s[-1]))*slope (x, y, z);
  fprintf (stderr, "%s on level %d: %.7g\n", s.name, l, total);
}

int main()
{
  init_grid (7);
  fprintf (stderr, "N %d depth %d cells %ld\n", N, depth(), grid->tn);
  foreach()
    a[] = sq(slope (x, y, z));
  foreach_face()
    w.x[] = sq(slope (x, y, z));
  foreach_vertex()
    corner[] = sq(slope (x, y, z));
  restriction ({a, w, corner, unity});
  for (scalar s in {a, w.x, corner})
    show_level (s, 1);

  foreach_level (1)
    a[] = 0.;
  restriction ({a});
  show_level (a, 1); // skipped, since level loops mark nothing

  set_dirty_stencil (a);
  scalar detail[], rebuilt[];
  rebuilt[left] = dirichlet (2.);
  wavelet (a, detail);
  show_level (detail, 2);
  inverse_wavelet (rebuilt, detail);
  show_level (rebuilt, 3);

  a.prolongation = refine_linear;
  wavelet (a, detail);
  show_level (detail, 3);

  int visited = 0;
  double order = 0.;
  foreach_cell() {
    order += ++visited*(x + 2.*y + level);
    if (level == 1 && x > 0.5)
      continue;
  }
  fprintf (stderr, "walk %d %g\n", visited, order);
}
