// The events of a program, gathered into chains, and when each chain fires next.
#ifndef TEGU_GRID_RUN_SCHEDULE_H
#define TEGU_GRID_RUN_SCHEDULE_H

#include "grid/events.h"
#include "grid/handles.h"

#include <math.h>

#define TEGU_NEVER ((double)1e30F)            // HUGE
#define TEGU_NO_TIME (-(double)TEGU_END_TIME) // of an event that is not timed
#define TEGU_CLOSE_ENOUGH 1e-9                // between the time and an event's, relatively
enum { TEGU_NO_STEP = -1, TEGU_END_STEP = TEGU_END_TIME }; // the latter is that of `t = end` too

typedef struct {
  int i;
  double t;
} TeguFiring;

// The events of one name. The newest comes last in `members`, runs first and gives the schedule.
typedef struct {
  const TeguEvent **members;
  int count;
  const TeguEvent *newest;
  TeguEventSpec start, test, step;
  bool last;
  bool bounded; // it keeps the run going until it is over
  bool over;
  bool missed;              // it is over because the time went past its firing
  TeguFiring next;          // kept when it is over, since a restarted run may have a later end
  TeguFiring first, second; // as read at the start of the run: they tell two schedules apart
  int listed;               // how many of its listed steps or times have been taken
  int owed;                 // how many members have yet to start in this step
} TeguChain;

extern TeguChain *tegu_chains; // in the order in which they run
extern int tegu_chain_count;

// The first call builds the chains. Returns whether it was this one.
bool tegu_build_chains(void);
TeguChain *tegu_find_chain(const char *name);
// Reads the schedules, which may depend on the program's variables, for a new run.
void tegu_start_schedules(void);

// Gives the chains what the program has changed in tegu_event_table(), and the table the rest.
void tegu_reconcile_event_table(void);

bool tegu_chain_passes(const TeguChain *chain, int i, double t);
// Moves on to the firing after the one at step `i`, whether or not that passes the test.
void tegu_chain_move_on(TeguChain *chain, int i);
// The same, and the chain is over if it does not pass.
void tegu_chain_advance(TeguChain *chain, int i);

static inline bool tegu_is_time(double t, double firing) {
  return fabs(t - firing) <= TEGU_CLOSE_ENOUGH * t;
}

// ---- The step in progress -----------------------------------------------------------------------

typedef struct {
  bool in_run;
  int step;           // to which the chains' `owed` refer
  TeguChain *running; // or NULL
  double nearest;     // the first timed firing of the chains that have been visited
  bool time_chosen;   // by dtnext()
  bool resumed;       // restore() has changed all this, so the chains are to be visited afresh
} TeguStepState;

extern TeguStepState tegu_step;

// The two ends of the step that a restored run goes on with.
void tegu_begin_resumed_step(void);
void tegu_end_resumed_step(void);

#endif
