// Writes the source of kernels: one text for all devices, in what C and C++ have in common.
#ifndef TEGU_GPU_RENDER_RENDER_H
#define TEGU_GPU_RENDER_RENDER_H

#include "gpu/plan/plan.h"
#include "gpu/plan/tile.h"
#include "gpu/plan/arguments.h"

enum {
  // What AMD has. All devices get the same plans, so `tegu warm` works.
  TEGU_SHARED_BYTES = 64 << 10,
  TEGU_PLAIN_THREADS = 256
};

// The caller frees each source.
char *tegu_render_tile(const TeguStep *step);
char *tegu_render_list(const TeguStep *step, int dimension);
char *tegu_render_plain(const TeguStep *step, int dimension);

// Shared memory that the reductions of a step need, once its loops are done.
size_t tegu_result_scratch_bytes(const TeguStep *step, int threads);
size_t tegu_tile_argument_bytes(const TeguTile *tile);
// Whether the kernel loads all of the variable, and not just what lies at the sides.
bool tegu_reads_old_cells(const TeguTile *tile, int variable);
// After its report, a plain kernel takes the ranges, views and uniforms of its ops; or, if they
// do not fit, their address.
size_t tegu_plain_input_bytes(const TeguStep *step);
bool tegu_plain_fits_arguments(const TeguStep *step);

static inline TeguRange tegu_range_of(const TeguOp *op) {
  TeguRange range = {0};
  TeguBox points = tegu_op_points(op);
  for (int axis = 0; axis < 3; axis++) {
    range.low[axis] = op->box.low[axis];
    range.high[axis] = op->box.high[axis];
    range.end[axis] = points.high[axis];
  }
  return range;
}

#endif
