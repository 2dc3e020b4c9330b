// Fills the cells of the uniform grid that lie below the leaves of an adaptive snapshot.
#ifndef TEGU_GRID_IO_REFINE_H
#define TEGU_GRID_IO_REFINE_H

#include "grid/io/hierarchy.h"

typedef struct {
  TeguHierarchy tree;
  bool *refined[TEGU_MAX_LEVELS]; // whether the snapshot has a cell's children; NULL if it has all
} TeguRefinement;

void tegu_refinement_begin(TeguRefinement *refinement);
void tegu_mark_refined(TeguRefinement *refinement, const TeguCell *cell);
// Prolongs level by level if tegu_refinement_begin() was called. Then marks the fields as changed.
void tegu_refinement_finish(TeguRefinement *refinement, const scalar *fields);

#endif
