/**
# Advection by a given velocity

Solves
$$ \partial_t f + \nabla\cdot(u f) = 0 $$
for each field in the list `tracers`, with the scheme of [bcg.h](bcg.h). The program sets the face
velocity `u` (another name for `uf`) in `init`, or at each step in an event named `velocity`. It
should be free of divergence. The step is limited by `CFL` and `DT`. */

#include "run.h"
#include "timestep.h"

face vector uf[];
#define u uf

extern scalar * tracers;

/**
The slope limiter of all tracers. NULL gives centred slopes. */

double (* gradient) (double, double, double) = NULL;

event defaults (i = 0)
{
  for (scalar tracer in tracers)
    tracer.gradient = gradient;
}

event init (i = 0);

event velocity (i++, last)
{
  dt = dtnext (timestep (uf, DT));
}

#include "tracer.h"
