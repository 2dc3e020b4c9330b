// Boundary conditions: where they take effect, what their expressions see, and their twins.
#include "show.h"

scalar a[], b[], rim[];
vector u[];
face vector f[];
double wall = 1.;

a[left] = dirichlet (99.);
a[left] = dirichlet (wall + y);
a[right] = neumann (x);
a[top] = 7. + a[];
u.n[top] = dirichlet (x);
u.t[top] = 1. + 2.*u.t[];
a[bottom] = u.n[] - 3.*u.t[];
f.n[left] = dirichlet (3.);

void show_ghosts (const char * what, scalar s)
{
  foreach()
    rim[] = s[-1] + 2.*s[1] + 3.*s[0,-1] + 4.*s[0,1];
  show (what, rim);
}

int main()
{
  init_grid (4);
  foreach() {
    a[] = b[] = x + y*y;
    u.x[] = y, u.y[] = 2.*x;
  }
  wall = 2.;
  show_ghosts ("scalar", a);
  show_ghosts ("tangent", u.x);
  show_ghosts ("normal", u.y);

  foreach_face()
    f.x[] = 1.;
  foreach()
    rim[] = f.x[];
  show ("on the face", rim);

  foreach_dimension()
    b[left] = dirichlet (wall);
  show_ghosts ("turned", b);

  scalar copy[];
  scalar_clone (copy, a);
  for (int side = 0; side < nboundary; side++)
    copy.boundary[side] = copy.boundary_homogeneous[side];
  foreach()
    copy[] = 5.*x;
  show_ghosts ("homogeneous", copy);
}
