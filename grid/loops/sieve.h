// Runs a loop that needs the host at a few points only. A kernel finds those points and gathers the
// values around them, the host visits them in its usual order, and the kernel then does the others.
#ifndef TEGU_GRID_LOOPS_SIEVE_H
#define TEGU_GRID_LOOPS_SIEVE_H

#include "grid/loops.h"

// The binding is a sieve's, with a body. Leaves the sweep without points. Returns false, having
// changed nothing, if too many points need the host.
bool tegu_begin_sieve(TeguSweep *sweep, const TeguBinding *binding);
// Gives the sweep its next points, or ends the run and returns false.
bool tegu_sieve_next(TeguSweep *sweep);

#endif
