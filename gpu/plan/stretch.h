// Consecutive ops, described without addresses or sizes, so that a later time step looks the same.
#ifndef TEGU_GPU_PLAN_STRETCH_H
#define TEGU_GPU_PLAN_STRETCH_H

#include "gpu/op/op.h"

// Storages are numbered in order of first use. These numbers are called variables.
typedef struct {
  const TeguOp *ops;
  int count;
  int horizon;          // the ops in which to look for one that overwrites a variable; 0 for none
  const int *variables; // one per slot of each op
  int variable_count;
  const int *positions; // by variable: its first place in ops->storages
  const bool *outlives; // by variable: something after the stretch may read it
  // By variable: it is a temporary that is all zero before the stretch. Other fields are blank only
  // in a first step, which is not worth kernels of its own.
  const bool *fresh;
  const uint32_t *key; // equal keys get equal plans
  size_t key_bytes;
} TeguStretch;

// Valid until the next call. `context` is whatever else the plan depends on.
TeguStretch tegu_describe(const TeguOp *ops, int count, int horizon, uint32_t context);

// Whether, after the first `done` ops, the cells of a storage are overwritten before any is read.
static inline bool tegu_is_overwritten(const TeguOp *ops, int done, int horizon,
                                       const TeguStorage *storage) {
  return horizon > done && tegu_ops_overwrite(ops + done, horizon - done, storage);
}

#endif
