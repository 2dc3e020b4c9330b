// How far beyond a rank's share its copies of a buffer equal their owners' values. It is the same
// on all ranks. Only axes that are split count.
#ifndef TEGU_GRID_RANKS_COPIES_H
#define TEGU_GRID_RANKS_COPIES_H

#include "grid/ranks/world.h"

// Loops write cells and conditions write the ghosts beyond the domain, so they age apart.
typedef enum { TEGU_CELL_COPIES, TEGU_GHOST_COPIES } TeguCopies;

// The state of a buffer's copies, kept in its note. All zero, it says that they are all fresh.
typedef struct {
  int level;
  signed char spoiled[2][2][3]; // layers from the outside, by TeguCopies, side and axis
  bool lagging;                 // its rim is narrower than those of the fields it is used with
} TeguSeams;

TeguSeams *tegu_seams(TeguBuffer *buffer);

TeguRim tegu_fresh_rim(TeguBuffer *buffer, bool with_ghosts);
void tegu_set_fresh_rim(TeguBuffer *buffer, TeguCopies copies, TeguRim rim);

bool tegu_rim_holds(TeguRim outer, TeguRim inner);
TeguRim tegu_wider_rim(TeguRim a, TeguRim b);
TeguRim tegu_narrower_rim(TeguRim a, TeguRim b);
// The rim of a buffer that is read from a rank's share of `level`, at these offsets.
TeguRim tegu_reach(int level, TeguAnchor anchor, const int low[3], const int high[3]);

// Makes at least this rim fresh, by the end of the next tegu_ranks_exchange().
void tegu_refresh_rim(TeguBuffer *buffer, TeguRim wanted);

// A copy that a rank computed for itself is right only if its owner ran the same loop with the same
// numbers, which need not be so: think of `a[] = pid()`. Nor do ranks agree on which copies are
// fresh if some ran a loop alone. So runs are noted, and compared before copies are used. If they
// differ, or a rank wrote a field outside loops, all copies are spoiled.
void tegu_note_run(const TeguBinding *binding, const TeguRun *run, bool computes_copies);
void tegu_verify_copies(void);

#endif
