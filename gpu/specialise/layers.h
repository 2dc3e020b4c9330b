// What is done only to loops that use fields with layers, on a uniform grid.
#ifndef TEGU_GPU_SPECIALISE_LAYERS_H
#define TEGU_GPU_SPECIALISE_LAYERS_H

#include "gpu/specialise/draft.h"

enum { FIRST_LAYER = LEVEL_AXIS + 1, LAYER_STEP }; // details of a DO_COORDINATE
enum { UNROLLED = 1 };                             // the detail of a DO_LOOP

// layers.c: sets the facts about layers in the body and its slots, once those are described.
void tegu_draft_study_layers(Draft *draft);
bool tegu_pe_has_layers(const Pe *pe);

// unrolling.c
void tegu_draft_unroll_arrays(Draft *draft);

#endif
