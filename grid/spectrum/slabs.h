// A lattice that is split between ranks, each of which holds a slab of it.
#ifndef TEGU_GRID_SPECTRUM_SLABS_H
#define TEGU_GRID_SPECTRUM_SLABS_H

#include "gpu/engine.h"

// Each rank has the floats of the box `from`, `width` to a point, and wants those of the box `to`.
// They are added to `sums`, from all ranks that have them. Point (i, j, k) of `to`, counted from
// its corner, is at i*strides[0] + j*strides[1] + k*strides[2].
void tegu_deal_boxes(const float *values, TeguBox from, int width, float *sums, TeguBox to,
                     const int64_t strides[3]);

#endif
