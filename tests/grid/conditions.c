// The ghost values that each kind of field and condition gives, corners included.
// on: cpu double
// grids: multigrid multigrid1D multigrid3D
#include "ghosts.h"

scalar plain[], fixed[];
vector u[];
face vector w[];
vertex scalar corner[];

fixed[left] = dirichlet (1. + y);
fixed[right] = neumann (2.*x - z);
u.n[right] = dirichlet (0.5);
w.n[left] = dirichlet (3. + y);
corner[right] = 7. + y;
#if dimension > 1
fixed[top] = navier (x, 0.5);
fixed[bottom] = 4. + plain[];
u.t[top] = dirichlet (x + u.t[]/4.);
w.t[bottom] = neumann (x);
#endif
#if dimension > 2
u.r[front] = dirichlet (x - y);
#endif

int main()
{
  init_grid (4);
  foreach() {
    plain[] = fixed[] = slope (x, y, z);
    foreach_dimension()
      u.x[] = sq(slope (x, y, z));
  }
  foreach_face()
    w.x[] = slope (x, y, z);
  foreach_vertex()
    corner[] = slope (x, y, z);
  for (scalar s in all)
    fingerprint (s, 1);

  // What multigrid corrections get.
  for (int side = 0; side < nboundary; side++)
    fixed.boundary[side] = fixed.boundary_homogeneous[side];
  boundary_level ({fixed}, -1);
  fingerprint (fixed, 1);
}
