// Runs a loop that adds into arrays of the host as a kernel. Its sums are exact until they are
// rounded, so they depend on no order.
#ifndef TEGU_GRID_LOOPS_BINS_H
#define TEGU_GRID_LOOPS_BINS_H

#include "grid/loops.h"

// The binding has bins and a body. Returns false, having changed nothing, if the terms turn out to
// need the host's order.
bool tegu_run_binned(TeguSweep *sweep, const TeguBinding *binding);

#endif
