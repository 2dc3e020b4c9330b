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

// Cells split and merge without changing a tracer's integral.
#if MULTIGRID
event defaults (i = 0)
{
  for (scalar s in tracers) {
# if EMBED && (TREE || TEGU_EMBED)
    s.refine = refine_embed_linear;
# else
    s.refine = refine_linear;
# endif
# if TREE && EMBED
    set_prolongation (s, refine_embed_linear);
# endif
# if TREE
    set_restriction (s, restriction_volume_average);
# endif
  }
}
#endif

event tracer_advection (i++, last)
{
  advection (tracers, uf, dt);
}

event vof (i++, last);

event tracer_diffusion (i++, last);
