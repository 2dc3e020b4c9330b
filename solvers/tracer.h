/**
# Passive tracers

Each field $f$ in the list `tracers`, which the program defines, obeys
$$ \partial_t f + \nabla\cdot(u_f f) = 0 $$
with the face velocity `uf` and the step `dt` of a flow solver that is included first. The scheme
and its limits are those of [bcg.h](bcg.h). Diffusion and reactions belong in an event named
`tracer_diffusion`. */

#include "bcg.h"

extern scalar * tracers;
extern face vector uf;
extern double dt;

event tracer_advection (i++, last)
{
  advection (tracers, uf, dt);
}

event vof (i++, last);

event tracer_diffusion (i++, last);
