/**
# The Euler equations of an ideal gas

The density $\rho$, the total energy $E$ and the momentum $w = \rho u$ obey
$$ \partial_t \rho + \nabla\cdot w = 0, \qquad \partial_t E + \nabla\cdot[(E + p) u] = 0, \qquad
   \partial_t w + \nabla\cdot(w \otimes u) + \nabla p = 0, $$
with the pressure $p = (\gamma - 1)(E - w \cdot u/2)$. `gammao` is $\gamma$. The scheme and its
limits are those of [conservation.h](conservation.h). The density and the pressure must be positive. */

#include "conservation.h"

scalar rho[], E[], * scalars = {rho, E};
vector w[], * vectors = {w};
double gammao = 1.4;

void flux (const double * state, double * through, double * speeds)
{
  const double density = state[0], energy = state[1], * momentum = state + 2;
  double velocity = momentum[0]/density, squares = 0.;
  for (int k = 0; k < dimension; k++) {
    squares += sq (momentum[k]);
    through[2 + k] = momentum[k]*velocity;
  }
  double pressure = (gammao - 1.)*(energy - squares/(2.*density));
  through[0] = momentum[0];
  through[1] = (energy + pressure)*velocity;
  through[2] += pressure;

  double sound = sqrt (gammao*pressure/density);
  speeds[0] = velocity - sound, speeds[1] = velocity + sound;
}
