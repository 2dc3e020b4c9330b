// Runs with a guard on their points. The bounds travel as uniforms of a copy of the body.
#ifndef TEGU_GPU_OP_GUARD_H
#define TEGU_GPU_OP_GUARD_H

#include "gpu/engine.h"

enum { TEGU_GUARD_NUMBERS = 6 };

// The same run, with its guard in its body and in `numbers`. Those need room for the run's own and
// TEGU_GUARD_NUMBERS more.
TeguRun tegu_guarded_run(const TeguRun *run, TeguNumber *numbers);

#endif
