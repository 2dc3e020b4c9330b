/**
# Surface tension

An interface with a coefficient `f.sigma` feels the [force](iforce.h) of potential
$\phi = \sigma\kappa$, with $\kappa$ from [curvature.h](curvature.h).

The force is explicit, so a step must resolve the shortest capillary wave:
$$ \Delta t \le \sqrt{\frac{\rho_m \Delta^3}{\pi\sigma}}, $$
where $\rho_m$ is the mean of the largest and the smallest density. Interfaces
may lie on one another, so this $\sigma$ is the sum of theirs. Each is uniform along
its interface.

References: Brackbill, Kothe and Zemach, J. Comput. Phys. 100 (1992); Popinet,
J. Comput. Phys. 228 (2009). */

#include "iforce.h"
#include "curvature.h"

attribute {
  double sigma;
}

event stability (i++)
{
  double combined = 0.;
  for (scalar c in interfaces)
    combined += c.sigma;
  if (combined > 0.) {
    double lightest = 0., heaviest = HUGE, smallest = HUGE;
    foreach_face (reduction(max:lightest) reduction(min:heaviest) reduction(min:smallest))
      if (fm.x[] > 0.) {
        double specific_volume = alpha.x[]/fm.x[];
        lightest = fmax (lightest, specific_volume);
        heaviest = fmin (heaviest, specific_volume);
        smallest = fmin (smallest, Delta);
      }
    double density = (1./lightest + 1./heaviest)/2.;
    dtmax = fmin (dtmax, sqrt (density*cube (smallest)/(pi*combined)));
  }
}

event acceleration (i++)
{
  for (scalar c in interfaces)
    if (c.sigma) {
      bool add = tegu_open_potential (c);
      scalar method[];
      tegu_curvature_by_method (c, c.phi, c.sigma, add, method);
    }
}
