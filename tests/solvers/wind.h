/**
Wind blows over a long closed lake of depth 1, with a no-slip bed. Away from the ends the steady flow
has no net discharge: with the slope $s$ at the surface, $u = s z (3 z - 2)/4$. */

#include "expect.h"

#define SHEAR 0.01

// Returns the error of a layer's velocity, over that at the surface.
double wind_error (double velocity, int k)
{
  double z = (k + 0.5)/nl, mean = SHEAR*(z*(3.*z - 2.) + 0.25/sq (nl))/4.;
  return fabs (velocity - mean)/(SHEAR/4.);
}
