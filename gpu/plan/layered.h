// Consecutive ops on one level that use fields with layers, as one launch. Such a field stays in
// memory, where a warp finds each layer of its columns side by side.
//
// A launch has slices, which share the layers: slice S of N takes the layers S, S + N and so on. If
// the layers depend on one another there is only one.
#ifndef TEGU_GPU_PLAN_LAYERED_H
#define TEGU_GPU_PLAN_LAYERED_H

#include "gpu/plan/arguments.h"
#include "gpu/plan/plan.h"

enum { TEGU_LOOP_THREADS = 128, TEGU_FILL_THREADS = 512 };

// A storage, as all the ops of a step use it.
typedef struct {
  int position; // of its first use, among the storages of the ops
  bool on_level, written;
  bool in_column; // each point uses only its own column
  bool by_layer;  // each slice uses only its own layers
  bool copied;    // other points need its old values
} TeguLayeredVariable;

// It holds loops, which each thread runs in turn at its point; or else fills. Fills that depend on
// one another form a chain, which one block of each slice runs with barriers between them.
typedef struct TeguLayered {
  bool of_fills, has_slices, wide;
  bool in_pairs;        // it is one red-black sweep, and a thread takes two points
  const int *variables; // one for each slot of each op
  const TeguLayeredVariable *uses;
  int variable_count;
  const int *chains; // by op
  int chain_count;
} TeguLayered;

// Then come a range for each op, a TeguLayeredView for each variable, and the uniforms of each op.
typedef struct {
  TeguReport report;
  TeguRange range;     // of the threads of loops
  int32_t slices;      // blocks in the second direction
  int32_t width_shift; // a block takes 1 << width_shift points along the second axis
  int32_t tiles, tiles_across;
} TeguLayeredHeader;

typedef struct {
  TeguBufferView view;
  int64_t blank_layers; // that the kernel must set to zero first
} TeguLayeredView;

// A thread can clear such a variable's column before it runs the loops.
static inline bool tegu_can_clear(const TeguLayered *layered, const TeguLayeredVariable *variable) {
  return variable->written && variable->in_column && !layered->of_fills && !layered->in_pairs;
}

// Whether the first op has layers, or belongs with the next ones that do.
bool tegu_starts_layered(const TeguOp *ops, int available);
// The step for the first ops. It lasts.
TeguStep *tegu_plan_layered(const TeguOp *ops, int available);

#endif
