/**
# Two fluids and their level set

What [two-phase-levelset.h](../two-phase-levelset.h) and [two-phase-clsvof.h](../two-phase-clsvof.h)
share. The tracer `d` is the distance to the interface, positive in fluid 1. The program sets it in
`init`, and the fraction `f` follows. */

#include "tracer.h"
#include "redistance.h"

scalar d[], f[], * tracers = {d};

#include "two-phase-generic.h"

void levelset_to_vof (scalar d, scalar f)
{
  vertex scalar corner[];
  foreach_vertex() {
    double sum = d[-1,-1] + d[-1] + d[0,-1] + d[];
#if dimension > 2
    sum = (sum + d[-1,-1,-1] + d[-1,0,-1] + d[0,-1,-1] + d[0,0,-1])/2.;
#endif
    corner[] = sum/4.;
  }
  fractions (corner, f);
}

event init (i = 0)
{
  if (!tegu_is_resumed ({d, f}))
    levelset_to_vof (d, f);
}
