// The arguments of kernels as the host fills them. The .inc files of gpu/render declare the same
// records for the kernels.
#ifndef TEGU_GPU_PLAN_ARGUMENTS_H
#define TEGU_GPU_PLAN_ARGUMENTS_H

#include "gpu/op/op.h"

// The first argument of every kernel. It points to pinned memory.
typedef struct {
  uint64_t *failure;    // step << 32 | body << 16 | 1 + assertion
  TeguNumber *partials; // all results of the first block, then of the second...
  uint64_t step;
} TeguReport;

// A buffer. Both addresses are those of cell (0, 0, 0), or 0.
typedef struct {
  uintptr_t base;
  // Tiles: where to store. Plain kernels: the old values. Lists: the place in shared memory.
  intptr_t other;
  int64_t stride[2], layer_stride;
} TeguBufferView;

// The points of a run: `end` includes the last faces and vertices, and `high` does not.
typedef struct {
  int32_t low[3], high[3], end[3];
  int32_t blocks; // that share them, in the first range of a plain kernel
} TeguRange;

// Then come the views, and the uniforms of each op.
typedef struct {
  TeguReport report;
  int32_t low[3], high[3], tiles[3];
  // By axis, the first and the end of what marching blocks take: in cells for those blocks, and in
  // tiles for the others. A kernel that can be parted takes the tiles around this box, or if the
  // ends are 0, those from the first on.
  int32_t inside[3][2], segment_rows;
} TeguTileHeader;

// A piece of a buffer that a list keeps in shared memory.
typedef struct {
  uintptr_t from, to; // 0: starts as zero; is not written back
  int32_t place, count;
} TeguChunk;

// A distinct command of a list. The indices of its views follow.
typedef struct {
  TeguRange range;
  int32_t body, points;
  float inverse[2]; // of the points in a step along the first and second axes
} TeguRecord;

// The offsets are bytes from the start of the script, which begins with its views.
typedef struct {
  TeguReport report;
  const void *script;
  int32_t bytes, view_count, chunks, chunk_count, rounds, round_count, commands, unused;
} TeguListHeader;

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
