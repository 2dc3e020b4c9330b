/**
# Stokes's stream function

`axistream (u, psi)` finds the $\psi$ of an [axisymmetric](axi.h) flow, for which
$y u_x = - \partial_y \psi$ and $y u_y = \partial_x \psi$. It solves
$$ \partial_x^2 \psi + \partial_y^2 \psi - \frac{1}{y} \partial_y \psi
   = y \, (\partial_x u_y - \partial_y u_x) $$
by centred differences and [multigrid](support/mg.h). $\psi$ is zero on the axis, and the program sets
its other conditions. */

#include "support/colours.h"

static void tegu_axistream_relax (scalar * corrections, scalar * residuals, int l, void * data)
{
  NOT_UNUSED (data);
  scalar e = corrections[0], r = residuals[0];
  tegu_foreach_red_black (corrections, l) {
    double lean = Delta/(2.*y);
    e[] = (e[-1] + e[1] + (1. + lean)*e[0,-1] + (1. - lean)*e[0,1] - r[]*sq (Delta))/4.;
  }
}

static double tegu_axistream_residual (scalar * unknowns, scalar * sources, scalar * residuals,
                                       void * data)
{
  struct Poisson laplacian = {.alpha = unityf, .lambda = zeroc};
  NOT_UNUSED (data);
  residual (unknowns, sources, residuals, &laplacian);
  scalar psi = unknowns[0], r = residuals[0];
  foreach()
    r[] += (psi[0,1] - psi[0,-1])/(2.*Delta*y);
  return TEGU_UNMEASURED;
}

mgstats axistream (vector u, scalar psi)
{
  psi[bottom] = dirichlet (0.);
  scalar source[];
  foreach() {
    psi[] = 0.;
    source[] = y*((u.y[1] - u.y[-1]) - (u.x[0,1] - u.x[0,-1]))/(2.*Delta);
  }
  return mg_solve ({psi}, {source}, tegu_axistream_residual, tegu_axistream_relax, minlevel = 1);
}
