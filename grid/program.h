// How a program was compiled, and how it starts and ends.
//
// The driver includes "include/common.h" before the user's first line, having defined:
//   dimension        1, 2 or 3               TEGU_MULTIGRID  1, or 0 on Cartesian grids
//   _GPU             1 on device grids       BGHOSTS, LAYERS if the textual scan found them
//   TEGU_UNIFORM     the level of -uniform=  TEGU_PROGRESS   1 with -progress
//   TEGU_TREE        1 on adaptive trees
//   TEGU_EVENTS      1 with -events          TEGU_OPTIMIZED  1 with -O1 and above
// An include that names a grid only chooses these macros. Other core names ("utils.h", "run.h",
// "output.h") are files of include/.
//
// The first statement of main() becomes `tegu_setup();`, a function that the translator writes:
//
//   static void tegu_setup(void) {
//     tegu_start_core();                        // in common.h
//     tegu_attributes_add(...);                 // each attribute block
//     tegu_new_scalar("a", 1);                  // each file-scope field, in order
//     tegu_constant(0, 1.);                     // each file-scope constant
//     embed = tegu_new_side();                  // each `bid embed;`
//     tegu_set_condition(...);                  // each file-scope condition, in order
//     tegu_event_add(&tegu_event_0);            // each event, in order
//   }
#ifndef TEGU_GRID_PROGRAM_H
#define TEGU_GRID_PROGRAM_H

#include "grid/fields.h"

typedef struct {
  long n, tn;          // cells of this rank, and of all ranks
  int depth, maxdepth; // the finest level
} Grid;

// How the program was compiled, and where its globals are. Filled once, by common.h.
typedef struct {
  const struct TeguMesh *mesh;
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
  // On a tree.
  void (*vertex_prolongation)(Point, scalar), (*face_prolongations[3])(Point, scalar);
  void (*face_refinement)(Point, scalar);
  void (*join_faces)(const scalar *components), (*fill)(const scalar *list, int level);
} TeguProgram;

extern TeguProgram tegu_program;
void tegu_start(const TeguProgram *program);
// `action` is called when the program ends, before its fields are deleted.
void tegu_at_finish(void (*action)(void));

_Noreturn void tegu_assertion_failed(const char *file, int line, const char *condition);

// Whether an environment variable is 1. It may also be 0, or unset.
bool tegu_switch_is_on(const char *variable, bool otherwise);

// The number of the first inner cell along an axis, in a Point.
static inline int tegu_first_index(int axis) {
  return axis < tegu_program.dimensions ? tegu_program.ghosts : 0;
}

static inline double tegu_load(const void *values, int64_t element) {
  return tegu_program.real_size == sizeof(float) ? ((const float *)values)[element]
                                                 : ((const double *)values)[element];
}

#endif
