/**
# Two incompressible fluids, with momentum as the unknown

This is [all-mach.h](all-mach.h) for fluid 1 ($f = 1$) and fluid 2 ($f = 0$), with
$$ \rho = f\rho_1 + (1 - f)\rho_2, \qquad \mu = f\mu_1 + (1 - f)\mu_2. $$
Define the macros `rho(f)` or `mu(f)` before this header for another rule. The momenta
$f \rho_1 u$ and $(1 - f) \rho_2 u$ travel as [tracers](vof.h) of the fraction, with minmod slopes,
so mass and momentum share their fluxes. The program sets `q`, which is $\rho u$.

Reference: Fuster and Popinet (2018), J. Comput. Phys. 374, 752--768. */

#include "support/phases.h"

double rho1 = 1., rho2 = 1., mu1 = 0., mu2 = 0.;
face vector muv[];

#ifndef rho
# define rho(f) (rho2 + (rho1 - rho2)*clamp (f, 0., 1.))
#endif
#ifndef mu
# define mu(f) (mu2 + (mu1 - mu2)*clamp (f, 0., 1.))
#endif

event defaults (i = 0)
{
  mu = muv;
  theta = 1.;
  for (scalar component in {q})
    component.gradient = minmod2;
}

event vof (i++)
{
  vector second[];
  foreach() {
    double density = rho (f[]);
    foreach_dimension() {
      second.x[] = (1. - f[])*rho2/density*q.x[];
      q.x[] *= f[]*rho1/density;
    }
  }
  tegu_advect_phases (second, i);
}

event properties (i++)
{
  foreach_face() {
    double between = (f[-1] + f[])/2.;
    muv.x[] = mu (between)*fm.x[];
    alphav.x[] = fm.x[]/rho (between);
  }
  foreach()
    rhov[] = cm[]*rho (f[]);
}
