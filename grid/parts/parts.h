// A tree that is cut into parts, for the files of this folder.
//
// The Z-order of the domain is cut into one range for each rank. Every cell, of any kind, is owned
// by the rank whose range holds its lowest corner. A cell's *depth* is 0 if it is this rank's own,
// and else its distance, on its level, from the cells that overlap the range, or at least 1.
//
// A rank stores an ordinary tree of the whole domain. Its parents are those of the true tree that
// are *kept*: they lie no deeper than TEGU_KEPT_DEPTH, or on a *shared* level. So the mesh is true
// around the part, and coarse elsewhere. Other ranks' cells down to TEGU_COPIED_DEPTH, and all
// those of shared levels, are *copies*, which get their values from their owners.
#ifndef TEGU_GRID_PARTS_PARTS_H
#define TEGU_GRID_PARTS_PARTS_H

#include "grid/parts.h"
#include "grid/tree/tree.h"

// ---- curve.c

// A place in the Z-order: the number of a root, then the bits of a cell of the key level.
typedef uint64_t TeguKey;

// Rank R has the keys from cuts[R] up to cuts[R + 1].
extern TeguKey *tegu_cuts;
extern int tegu_shared_level;

// Cuts a uniform tree of that depth, with the program's roots, into equal parts.
void tegu_cut_uniform_tree(int depth);
TeguKey tegu_key_of(TeguSpot spot);
void tegu_find_owners(const TeguKey *cuts, const TeguSpot *spots, int count, int *owners);
// Takes each rank's TeguCensus.cut_leaf.
void tegu_note_cut_leaves(const int *cut_leaves);
// On the heap.
TeguTreePart *tegu_describe_part(const TeguKey *cuts, int rank);
bool tegu_part_keeps(const TeguTreePart *part, TeguSpot spot);

static inline size_t tegu_part_bytes(const TeguTreePart *part) {
  return sizeof *part + (size_t)part->box_count * sizeof(TeguPartBox);
}

// ---- survey.mpi.c

extern long *tegu_leaf_counts;    // by rank
extern unsigned tegu_leaf_levels; // a bit for each level that has leaves on any rank

// After the cuts have been set.
void tegu_use_cuts(void);
// For a pass that needs this rank's part.
TeguPassArguments tegu_part_arguments(TeguIntent intent);
// Runs a pass over the items `first` to `end`, and waits for what it counts.
TeguCensus tegu_take_census(TeguPassNumber pass, TeguPassArguments *tree, int first, int end);
// The same over all cells, and the same without counting or waiting.
TeguCensus tegu_census_of_cells(TeguPassNumber pass);
void tegu_pass_over_part(TeguPassNumber pass);
// After a change: gives new cells their zones, sets tegu_grid, and forgets all copies.
void tegu_survey_parts(void);

// ---- seams.mpi.c

// Sends each rank counts[rank] items, which follow each other in `items`. Returns those that came,
// on the heap, and their counts in `counts`.
void *tegu_deliver(const char *what, const void *items, size_t size, int *counts);

// The next exchange first finds the cells that it moves: after the cuts have moved, the own cells
// that were another rank's under `old_cuts`; with NULL, the copies.
void tegu_forget_seams(const TeguKey *old_cuts);

// An array of a value for each cell, or several such layers.
typedef struct {
  TeguArray *array;
  int value_bytes;
} TeguColumns;

// Between the two, loops may be queued that touch no copy.
void tegu_start_exchange(const TeguColumns *arrays, int count, int first_level, int last_level,
                         uint64_t details);
void tegu_finish_exchange(void);

// ---- copies.mpi.c

// A field's copies on a level are right down to some depth, or everywhere if the level is shared.
enum { TEGU_EVERYWHERE = INT8_MAX };

static inline int tegu_full_depth(int level) {
  return level <= tegu_shared_level ? TEGU_EVERYWHERE : TEGU_COPIED_DEPTH;
}

int tegu_fresh_depth(int field, int level);
void tegu_limit_fresh_depth(int field, int level, int depth);
void tegu_set_all_fresh(int field, bool fresh);
void tegu_spoil_all_copies(void);
// While a list is refreshed, an exchange for one of its fields serves all. Returns the last list.
const scalar *tegu_set_companions(const scalar *list);

// Asks for copies that are right down to that depth.
void tegu_want_copies(int field, int level, int depth);
bool tegu_wants_copies(void);
// Starts an exchange for all that was asked for, and returns false if none is needed.
bool tegu_start_wanted(void);
// Brings all copies of all fields up to date.
void tegu_share_all(void);

// ---- runs.mpi.c

// Starts the exchange that a run needs, and returns false if it needs none.
bool tegu_start_inputs(const TeguSweep *sweep, const TeguBinding *binding);
// Whether the interior may run before that exchange has finished, and the other cells after.
bool tegu_interior_is_independent(const TeguSweep *sweep, const TeguBinding *binding);
// Returns a bit for each zone that the run covers, and notes the copies that it spoils.
unsigned tegu_choose_zones(const TeguSweep *sweep, const TeguBinding *binding);

// ---- changes.mpi.c

// A new tree is cut for its final mesh, and not balanced on the way there.
extern bool tegu_tree_is_new;
// The change that is under way merges several levels at some place. Such a change splits nothing.
extern bool tegu_merges_are_nested;

// ---- requests.mpi.c

// While requests are carried out: the flag for leaves that others force to split, and true.
extern int tegu_forced_flag;
extern bool tegu_cuts_are_held;

// Fatal if a request would have been carried out by now on one rank, and this would show.
void tegu_require_no_requests(const TeguLoop *loop);
void tegu_check_descent(const TeguWalk *walk);

#endif
