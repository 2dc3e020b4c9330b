/**
# Viscous diffusion around solids

With [embed.h](embed.h), `viscosity()` takes one backward Euler step of
$$ \rho \, \partial_t u = \nabla\cdot(\mu \nabla u), $$
which is the full stress only where $\mu$ is uniform. Each component is then a
[Poisson--Helmholtz problem](poisson.h) with $\alpha = \mu$ and $\lambda = - \rho/\Delta t$, and
they are solved together. In [axisymmetric coordinates](axi.h) the radial one gains $- \mu u_y/y^2$.

`mu` includes `fm` and `rho` includes `cm`. The residual is a momentum, $\rho u$, and is bounded by
`TOLERANCE_MU`, or by `TOLERANCE` if that is zero. A solid without conditions on `u` lets the fluid
slip. */

#include "poisson.h"

double TOLERANCE_MU = 0.;

static void tegu_scale_fields (scalar * list, double factor)
{
  foreach()
    for (scalar s in list)
      s[] *= factor;
}

mgstats viscosity (vector u, (const) face vector mu, (const) scalar rho, double dt, int nrelax = 4,
                   scalar * res = NULL)
{
  if (dt == 0.)
    return (mgstats){.nrelax = nrelax};
  vector source[];
  scalar inertia[];
  foreach() {
    inertia[] = - rho[]/dt;
    foreach_dimension()
      source.x[] = inertia[]*u.x[];
  }
  vector lambda;
  foreach_dimension()
    lambda.x = inertia;
#if AXI
  scalar radial[];
  foreach()
    radial[] = inertia[] - tegu_cell_coefficient (point, mu)*sq (cs[])/(cm[] + SEPS);
  lambda.y = radial;
#endif

  scalar * lambdas = (scalar *){lambda};
  struct Poisson problem = {.alpha = mu, .lambda = inertia, .tegu_lambdas = lambdas, .res = res,
                            .tolerance = (TOLERANCE_MU ? TOLERANCE_MU : TOLERANCE)/dt,
                            .nrelax = nrelax};
  if (u.x.boundary[embed] != antisymmetry)
    problem.embed_flux = embed_flux;
  mgstats outcome = tegu_poisson_solve ((scalar *){u}, (scalar *){source}, problem);
  outcome.resb *= dt, outcome.resa *= dt, outcome.sum *= - dt;
  if (res)
    tegu_scale_fields (res, - dt);
  return outcome;
}
