// One queued run of a body.
#ifndef TEGU_GPU_OP_OP_H
#define TEGU_GPU_OP_OP_H

#include "gpu/memory/storage.h"
#include "gpu/op/traits.h"

// The kind of kernel that can take it, besides a plain one.
typedef enum { TEGU_PLAIN, TEGU_TILED, TEGU_LISTED, TEGU_LAYERED } TeguRoute;

// A box given by the ends of its level, which is the same at every resolution: four bits for each
// bound, then the run's open ends, then whether indices need 64 bits.
typedef uint32_t TeguBounds;
enum { TEGU_BOUND_BIAS = 3, TEGU_FROM_HIGH = 8, TEGU_OPEN_SHIFT = 24, TEGU_WIDE = 1 << 27 };

typedef struct {
  bool from_high; // it counts from cells.high, not cells.low
  int offset;
} TeguBound;

static inline TeguBound tegu_bound(TeguBounds bounds, int axis, bool high) {
  unsigned code = bounds >> (8 * axis + 4 * high) & 15;
  return (TeguBound){code & TEGU_FROM_HIGH, (int)(code & 7) - TEGU_BOUND_BIAS};
}

// The storages, uniforms and results of consecutive ops are consecutive too.
typedef struct {
  const TeguTraits *traits;
  const TeguExtent *extent; // NULL if the points are not cells
  TeguStorage **storages;
  char *uniforms;
  uint64_t serial;
  TeguBox box;
  unsigned open_ends;
  TeguBounds bounds; // on the tiled route
  TeguRoute route;
  int first_result;
} TeguOp;

// The threads of a list, and the most cells of a level that it takes. A GPU runs a larger level
// sooner as tiles; the host is spared compiling them.
int tegu_list_threads(void);

static inline bool tegu_is_tiny(const TeguExtent *extent) {
  return extent && extent->cells <= tegu_list_threads();
}

static inline size_t tegu_uniform_bytes(const TeguOp *ops, int count) {
  return (size_t)(ops[count - 1].uniforms - ops->uniforms) +
         (size_t)ops[count - 1].traits->uniform_bytes;
}

// Sets `route` and `bounds` from the rest.
void tegu_op_route(TeguOp *op);
// Whether a list can run it, whatever its own route.
bool tegu_can_join_list(const TeguOp *op);
// Whether a kernel for layers can run it, whatever its own route.
bool tegu_can_join_layers(const TeguOp *op);
// The points of all its parts.
TeguBox tegu_op_points(const TeguOp *op);
// Whether one writes what the other reads or writes.
bool tegu_ops_conflict(const TeguOp *a, const TeguOp *b);
// Whether the first of the ops to name the storage assigns all of its cells without reading any.
bool tegu_ops_overwrite(const TeguOp *ops, int count, const TeguStorage *storage);
// Whether the slot reads a storage that another slot of the op writes.
bool tegu_op_aliases(const TeguOp *op, int slot);

#endif
