// Every decision that depends on how the domain is split between processes.
//
// Fine levels are split: a rank stores its own box, and copies of its neighbours' cells around it.
// The finest level that is stored whole is shared: a rank computes only the parents of its own
// cells, and gathers the rest when it needs them. Coarser levels are computed by every rank alike.
// All ranks call these functions in the same order.
#ifndef TEGU_GRID_RANKS_H
#define TEGU_GRID_RANKS_H

#include "grid/mesh.h"

#include <string.h>

// This process, and how many there are. With one, the functions after tegu_ranks_split() are
// never called.
extern int tegu_rank, tegu_rank_count;

void tegu_ranks_start(void); // after tegu_program is filled, before the engine starts
void tegu_ranks_stop(void);

// Chooses the cells that this rank stores on each level of a new grid, whose tegu_levels[].cells
// are set, and sets tegu_levels[].own.
void tegu_ranks_split(int depth, TeguBox boxes[]);
// The cells that this rank's loops cover.
TeguBox tegu_ranks_share(int level);

// Tells the level of a field's new buffer.
void tegu_ranks_adopt(TeguBuffer *buffer, int level);

// Fatal unless all ranks are at a call of that name. It does nothing on a single rank.
void tegu_ranks_meet(const char *what);
// Before the conditions that a loop needs are applied: a field that a loop wrote on some ranks
// alone becomes stale on all.
void tegu_ranks_before_refresh(const TeguBinding *binding);
// After a run on the host.
void tegu_ranks_note_writes(const TeguBinding *binding);

// Queues a run over this rank's share, or a part of it, with all the exchanges that it needs.
void tegu_ranks_enqueue(const TeguBinding *binding, int level, const TeguRun *run);
// Before all the boundary conditions of a buffer are applied.
void tegu_ranks_before_fill(TeguBuffer *buffer);
// Set by a write to a field outside any loop, of which other ranks know nothing.
extern bool tegu_ranks_wrote_alone;

// The host, on `level`, is about to read `buffer` at these offsets. The copies that it needs are up
// to date after tegu_ranks_exchange(), which sends one message to a neighbour for all requests.
void tegu_ranks_request(TeguBuffer *buffer, int level, TeguAnchor anchor, const int low[3],
                        const int high[3]);
void tegu_ranks_exchange(void);
// Brings every stored cell of one buffer up to date.
void tegu_ranks_before_host_read(TeguBuffer *buffer);
// After values of `buffer` changed, other than through tegu_ranks_enqueue().
void tegu_ranks_changed(TeguBuffer *buffer);
// The periodic fill along an axis; it replaces tegu_buffer_wrap().
void tegu_ranks_wrap(TeguBuffer *buffer, int level, int axis);

// Around a loop with reductions, queued or on the host: afterwards each variable holds the result
// of all ranks, its earlier value counted once.
void tegu_ranks_reduce_begin(const TeguReduced *reduced, int count, int level);
void tegu_ranks_reduce_end(const TeguReduced *reduced, int count, int level);

// Combines numbers on the host across all ranks, in place. A NaN is never dropped.
void tegu_ranks_all_reduce(void *values, int count, TeguHostType type, TeguOperator op);

#endif
