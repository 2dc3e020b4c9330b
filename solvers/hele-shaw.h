/**
# Flow in a Hele-Shaw cell or a porous medium

Friction dominates, so the velocity follows the pressure at once (Darcy's law):
$$ u = \beta \nabla p, \qquad \nabla\cdot(\beta \nabla p) = \zeta. $$
The program sets the face field `beta` and the source `zeta`, often from the `tracers`, which
[advection.h](advection.h) carries with limited slopes. The event `pressure` comes last in a step. */

#include "advection.h"
#include "poisson.h"

scalar p[], zeta[];
face vector beta[];
mgstats mgp = {0};

event defaults (i = 0)
  gradient = minmod2;

event pressure (i++, last)
{
  mgp = poisson (p, zeta, alpha = beta);
  foreach_face()
    u.x[] = face_gradient_x (p, 0)*beta.x[];
}
