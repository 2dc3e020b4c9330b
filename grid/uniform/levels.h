// The levels of a uniform grid, and the buffers of its fields.
#ifndef TEGU_GRID_UNIFORM_LEVELS_H
#define TEGU_GRID_UNIFORM_LEVELS_H

#include "grid/mesh.h"

typedef struct {
  const TeguLayout *layout; // what this rank stores, in the indices of the whole domain
  TeguBox own;              // its cells, less any copies of other ranks'
  int cells[3];             // in the whole domain; 1 in a direction that the grid lacks
  Point first;              // the first cell of the whole domain
  TeguBuffer **buffers;     // by field number; NULL until needed, and for layers other than 0
} TeguLevel;

// Levels 0 to tegu_grid.depth are valid while *tegu_program.grid is not NULL.
extern TeguLevel tegu_levels[TEGU_MAX_LEVELS];

// The buffer of a live field that is not constant, made on first use. All layers of a field share
// one, and the handle `s` stands for layer tegu_layer_of(s) of it.
TeguBuffer *tegu_field_buffer(scalar s, int level);

extern Point tegu_finest;  // the first cell of the finest level
extern TeguBox tegu_owned; // this rank's cells on that level

// Whether each condition that `s` holds reads its field at the inner cell only, and can run on a
// device.
bool tegu_conditions_are_local(scalar s);

bool tegu_levels_make(int n);
void tegu_levels_release(void);
bool tegu_levels_walk(TeguWalk *walk);

// ---- What a tree would keep, under -uniform -----------------------------------------------------

enum { TEGU_CELL_ACTIVE = 1, TEGU_CELL_LEAF = 2, TEGU_CELL_BORDER = 4, TEGU_CELL_USER_BIT = 4 };

typedef struct {
  unsigned short flags;
  unsigned short neighbors; // refined cells among the 3^d around this one
  int pid;                  // its owner; negative outside the domain
} TeguTreeCell;

// On the host. It lasts as long as the grid.
TeguTreeCell *tegu_tree_cell(Point point);

#endif
