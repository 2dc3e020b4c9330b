// The part of libtegu behind the core's own names: reset(), periodic(), list_append() and the like.
#ifndef TEGU_GRID_LIBRARY_H
#define TEGU_GRID_LIBRARY_H

#include "grid/ranks/ranks.h"

#include <stdio.h>

// ---- Fields -------------------------------------------------------------------------------------

extern int tegu_field_count; // numbers that have ever been in use

// Gives live fields the default attributes of a kind, and the name unless it is NULL.
void tegu_set_kind(const void *handle, TeguKind kind, const char *name);
void tegu_delete_list(const scalar *list);
void tegu_clone(scalar clone, scalar original);
scalar *tegu_clone_list(const scalar *list); // on the heap
scalar tegu_lookup(const char *name, const char *suffix);
void tegu_reset(const scalar *list, double value);
void tegu_periodic(int side);

// Lists of handles of `size` bytes, on the heap and ended by a negative index. NULL is empty.
size_t tegu_list_length(const void *list, size_t size);
bool tegu_list_has(const void *list, const void *handle, size_t size);
// Both take over `list`. The first puts `count` handles at position `at`.
void *tegu_list_insert(void *list, size_t at, const void *handles, size_t count, size_t size);
void *tegu_list_append(void *list, const void *handles, size_t count, size_t size);

// ---- Levels -------------------------------------------------------------------------------------

extern Point tegu_finest;  // the first cell of the finest level
extern TeguBox tegu_owned; // this rank's cells on that level

// Whether each condition that `s` holds reads its field at the inner cell only, and can run on a
// device.
bool tegu_conditions_are_local(scalar s);

// How many loops and conditions are being bound, or run on the host.
extern int tegu_loop_depth;

// The next grid loop, of any kind, runs on this level and not on the finest.
void tegu_on_level(int level);
bool tegu_needs_restriction(scalar s);

// A depth-first walk over the cells of all levels. A new one is all zero.
typedef struct {
  Point point;
  bool started;
  bool descend; // set it to visit the children of this cell next
  bool rising;  // the cell is met for the second time, after its children
} TeguWalk;

bool tegu_walk_next(TeguWalk *walk);

// ---- What a tree would keep, under -uniform -----------------------------------------------------

enum { TEGU_CELL_ACTIVE = 1, TEGU_CELL_LEAF = 2, TEGU_CELL_BORDER = 4, TEGU_CELL_USER_BIT = 4 };

typedef struct {
  unsigned short flags;
  unsigned short neighbors; // refined cells among the 3^d around this one
  int pid;                  // its owner; negative outside the domain
} TeguTreeCell;

// On the host. It lasts as long as the grid.
TeguTreeCell *tegu_tree_cell(Point point);

// ---- Values on the host -------------------------------------------------------------------------

// Element `start + i*stride[0] + j*stride[1] + k*stride[2]` holds the cell of a Point.
typedef struct {
  int64_t start, stride[3];
} TeguIndexing;

// On CPU grids, a row of one layer of one level starts at `values[element & mask]`. A constant is a
// single row with a mask of 0: so it needs no branch, and a loop along a row needs no mask.
typedef struct {
  void *values;
  int64_t mask;
} TeguView;

// Both indices are one higher than a field's number and a level, so that -1 reads as zero.
extern TeguView tegu_views[TEGU_MAX_HANDLES + 1][TEGU_MAX_LEVELS + 1];
extern TeguIndexing tegu_indexing[TEGU_MAX_LEVELS + 1];

// Ends the run, at that line, unless the field has such a cell to read or to write.
void tegu_require_cell(const char *file, int line, scalar s, int level, int i, int j, int k,
                       bool written);

// On device grids. `s` is the handle of the layer.
double tegu_host_read(scalar s, int level, int i, int j, int k);
void *tegu_host_address(scalar s, int level, int i, int j, int k);

// ---- Time ---------------------------------------------------------------------------------------

bool tegu_events(bool act);

// How far the events of a step have got. Solvers take the step in `last` events.
typedef enum { TEGU_BEFORE_LAST_EVENTS, TEGU_BEFORE_EVENTS, TEGU_AFTER_LAST_EVENTS } TeguStage;
extern TeguStage tegu_stage;
// Winds the schedules on without running their events, up to that stage of a step.
void tegu_skip_events(int step, double t, TeguStage stage);

double tegu_next_timestep(double largest);

// ---- Streams ------------------------------------------------------------------------------------

// Only rank 0 starts the command. A pipe that is still open at the end is closed and waited for.
FILE *tegu_open_pipe(const char *command, const char *mode);
int tegu_close_pipe(FILE *stream);
int tegu_run_command(const char *command); // system(), likewise
// Standard output (1) or error (2). Ranks other than 0 get nothing from the first function, and
// the files out-N and log-N from the second.
FILE *tegu_shared_stream(int descriptor);
FILE *tegu_own_stream(int descriptor);
FILE *tegu_open_for_rank(const char *name, const char *mode); // opens NAME-RANK

#endif
