/**
# The stiffened-gas equation of state

Included after [two-phase.h](two-phase.h), this gives each fluid the internal energy
$$ \rho e = \frac{p + \gamma \Pi}{\gamma - 1}, \qquad c^2 = \frac{\gamma (p + \Pi)}{\rho}, $$
with the constants `gamma1`, `PI1`, `gamma2` and `PI2`. $\Pi = 0$ is an ideal gas, and a large $\Pi$ a
liquid. The pressure is a difference of energies, so rounding blurs it by $\gamma \Pi$ times the
precision. */

#define TEGU_FLUID_1 0., 0.
#define TEGU_FLUID_2 0., 0.
#include "support/stiffened.h"

/**
A mixture is a stiffened gas too. Compressing it at a fixed fraction gives
$\rho c^2 = (\rho e + p)/(\partial \rho e/\partial p)$. */

double bulk_compressibility (Point point)
{
  double share = clamp (f[], 0., 1.);
  return (internal_energy (point, share) + p[])/
    (tegu_energy_per_pressure (tegu_gas1 (share)) + tegu_energy_per_pressure (tegu_gas2 (share)));
}
