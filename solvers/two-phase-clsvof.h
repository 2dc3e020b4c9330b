/**
# Two immiscible fluids, by volume of fluid and a level set

This stands in for [two-phase.h](two-phase.h). The fraction `f` moves by [volume of fluid](vof.h),
which conserves it. The signed distance `d`, which [integral.h](integral.h) needs for surface tension,
is [advected](tracer.h) beside it. At each step, `d` goes a tenth of the way to the distance from the
plane of each cut cell, and is then [made a distance again](redistance.h). The program sets `d` in
`init`, and `f` follows.

Reference: Sussman and Puckett (2000), J. Comput. Phys. 162, 301--337. */

#include "vof.h"
#include "support/levelset.h"

scalar * interfaces = {f};

event properties (i++)
{
  foreach()
    if (fmin (f[], 1. - f[]) > 1e-6) {
      coord normal = interface_normal (point, f);
      normalize (&normal);
      d[] += (Delta*plane_alpha (f[], normal) - d[])/10.;
    }
  // Parabolas would amplify the roughness of the planes.
  redistance (d, imax = 3, phixxmin = HUGE);
}
