// Running the events of a step, and the time step that lands on them.
#include "grid/events.h"
#include "grid/kept.h"
#include "grid/program.h"
#include "grid/run/progress.h"
#include "grid/run/schedule.h"
#include "grid/run/trial.h"
#include "grid/stopping.h"
#include "grid/streams.h"

#include <limits.h>

TeguStage tegu_stage;
TeguStepState tegu_step;

// Returns whether the body asks to end the run.
static bool run_event(const TeguEvent *event, int i, double t) {
  if (tegu_program.list_events)
    fprintf(tegu_shared_stream(2), "  %-25s %s:%d\n", event->name, event->file, event->line);
  const TeguEvent *caller = tegu_running_event;
  tegu_running_event = event;
  bool stop = event->action(i, t) != 0;
  tegu_running_event = caller;
  return stop;
}

// A member may call restore(), which gives those after it another step and time.
static bool run_owed_members(TeguChain *chain) {
  bool stop = false;
  tegu_step.running = chain;
  if (chain->last)
    tegu_stage = TEGU_AFTER_LAST_EVENTS;
  while (chain->owed > 0)
    stop |= run_event(chain->members[--chain->owed], *tegu_program.iter, *tegu_program.t);
  tegu_step.running = NULL;
  return stop;
}

// Returns whether the chain asks to end the run.
static bool visit(TeguChain *chain, bool act) {
  int i = *tegu_program.iter;
  double t = *tegu_program.t;
  if (!chain->over) {
    chain->missed = i > chain->next.i && t > chain->next.t;
    chain->over = chain->missed || !tegu_chain_passes(chain, i, t);
  }
  bool fires =
      !chain->over && chain->owed > 0 && (i == chain->next.i || tegu_is_time(t, chain->next.t));
  bool stop = fires && act && run_owed_members(chain);
  chain->owed = 0;
  if (fires && !tegu_step.resumed)
    tegu_chain_advance(chain, i);
  chain->over |= stop;
  return stop;
}

static bool end_run(bool act, void (*before_end)(void)) {
  tegu_stop_listening();
  tegu_progress_erase();
  if (!act)
    return false;
  before_end();
  if (tegu_program.list_events)
    fprintf(tegu_shared_stream(2), "\nend events (i = %d, t = %g)\n", *tegu_program.iter,
            *tegu_program.t);
  for (const TeguChain *chain = tegu_chains; chain < tegu_chains + tegu_chain_count; chain++)
    for (int n = chain->count - 1; chain->first.i == TEGU_END_STEP && !chain->over && n >= 0; n--)
      run_event(chain->members[n], *tegu_program.iter, *tegu_program.t);
  tegu_stage = TEGU_BEFORE_LAST_EVENTS;
  tegu_step.in_run = false;
  return false;
}

static void begin_step(void) {
  const int i = *tegu_program.iter;
  if (tegu_build_chains() || i == 0) {
    tegu_start_schedules();
    tegu_kept_forget();
    tegu_step = (TeguStepState){0};
  }
  tegu_end_resumed_step();
  if (tegu_step.resumed && i == tegu_step.step) // by a restore() outside events
    return;
  tegu_step = (TeguStepState){.in_run = true, .step = i, .nearest = TEGU_NEVER};
  *tegu_program.tnext = TEGU_NEVER;
  for (int n = 0; n < tegu_chain_count; n++)
    tegu_chains[n].owed = tegu_chains[n].count;
}

static void note_next_firing(const TeguChain *chain) {
  const TeguProgram *program = &tegu_program;
  if (chain->next.t > *program->t) {
    *program->tnext = fmin(*program->tnext, chain->next.t);
    tegu_step.nearest = fmin(tegu_step.nearest, chain->next.t);
  }
  if (chain->next.i > *program->iter && chain->next.i < *program->inext)
    *program->inext = chain->next.i;
}

// Returns whether the run goes on, unless a chain has called restore().
static bool visit_chains(bool act) {
  bool any_bounded = false, any_pending = false;
  *tegu_program.inext = TEGU_END_STEP;
  for (TeguChain *chain = tegu_chains; chain < tegu_chains + tegu_chain_count; chain++) {
    tegu_reconcile_event_table();
    if (visit(chain, act))
      return tegu_step.resumed = false;
    if (tegu_step.resumed)
      return false;
    any_bounded |= chain->bounded;
    any_pending |= chain->bounded && !chain->over;
    if (!chain->over)
      note_next_firing(chain);
  }
  tegu_reconcile_event_table();
  return (!any_bounded || any_pending) &&
         (*tegu_program.tnext != TEGU_NEVER || *tegu_program.inext != TEGU_END_STEP);
}

bool tegu_events(bool act, void (*before_end)(void)) {
  const TeguProgram *program = &tegu_program;
  begin_step();
  if (act && program->list_events)
    fprintf(tegu_shared_stream(2), "\nevents (i = %d, t = %g)\n", *program->iter, *program->t);
  if (act && tegu_showing_progress)
    tegu_progress_step();
  if (act) {
    tegu_trial_step();
    tegu_stage = TEGU_BEFORE_EVENTS;
    if (tegu_must_stop())
      return end_run(act, before_end);
    tegu_stage = TEGU_BEFORE_LAST_EVENTS;
  }
  bool goes_on;
  do {
    if (tegu_step.resumed)
      tegu_begin_resumed_step();
    goes_on = visit_chains(act);
  } while (tegu_step.resumed);
  if (!goes_on)
    return end_run(act, before_end);
  *program->inext = *program->iter + 1;
  return true;
}

void tegu_event_call(const char *name) {
  if (tegu_build_chains())
    tegu_start_schedules();
  const TeguChain *chain = tegu_find_chain(name);
  for (int n = chain ? chain->count - 1 : -1; n >= 0; n--)
    run_event(chain->members[n], 0, 0);
}

double tegu_next_timestep(double largest) {
  double t = *tegu_program.t, *next = tegu_program.tnext, left = *next - t;
  bool timed = *next != TEGU_NEVER && left > 0;
  if (isnan(largest) || (timed && (largest <= 0 || left / largest >= INT_MAX)))
    tegu_fatal("the time step is %g at step %d, t = %g, so the run cannot go on. If the solution "
               "has blown up, TEGU_CHECK=1 names the first loop that leaves a value non-finite%s",
               largest, *tegu_program.iter, t, tegu_precision_advice(tegu_program.real_size));
  tegu_step.time_chosen = true;
  double dt = largest;
  if (timed) {
    double steps = floor(left / largest);
    if (steps == 0)
      return left;
    dt = left / steps > largest * (1 + TEGU_CLOSE_ENOUGH) ? left / (steps + 1)
                                                          : fmin(largest, left / steps);
  }
  *next = t + dt;
  return dt;
}
