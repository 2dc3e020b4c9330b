// The current grid, its levels and the buffers of its fields, for the library's own use.
#ifndef TEGU_GRID_LEVELS_H
#define TEGU_GRID_LEVELS_H

#include "grid/runtime.h"

typedef struct {
  long n, tn;          // cells of this rank, and of all ranks
  int depth, maxdepth; // the finest level
} Grid;

// How the program was compiled, and where its globals are. Filled once, by common.h.
typedef struct {
  int dimensions;    // 1, 2 or 3
  int ghosts;        // GHOSTS: the index of the first inner cell in a Point
  int filled_ghosts; // BGHOSTS
  int uniform_level; // of -uniform=, else -1
  size_t real_size;
  bool multigrid, device, layered, trap, progress, profile, mpi, list_events;
  int *n, *iter, *inext, *layer, *nboundary;
  int *roots;  // Dimensions: cells of level 0, per direction of the grid
  int *period; // Period: three flags
  double *t, *tnext, *origin[3], *size;
  Grid **grid;
  scalar **all;
  const scalar *cm;
  Point (*locate)(double, double, double);
  TeguCondition symmetry, antisymmetry, periodic;
  void (*prolongation)(Point, scalar);
  void (*average)(Point, scalar), (*face_average)(Point, scalar);
  void (*vertex_injection)(Point, scalar), (*no_restriction)(Point, scalar);
} TeguProgram;

extern TeguProgram tegu_program;
void tegu_start(const TeguProgram *program);
// `action` is called when the program ends, before its fields are deleted.
void tegu_at_finish(void (*action)(void));

typedef struct {
  const TeguLayout *layout; // what this rank stores, in the indices of the whole domain
  TeguBox own;              // its cells, less any copies of other ranks'
  int cells[3];             // in the whole domain; 1 in a direction that the grid lacks
  Point first;              // the first cell of the whole domain
  TeguBuffer **buffers;     // by field number; NULL until needed, and for layers other than 0
} TeguLevel;

// Levels 0 to tegu_grid.depth are valid while *tegu_program.grid is not NULL.
extern Grid tegu_grid;
extern TeguLevel tegu_levels[TEGU_MAX_LEVELS];

void tegu_init_grid(int n);
void tegu_free_grid(void);

// The live fields, without their upper layers. The list lasts until the next call.
const scalar *tegu_first_layers(void);

// The buffer of a live field that is not constant, made on first use. All layers of a field share
// one, and the handle `s` stands for layer tegu_layer_of(s) of it.
TeguBuffer *tegu_field_buffer(scalar s, int level);

static inline int tegu_layer_of(scalar s) {
  return tegu_fields[s.i].block < 0 ? -tegu_fields[s.i].block : 0;
}

static inline bool tegu_is_constant(scalar s) {
  return s.i >= TEGU_MAX_FIELDS;
}

// To be called after writing a buffer other than by a loop: its ghosts, seams and coarse levels
// are out of date.
void tegu_field_changed(scalar s);

// boundary(): applies the conditions of the stale fields in a list, on the finest level.
void tegu_boundary(const scalar *list);
// boundary_level(): applies them whether stale or not; a negative level is the finest.
void tegu_boundary_level(const scalar *list, int level);

// The cell that holds a position, on the finest level. Its level is -1 outside this rank's part.
Point tegu_locate(double x, double y, double z);

#endif
