/**
# The Noble--Abel stiffened-gas equation of state

Included after [thermal.h](thermal.h), this gives each fluid
$$ \rho e = \frac{p + \gamma \Pi}{\gamma - 1} (1 - \rho b) + \rho q, \qquad
   (p + \Pi)(1 - \rho b) = \rho (c_p - c_v) T. $$
The program sets `gamma1`, `PI1`, `b1`, `q1`, `cv1` and `cp1`, and the same for fluid 2. Fluid 1 is
the liquid, and its thermal expansion is neglected.

Reference: Le Métayer and Saurel (2016), Phys. Fluids 28, 046102. */

double b1 = 0., q1 = 0., cv1 = 0.;
double b2 = 0., q2 = 0., cv2 = 0.;

#define TEGU_FLUID_1 b1, q1
#define TEGU_FLUID_2 b2, q2
#include "support/stiffened.h"

static inline double tegu_share_of_rhoc2 (TeguGas gas, double fraction, double pressure)
{
  return fraction > 0. ? gas.gamma*(pressure + gas.stiffness)*fraction*(fraction/gas.room) : 0.;
}

double bulk_compressibility (Point point)
{
  double share = clamp (f[], 0., 1.);
  return tegu_share_of_rhoc2 (tegu_gas1 (share), share, p[]) +
    tegu_share_of_rhoc2 (tegu_gas2 (share), 1. - share, p[]);
}

double average_temperature (Point point, double pressure)
{
  double share = clamp (f[], 0., 1.);
  TeguGas first = tegu_gas1 (share), second = tegu_gas2 (share);
  return (first.room*(pressure + PI1) + second.room*(pressure + PI2))/
    (frho1[]*(cp1 - cv1) + frho2[]*(cp2 - cv2));
}

double thermal_expansion (Point point)
{
  double gas_constant = (gamma2 - 1.)*cv2;
  return (1. - clamp (f[], 0., 1.))*gas_constant/(gas_constant*Ts[] + (ps[] + PI2)*b2);
}
