// Loops on tiny levels as a script that one block walks. Commands that do not depend on one another
// form a round, and share the block's warps.
#ifndef TEGU_GPU_PLAN_LIST_H
#define TEGU_GPU_PLAN_LIST_H

#include "gpu/plan/arguments.h"
#include "gpu/plan/plan.h"
#include "gpu/plan/stretch.h"

typedef struct {
  int position;  // among the storages of the ops
  bool staged;   // kept in shared memory
  bool returned; // and written back
  int place;     // of its element 0 there, in bytes
  int first_chunk, chunk_count;
} TeguListVariable;

typedef struct TeguList {
  TeguListHeader header; // without the report and the script's address
  const char *script;    // up to the uniforms, without addresses
  int uniforms;          // where they start
  const TeguListVariable *variables;
} TeguList;

// How many of the first ops one list should take.
int tegu_listable_ops(const TeguOp *ops, int available);
// Whether the first ops lead to sweeps of layers on their level, and a list can take them all.
// Other loops over layers are quicker in kernels of their own, where threads share the layers.
bool tegu_starts_layered_list(const TeguOp *ops, int available);
TeguStep *tegu_plan_list(const TeguStretch *stretch);

#endif
