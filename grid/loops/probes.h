// The positions of foreach_region().
#ifndef TEGU_GRID_LOOPS_PROBES_H
#define TEGU_GRID_LOOPS_PROBES_H

#include "grid/loops.h"

// Gathers the values around all the positions of a loop that only reads, in one launch. Returns
// false, having done nothing, where whole fields are fewer bytes.
bool tegu_gather_region(const TeguSweep *sweep, const TeguBinding *binding);

#endif
