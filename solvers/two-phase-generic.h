/**
# The properties of two fluids

A solver that includes this has a fraction `f`, which is 1 in fluid 1 and 0 in
fluid 2. The density and the dynamic viscosity are
$$ \rho = f\rho_1 + (1 - f)\rho_2, \qquad \mu = f\mu_1 + (1 - f)\mu_2, $$
with $f$ averaged onto faces where they are needed there. Define the macros
`rho(f)` or `mu(f)` before this header for another rule, such as a harmonic mean.

With `FILTERED` defined, both come from `sf`, which is $f$ smoothed with the
weights (1, 2, 1)/4 in each direction. This helps the solvers at large ratios. */

#include "fractions.h"

double rho1 = 1., mu1 = 0., rho2 = 1., mu2 = 0.;

face vector alphav[];
scalar rhov[];

#ifndef rho
# define rho(f) (rho2 + (rho1 - rho2)*clamp (f, 0., 1.))
#endif
#ifndef mu
# define mu(f) (mu2 + (mu1 - mu2)*clamp (f, 0., 1.))
#endif

event defaults (i = 0)
{
  alpha = alphav;
  rho = rhov;
  if (mu1 || mu2) {
    mu = new face vector;
#if TREE // a program may refine the mesh before the properties are set
    reset ((scalar *){mu}, 0.);
#endif
  }
}

// True for a FILTERED that is empty or is not zero.
#if defined(FILTERED) && 0 - FILTERED - 1 != -1
scalar sf[];

static inline double tegu_smoothed (Point point, scalar s)
{
  double sum = 0.;
  for (int i = -1; i <= 1; i++)
    for (int j = - (dimension > 1); j <= (dimension > 1); j++)
      for (int k = - (dimension > 2); k <= (dimension > 2); k++)
        sum += (i ? 1 : 2)*(j ? 1 : 2)*(k ? 1 : 2)*s[i,j,k];
  return sum/(8 << dimension);
}
#else
# define sf f
#endif

event tracer_advection (i++)
{
#ifndef sf
  foreach()
    sf[] = tegu_smoothed (point, f);
#endif
#if TREE // properties are smoother between levels than a sharp fraction would make them
  set_prolongation (sf, refine_bilinear);
#endif
}

event properties (i++)
{
  face vector viscosity = mu;
  bool viscous = mu1 || mu2;
  foreach_face() {
    double mean = (sf[-1] + sf[])/2.;
    alphav.x[] = fm.x[]/rho (mean);
    if (viscous)
      viscosity.x[] = fm.x[]*mu (mean);
  }
  foreach()
    rhov[] = cm[]*rho (sf[]);
#if TREE
  set_prolongation (sf, fraction_refine);
#endif
}
