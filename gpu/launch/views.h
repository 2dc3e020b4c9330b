// What the launches of all kinds of kernel share.
#ifndef TEGU_GPU_LAUNCH_VIEWS_H
#define TEGU_GPU_LAUNCH_VIEWS_H

#include "gpu/launch/kernels.h"
#include "gpu/launch/results.h"
#include "gpu/render/render.h"

typedef union {
  char bytes[TEGU_MAX_ARGUMENT_BYTES];
  TeguReport report;
  TeguTileHeader tile;
} TeguArguments;

// The address of cell (0, 0, 0) if the storage were in `block`; 0 without a block.
uintptr_t tegu_origin_in(const TeguStorage *storage, const TeguBlock *block);
TeguBufferView tegu_view_of(const TeguStorage *storage);
// A copy of its values, which the caller gives back to the arena.
TeguBlock *tegu_snapshot_of(const TeguStorage *storage);
// `traffic` is the bytes of fields that the kernel moves, for the profile.
void tegu_start_kernel(const TeguStep *step, const int blocks[3], int threads,
                       const void *arguments, size_t argument_bytes, size_t traffic);

#endif
