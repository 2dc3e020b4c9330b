// What is done only to loops that use fields with layers, on a uniform grid.
#ifndef TEGU_GPU_SPECIALISE_LAYERS_H
#define TEGU_GPU_SPECIALISE_LAYERS_H

#include "gpu/specialise/draft.h"

enum { FIRST_LAYER = LEVEL_AXIS + 1, LAYER_STEP }; // details of a DO_COORDINATE
enum { UNROLLED = 1 };                             // the detail of a DO_LOOP

// `for (counter = 0; counter < limit; counter++)`, with a limit that is the same for all points.
typedef struct {
  Value *loop, *counter, *limit;
  Value *start, *step; // the two statements that assign the counter
  Value *branch;       // the test at the start of a turn
  Value *exit;         // the jump that the test leads to
  Block *home;         // that holds the loop
} Counted;

// layers.c: sets the facts about layers in the body and its slots, once those are described.
void tegu_draft_study_layers(Draft *draft);
bool tegu_pe_has_layers(const Pe *pe);

// ahead.c: needs each statement's place in the text, in `born`, and leaves them to be tidied.
void tegu_draft_read_ahead(Draft *draft, const Counted *counted);

// unrolling.c
void tegu_draft_unroll_arrays(Draft *draft);

#endif
