// Boundary conditions on a uniform grid.
#ifndef TEGU_GRID_UNIFORM_CONDITIONS_H
#define TEGU_GRID_UNIFORM_CONDITIONS_H

#include "grid/handles.h"

void tegu_conditions_lay_out(int level); // of a new grid
// Applies the conditions of live first layers, in a list ended by a negative index.
void tegu_fill(const scalar *list, int level);
bool tegu_wraps(int field, int axis);
void tegu_wrap(int field, int level, int axis);

#endif
