/**
# Incompressible flow on a staggered grid

In the plane, with unit density and a constant viscosity $\nu$,
$$ \partial_t u = \nabla\cdot S - \nabla p, \qquad \nabla\cdot u = 0, \qquad
   S = \nu (\nabla u + \nabla u^T) - u \otimes u. $$
Each component of $u$ lies on the faces across it, the diagonal of $S$ and $p$ in the cells, and the
rest of $S$ at the vertices, so that every derivative is a centred difference. A forward Euler step
with $\nabla\cdot S$ is followed by a [projection](../poisson.h).

The scheme is second order in space and first order in time. The step follows the Courant number
alone, so `DT` must keep it below $\Delta^2/(4 \nu)$ and $2 \nu/|u|^2$. There is no metric.

Reference: Harlow and Welch (1965), Phys. Fluids 8, 2182--2189. */

#if dimension != 2
# error "navier-stokes/mac.h needs a grid of two dimensions: navier-stokes/centered.h has three too"
#endif

#include "run.h"
#include "timestep.h"
#include "poisson.h"

scalar p[];
face vector u[];
double nu = 0.;
mgstats mgp;
double dtmax;

u.n[left] = 0.;
u.n[right] = 0.;
u.n[bottom] = 0.;
u.n[top] = 0.;

event defaults (i = 0)
{
  mgp = (mgstats){0};
  tegu_keep_mgstats (mgp);
  tegu_keep ("dtmax", dtmax);
  tegu_keep_fields ((scalar *){u});
}

event set_dtmax (i++, last)
{
  dtmax = DT;
}

event stability (i++, last)
{
  dt = dtnext (timestep (u, dtmax));
}

event advance (i++, last)
{
  scalar along_x[], along_y[];
  struct { scalar x, y; } normal = {along_x, along_y};
  vertex scalar shear[];
  foreach()
    foreach_dimension() {
      scalar stress = normal.x;
      stress[] = 2.*nu*(u.x[1] - u.x[])/Delta - sq ((u.x[] + u.x[1])/2.);
    }
  foreach_vertex()
    shear[] = nu*((u.x[] - u.x[0,-1]) + (u.y[] - u.y[-1]))/Delta -
      (u.x[] + u.x[0,-1])*(u.y[] + u.y[-1])/4.;
  foreach_face() {
    scalar stress = normal.x;
    u.x[] += dt*((stress[] - stress[-1]) + (shear[0,1] - shear[]))/Delta;
  }
}

event projection (i++, last)
{
  mgp = project (u, p, dt = dt, nrelax = mgp.nrelax);
}
