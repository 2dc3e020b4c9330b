/**
# Two-dimensional Euler flow, by vorticity and stream function

$$ \partial_t \omega + u\cdot\nabla\omega = 0, \qquad \nabla^2 \psi = \omega, \qquad
   u = (- \partial_y \psi, \; \partial_x \psi). $$

Each step [solves](../poisson.h) for $\psi$ and [advects](../advection.h) $\omega$. The velocity
through a face is the difference of $\psi$ between its two ends, each the mean of four cells, so its
discrete divergence is zero however loosely $\psi$ has converged. The velocity is that of the start
of the step, which makes the scheme first order in time and second order in space.

The sides are walls unless the program gives `psi` other conditions. For viscosity, call
[`diffusion()`](../diffusion.h) on `omega` in an event named `tracer_diffusion`. */

#include "advection.h"
#include "poisson.h"

scalar omega[], psi[];
scalar * tracers = {omega};
mgstats mgpsi;

psi[left] = dirichlet (0);
psi[right] = dirichlet (0);
psi[bottom] = dirichlet (0);
psi[top] = dirichlet (0);

event defaults (i = 0)
{
  CFL = 0.8;
  tegu_keep_mgstats (mgpsi);
}

event velocity (i++)
{
  mgpsi = poisson (psi, omega);
  foreach_face() {
    const coord turn = {-1., 1., 0.};
    double rise = (psi[-1,1] - psi[-1,-1]) + (psi[0,1] - psi[0,-1]);
    uf.x[] = turn.x*rise/(4.*Delta);
  }
}
