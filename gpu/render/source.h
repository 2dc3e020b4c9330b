// The parts of a source that all kinds of kernel share.
#ifndef TEGU_GPU_RENDER_SOURCE_H
#define TEGU_GPU_RENDER_SOURCE_H

#include "base/text.h"
#include "gpu/render/render.h"

// Declares `name`, the text of a file in this folder.
#define TEGU_EMBED(name, file)                                                                     \
  __asm__(".pushsection .rodata\n" #name ": .incbin \"gpu/render/" file "\"\n.byte 0\n"            \
          ".popsection");                                                                          \
  extern const char name[] __attribute__((visibility("hidden")))

// One for each route. The caller frees the source.
char *tegu_render_tile(const TeguStep *step);
char *tegu_render_list(const TeguStep *step);
char *tegu_render_layered(const TeguStep *step);
char *tegu_render_plain(const TeguStep *step);

// The common prelude, then the helpers and the type tg_uniformsN of each body N that has uniforms.
void tegu_begin_source(TeguText *out, const TeguStep *step, int threads, bool wide);

// Members for the uniforms of all bodies, named bodyN.
void tegu_add_uniform_members(TeguText *out, const TeguStep *step);
// Declares the names uN, from `place`, an expression of that body's type.
void tegu_add_uniforms(TeguText *out, const TeguBody *body, const char *place);

// Reductions: their accumulators at the kernel's start, and their results at its end, which needs
// tg_block_number, a long long.
// `inputs` is the text that comes before the name of a member added by tegu_add_uniform_members().
void tegu_add_accumulators(TeguText *out, const TeguStep *step, const char *inputs);
void tegu_add_results(TeguText *out, const TeguStep *step);
// Shared memory that the reductions of a step need, once its loops are done.
size_t tegu_result_scratch_bytes(const TeguStep *step, int threads);

// A part at one point, once the names of its slots and taps are defined. Its reductions count if
// `counts` holds, and a failed assertion is sent to `report`. With `in_pairs` the point is known to
// have the part's colour.
void tegu_add_part(TeguText *out, const TeguTraits *traits, int index, int part, bool in_pairs,
                   const char *counts, const char *report);
// Undefines the names of the body's slots and taps.
void tegu_end_names(TeguText *out, const TeguBody *body);

// The indices that offsets of this anchor count from, with the offsets added.
void tegu_add_indices(TeguText *out, TeguAnchor anchor, const char *const offsets[3]);

#endif
