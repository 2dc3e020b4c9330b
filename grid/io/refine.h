// Fills the cells of the uniform grid that lie below the leaves of an adaptive snapshot.
#ifndef TEGU_GRID_IO_REFINE_H
#define TEGU_GRID_IO_REFINE_H

#include "grid/io/hierarchy.h"

typedef struct {
  TeguHierarchy tree;
  bool *refined[TEGU_MAX_LEVELS]; // whether the snapshot has a cell's children; NULL if it has all
  int (*found)[3]; // by field: whether a leaf holds 0, holds 1, or lies outside that range
} TeguRefinement;

void tegu_refinement_begin(TeguRefinement *refinement);
// For each cell that the snapshot has.
void tegu_note_stored(TeguRefinement *refinement, const TeguCell *cell, const double *values,
                      bool leaf);
// Prolongs level by level if tegu_refinement_begin() was called. Then marks the fields as changed.
void tegu_refinement_finish(TeguRefinement *refinement, const scalar *fields);

#endif
