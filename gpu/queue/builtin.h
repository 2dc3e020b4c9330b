// The engine's own loops.
#ifndef TEGU_GPU_QUEUE_BUILTIN_H
#define TEGU_GPU_QUEUE_BUILTIN_H

#include "gpu/op/op.h"

void tegu_queue_set(TeguStorage *storage, double value);
void tegu_queue_wrap(TeguStorage *storage, int axis);
void tegu_queue_copy(TeguStorage *to, TeguStorage *from, TeguBox box);
// Whether the op is such a copy, to values that are packed without margins.
bool tegu_is_packing(const TeguOp *op);

#endif
