// The uniform grid's way to bring chosen cells to the host.
#ifndef TEGU_GRID_UNIFORM_SELECTION_H
#define TEGU_GRID_UNIFORM_SELECTION_H

#include "grid/mesh.h"

// The cells come with x outermost.
TeguSelection tegu_select_in_box(scalar chosen, const scalar *fields);

#endif
