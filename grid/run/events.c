// The schedule of events, and the time step that lands on them.
#include "grid/events.h"
#include "grid/program.h"
#include "grid/run/progress.h"
#include "grid/stopping.h"
#include "grid/streams.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static const double NEVER = 1e30F;               // HUGE
static const double NO_TIME = -TEGU_END_TIME;    // of an event that is not timed
static const double CLOSE_ENOUGH = 1e-9;         // between the time and an event's, relatively
enum { NO_STEP = -1, END_STEP = TEGU_END_TIME }; // END_STEP is that of `t = end` too

typedef struct {
  const TeguEvent *event;
  bool last;
} Definition;

// The events of one name. The newest comes last in `members`, runs first and gives the schedule.
typedef struct {
  const TeguEvent **members;
  int count;
  const TeguEvent *newest;
  TeguEventSpec start, test, step;
  bool last;
  bool bounded; // it keeps the run going until it is over
  int i;        // the next firing
  double t;
  int listed; // how many of its listed steps or times have been taken
} Chain;

typedef enum { OVER, PENDING, STOPS_THE_RUN } Outcome;

static Definition *definitions;
static int definition_count;
static Chain *chains;
static int chain_count;
static const Chain *running; // the chain that the loop over all of them has reached

TeguStage tegu_stage;

// While schedules are wound on: the step that the run will go on with, and how far it had got.
static struct {
  int i;
  double t;
  TeguStage stage;
} resumed = {.stage = TEGU_AFTER_LAST_EVENTS};

void tegu_event_add(const TeguEvent *added) {
  bool last = added->last;
  for (int n = 0; n < definition_count; n++)
    if (strcmp(definitions[n].event->name, added->name) == 0) {
      last |= definitions[n].last;
      break;
    }
  definitions = tegu_reallocate(definitions, (size_t)definition_count + 1, sizeof *definitions);
  definitions[definition_count++] = (Definition){added, last && !added->first};
}

static Chain *find_chain(const char *name) {
  for (int n = 0; n < chain_count; n++)
    if (strcmp(chains[n].newest->name, name) == 0)
      return &chains[n];
  return NULL;
}

static void join_chain(const TeguEvent *event, bool last) {
  Chain *chain = find_chain(event->name);
  if (!chain) {
    chain = &chains[chain_count++];
    chain->last = last;
  }
  chain->members = tegu_reallocate(chain->members, (size_t)chain->count + 1, sizeof(TeguEvent *));
  chain->members[chain->count++] = chain->newest = event;
}

static void build_chains(void) {
  if (chains)
    return;
  chains = tegu_allocate((size_t)definition_count + 1, sizeof *chains);
  for (int last = 0; last <= 1; last++)
    for (int n = 0; n < definition_count; n++)
      if (definitions[n].last == last)
        join_chain(definitions[n].event, last);
}

// ---- Reading a schedule -------------------------------------------------------------------------

// No schedule names these, and the smallest increment changes them.
static const int TRIAL_STEP = -987654;
static const double TRIAL_TIME = -1e-200;

// A test changes nothing, a start changes nothing the second time, and a step changes each time.
static void classify(Chain *chain, TeguEventSpec spec) {
  int i = TRIAL_STEP;
  double t = TRIAL_TIME;
  spec(&i, &t);
  int i_again = i;
  double t_again = t;
  spec(&i_again, &t_again);
  bool is_test = i == TRIAL_STEP && t == TRIAL_TIME, is_start = i_again == i && t_again == t;
  TeguEventSpec *role = is_test ? &chain->test : is_start ? &chain->start : &chain->step;
  if (*role)
    tegu_fatal_at(chain->newest->file, chain->newest->line,
                  "this event has two %s; it takes at most a start (t = 1), a test (t <= 2) and a "
                  "step (t += 0.1) that is not zero",
                  is_test    ? "tests"
                  : is_start ? "starts"
                             : "steps");
  *role = spec;
}

static Outcome retire(Chain *chain) {
  chain->i = NO_STEP, chain->t = NO_TIME;
  return OVER;
}

static Outcome take_from_list(Chain *chain) {
  const TeguEvent *event = chain->newest;
  if (event->steps)
    chain->i = event->steps[chain->listed++];
  else
    chain->t = event->times[chain->listed++];
  return chain->i < 0 && chain->t < 0 ? retire(chain) : PENDING;
}

static void schedule(Chain *chain) {
  const TeguEvent *event = chain->newest;
  retire(chain);
  chain->start = chain->test = chain->step = NULL;
  chain->listed = 0;
  chain->bounded = true;
  if (event->steps || event->times) {
    take_from_list(chain);
    return;
  }
  for (int n = 0; n < 3; n++)
    if (event->specs[n])
      classify(chain, event->specs[n]);
  if (chain->start)
    chain->start(&chain->i, &chain->t);
  else if (chain->step) {
    int i = TRIAL_STEP;
    double t = TRIAL_TIME;
    chain->step(&i, &t);
    chain->i = i != TRIAL_STEP ? 0 : NO_STEP;
    chain->t = t != TRIAL_TIME ? 0 : NO_TIME;
  }
  if (chain->t == TEGU_END_TIME)
    chain->i = END_STEP, chain->t = NO_TIME;
  chain->bounded = chain->i != END_STEP && (chain->test || (chain->start && !chain->step));
}

// ---- Running ------------------------------------------------------------------------------------

static bool passes(const Chain *chain, int i, double t) {
  return !chain->test || chain->test(&i, &t);
}

// Returns whether one of the bodies asks to end the run.
static bool run_chain(const Chain *chain, int i, double t) {
  bool stop = false;
  for (int n = chain->count - 1; n >= 0; n--) {
    const TeguEvent *event = chain->members[n];
    if (tegu_program.list_events)
      fprintf(tegu_shared_stream(2), "  %-25s %s:%d\n", event->name, event->file, event->line);
    const TeguEvent *caller = tegu_running_event;
    tegu_running_event = event;
    stop |= event->action(i, t) != 0;
    tegu_running_event = caller;
  }
  return stop;
}

static Outcome advance(Chain *chain) {
  if (chain->listed > 0)
    return take_from_list(chain);
  if (!chain->step)
    return chain->start && !chain->test ? retire(chain) : PENDING;
  bool was_timed = chain->i == NO_STEP;
  chain->step(&chain->i, &chain->t);
  int next_step = *tegu_program.iter + 1;
  if (was_timed && chain->i != NO_STEP) // as in `t = 1; i += 10`: count from here
    chain->i += next_step;
  return passes(chain, next_step, chain->t) ? PENDING : retire(chain);
}

// Whether a firing that is due had not happened yet when the snapshot was taken, and still can.
static bool awaits_resumption(const Chain *chain) {
  if (!running || chain <= running || resumed.stage == TEGU_AFTER_LAST_EVENTS ||
      (resumed.stage == TEGU_BEFORE_LAST_EVENTS && !chain->last))
    return false;
  return chain->i == resumed.i || fabs(resumed.t - chain->t) <= CLOSE_ENOUGH * resumed.t;
}

static Outcome visit(Chain *chain, bool act) {
  int i = *tegu_program.iter;
  double t = *tegu_program.t;
  if ((i > chain->i && t > chain->t) || !passes(chain, i, t))
    return retire(chain);
  if (i != chain->i && !(fabs(t - chain->t) <= CLOSE_ENOUGH * t))
    return PENDING;
  if (!act)
    return awaits_resumption(chain) ? PENDING : advance(chain);
  running = chain;
  if (chain->last)
    tegu_stage = TEGU_AFTER_LAST_EVENTS;
  bool stop = run_chain(chain, i, t);
  running = NULL;
  if (stop) {
    retire(chain);
    return STOPS_THE_RUN;
  }
  return advance(chain);
}

static bool end_run(bool act) {
  tegu_stop_listening();
  tegu_progress_erase();
  if (act && tegu_program.list_events)
    fprintf(tegu_shared_stream(2), "\nend events (i = %d, t = %g)\n", *tegu_program.iter,
            *tegu_program.t);
  for (int n = 0; act && n < chain_count; n++)
    if (chains[n].i == END_STEP)
      run_chain(&chains[n], *tegu_program.iter, *tegu_program.t);
  if (act)
    tegu_stage = TEGU_BEFORE_LAST_EVENTS;
  return false;
}

bool tegu_events(bool act) {
  const TeguProgram *program = &tegu_program;
  if (act && program->list_events)
    fprintf(tegu_shared_stream(2), "\nevents (i = %d, t = %g)\n", *program->iter, *program->t);
  if (*program->iter == 0 || !chains) {
    build_chains();
    for (int n = 0; n < chain_count; n++)
      schedule(&chains[n]);
  }
  if (act && tegu_showing_progress)
    tegu_progress_step();
  if (act) {
    tegu_stage = TEGU_BEFORE_EVENTS;
    if (tegu_must_stop())
      return end_run(act);
    tegu_stage = TEGU_BEFORE_LAST_EVENTS;
  }

  bool any_bounded = false, any_pending = false;
  *program->inext = END_STEP, *program->tnext = NEVER;
  for (Chain *chain = chains; chain < chains + chain_count; chain++) {
    Outcome outcome = visit(chain, act);
    if (outcome == STOPS_THE_RUN)
      return end_run(act);
    any_bounded |= chain->bounded;
    any_pending |= chain->bounded && outcome == PENDING;
    if (chain->t > *program->t && chain->t < *program->tnext)
      *program->tnext = chain->t;
    if (chain->i > *program->iter && chain->i < *program->inext)
      *program->inext = chain->i;
  }
  if ((any_bounded && !any_pending) || (*program->tnext == NEVER && *program->inext == END_STEP))
    return end_run(act);
  *program->inext = *program->iter + 1;
  return true;
}

// First by steps, then by time.
void tegu_skip_events(int step, double t, TeguStage stage) {
  resumed.i = step, resumed.t = t, resumed.stage = stage;
  while (tegu_events(false) && *tegu_program.iter < step)
    *tegu_program.iter = *tegu_program.inext;
  while (*tegu_program.t < t && tegu_events(false))
    *tegu_program.t = *tegu_program.tnext;
  *tegu_program.t = t, *tegu_program.iter = step;
  tegu_events(false);
  resumed.stage = TEGU_AFTER_LAST_EVENTS;
}

void tegu_event_call(const char *name) {
  build_chains();
  const Chain *chain = find_chain(name);
  if (chain)
    run_chain(chain, 0, 0);
}

double tegu_next_timestep(double largest) {
  double t = *tegu_program.t, *next = tegu_program.tnext, left = *next - t;
  bool timed = *next != NEVER && left > 0;
  if (isnan(largest) || (timed && (largest <= 0 || left / largest >= INT_MAX)))
    tegu_fatal("the time step is %g at step %d, t = %g, so the run cannot go on. If the solution "
               "has blown up, TEGU_CHECK=1 names the first loop that leaves a value non-finite",
               largest, *tegu_program.iter, t);
  double dt = largest;
  if (timed) {
    double steps = floor(left / largest);
    if (steps == 0)
      return left;
    dt = left / steps > largest * (1 + CLOSE_ENOUGH) ? left / (steps + 1)
                                                     : fmin(largest, left / steps);
  }
  *next = t + dt;
  return dt;
}

// ---- Looking ahead ------------------------------------------------------------------------------

// The seconds until the test fails at these rates, by doubling and then halving; negative if never.
static double seconds_until_test_fails(const Chain *chain, double step_rate, double time_rate) {
  double passing = 0, failing = -1;
  for (int round = 0; round < 60; round++) {
    double trial = failing < 0 ? 2 * passing + 1 : (passing + failing) / 2;
    double step = *tegu_program.iter + trial * step_rate;
    if (passes(chain, (int)fmin(step, INT_MAX), *tegu_program.t + trial * time_rate))
      passing = trial;
    else
      failing = trial;
  }
  return failing;
}

static double seconds_until_over(const Chain *chain, double step_rate, double time_rate) {
  if (chain->test)
    return seconds_until_test_fails(chain, step_rate, time_rate);
  double step = chain->i, time = chain->t;
  for (const int *listed = chain->newest->steps; listed && *listed >= 0; listed++)
    step = *listed;
  for (const double *listed = chain->newest->times; listed && *listed >= 0; listed++)
    time = *listed;
  double distance = step >= 0 ? step - *tegu_program.iter : time - *tegu_program.t;
  double rate = step >= 0 ? step_rate : time_rate;
  return rate > 0 ? fmax(distance, 0) / rate : -1;
}

double tegu_seconds_left(double steps_per_second, double time_per_second) {
  double longest = -1;
  for (const Chain *chain = chains; chain < chains + chain_count; chain++) {
    if (!chain->bounded || (chain->i == NO_STEP && chain->t == NO_TIME))
      continue;
    double seconds = seconds_until_over(chain, steps_per_second, time_per_second);
    if (seconds < 0)
      return -1;
    longest = fmax(longest, seconds);
  }
  return longest;
}
