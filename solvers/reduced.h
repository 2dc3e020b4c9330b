/**
# Gravity as a force on the interface

With a density that is uniform in each of [two fluids](two-phase.h), the dynamic
pressure $p_d = p - \rho\,\mathbf{G}\cdot(\mathbf{x} - \mathbf{Z})$ absorbs gravity
everywhere but on the interface. There it leaves the [force](iforce.h) of
potential
$$ \phi = (\rho_2 - \rho_1)\,\mathbf{G}\cdot(\mathbf{x} - \mathbf{Z}). $$
A flat interface is then at rest exactly. The field `p` holds $p_d$. Placing `Z` on
the resting level keeps its jump small.

Reference: Popinet, Annu. Rev. Fluid Mech. 50 (2018). */

#include "iforce.h"
#include "curvature.h"

coord G = {0., 0., 0.}, Z = {0., 0., 0.};

event acceleration (i++)
{
  coord buoyancy = {0., 0., 0.};
  foreach_dimension()
    buoyancy.x = (rho2 - rho1)*G.x;
  bool add = tegu_open_potential (f);
  position (f, f.phi, buoyancy, Z, add);
}
