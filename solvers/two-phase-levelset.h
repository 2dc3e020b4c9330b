/**
# Two immiscible fluids, by a level set

This stands in for [two-phase.h](two-phase.h). The signed distance `d` is [advected](tracer.h), and
then [made a distance again](redistance.h). The fraction `f` is computed from it at each step, so
volume is not conserved: [two-phase-clsvof.h](two-phase-clsvof.h) mends that. Surface tension comes
from [integral.h](integral.h).

Reference: Sussman, Smereka and Osher (1994), J. Comput. Phys. 114, 146--159. */

#include "support/levelset.h"

event properties (i++)
{
  redistance (d, imax = 3);
  levelset_to_vof (d, f);
}
