// Writes the source of kernels: one text for all devices, in what C and C++ have in common.
#ifndef TEGU_GPU_RENDER_RENDER_H
#define TEGU_GPU_RENDER_RENDER_H

#include "gpu/plan/arguments.h"
#include "gpu/plan/plan.h"
#include "gpu/plan/tile.h"

enum { TEGU_PLAIN_THREADS = 256 };

// The source of the step's kernel, in which TG_NAME stands for its name. The caller frees it.
char *tegu_render(const TeguStep *step);
size_t tegu_kernel_shared_bytes(const TeguStep *step);

// Whether the kernel loads all of the variable, and not just what lies at the sides.
bool tegu_reads_old_cells(const TeguTile *tile, int variable);
// After its report, a plain kernel takes the ranges, views and uniforms of its ops; or, if they
// do not fit, their address.
size_t tegu_plain_input_bytes(const TeguStep *step);
bool tegu_plain_fits_arguments(const TeguStep *step);

// The number that reduce.inc knows the reduction by.
int tegu_kind_of(const TeguReduction *reduction);
// Whether each point starts its total from zero, and then adds it to that of its thread.
bool tegu_adds_up(const TeguReduction *reduction);
// Whether it is a sum that keeps the rest of its roundings, and whether the step has one.
bool tegu_is_paired(const TeguReduction *reduction);
bool tegu_has_rests(const TeguStep *step);

// The numbers that each block of the step delivers.
static inline int tegu_partials_per_block(const TeguStep *step) {
  return step->result_count ? step->result_count * (1 + tegu_has_rests(step)) : 0;
}

#endif
