// Every decision that depends on how the domain is split between processes.
#ifndef TEGU_GRID_RANKS_RANKS_H
#define TEGU_GRID_RANKS_RANKS_H

#include "grid/levels.h"

// This process, and how many there are. With one, the functions after tegu_ranks_split() are
// never called.
extern int tegu_rank, tegu_rank_count;

void tegu_ranks_start(void); // after tegu_program is filled, before the engine starts
void tegu_ranks_stop(void);

// Chooses this rank's cells on each level of a new grid, whose tegu_levels[].cells are set. A level
// too small to split is whole on every rank.
void tegu_ranks_split(int depth, TeguBox boxes[]);

// Before a loop or a condition reads `buffer` as `slot` says, from points of `level`: brings the
// seams, or the gathered cells, up to date.
void tegu_ranks_before_read(TeguBuffer *buffer, const TeguSlot *slot, int level);
// The same for a loop on the host, which may read any stored cell.
void tegu_ranks_before_host_read(TeguBuffer *buffer);
// After values of `buffer` changed, and before it is released.
void tegu_ranks_changed(TeguBuffer *buffer);
void tegu_ranks_forget(TeguBuffer *buffer);
// The periodic fill along an axis; it replaces tegu_buffer_wrap().
void tegu_ranks_wrap(TeguBuffer *buffer, int level, int axis);

// Around a loop with reductions, queued or on the host: afterwards each variable holds the result
// of all ranks, its earlier value counted once.
void tegu_ranks_reduce_begin(const TeguReduced *reduced, int count, int level);
void tegu_ranks_reduce_end(const TeguReduced *reduced, int count, int level);

// Combines numbers on the host across all ranks, in place.
void tegu_ranks_all_reduce(void *values, int count, TeguHostType type, TeguOperator op);

#endif
