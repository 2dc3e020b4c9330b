// A body at one point, on buffers in memory: the form that plain kernels and lists use.
#ifndef TEGU_GPU_RENDER_DIRECT_H
#define TEGU_GPU_RENDER_DIRECT_H

#include "gpu/render/source.h"

// Needs the point's indices, the uniforms, the range tg_box, and a view tg_slotN for each slot. In
// a list, contested writes go to *tg_later; elsewhere their old values are in the view's `other`.
void tegu_add_direct(TeguText *out, const TeguTraits *traits, int index, bool in_list);

#endif
