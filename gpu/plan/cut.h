// Chooses where to cut a window of loops on one level into tiled kernels.
#ifndef TEGU_GPU_PLAN_CUT_H
#define TEGU_GPU_PLAN_CUT_H

#include "gpu/plan/plan.h"
#include "gpu/plan/stretch.h"

enum { TEGU_WINDOW_LOOPS = 24, TEGU_WINDOW_OPS = 400 };

typedef enum {
  TEGU_END_OF_QUEUE,
  TEGU_END_OF_LEVEL,
  TEGU_END_OF_TILES,
  TEGU_END_BEFORE_REPEATS,
  TEGU_END_OF_REPEATS,
  TEGU_END_OF_WINDOW // more of the same follows, so only the first cuts are final
} TeguEnding;

// The first step of a chain that covers a start of the window.
TeguStep *tegu_cut(const TeguStretch *window, TeguEnding ending);

#endif
