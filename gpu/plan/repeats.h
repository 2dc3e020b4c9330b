// Finds a sequence of loops that repeats, as the steps of an explicit scheme do.
#ifndef TEGU_GPU_PLAN_REPEATS_H
#define TEGU_GPU_PLAN_REPEATS_H

#include "gpu/op/op.h"

enum { TEGU_FEWEST_REPEATS = 4 };

typedef struct {
  int first, period; // in ops; the period is 0 if nothing repeats
} TeguRepeats;

// The earliest one. Relaxation sweeps do not count: they are few, and gain from their neighbours.
TeguRepeats tegu_find_repeats(const TeguOp *ops, int count);
// How many whole periods there are from the first op on.
int tegu_count_repeats(const TeguOp *ops, int count, int period);

#endif
