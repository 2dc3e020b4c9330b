// The kernel of a run over items.
#ifndef TEGU_GPU_SPARSE_ITEMS_H
#define TEGU_GPU_SPARSE_ITEMS_H

#include "gpu/items.h"
#include "gpu/plan/arguments.h"
#include "gpu/plan/plan.h"

// Its arguments start with this. A TeguBufferView for each slot follows, then the uniforms, then
// the finder's mesh. If those are too large, their address stands in their place.
typedef struct {
  TeguReport report;
  int32_t count, blocks;
} TeguItemHeader;

size_t tegu_item_input_bytes(const TeguItemRun *run);
bool tegu_item_inputs_fit(const TeguItemRun *run);
// The next call of tegu_give_kernels() loads a new one.
const TeguStep *tegu_item_kernel(const TeguItemRun *run);

#endif
