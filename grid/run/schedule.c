#include "grid/run/schedule.h"
#include "grid/events.h"
#include "grid/program.h"

#include <limits.h>
#include <string.h>

typedef struct {
  const TeguEvent *event;
  bool last;
} Definition;

static Definition *definitions;
static int definition_count;

TeguChain *tegu_chains;
int tegu_chain_count;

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

TeguChain *tegu_find_chain(const char *name) {
  for (int n = 0; n < tegu_chain_count; n++)
    if (strcmp(tegu_chains[n].newest->name, name) == 0)
      return &tegu_chains[n];
  return NULL;
}

static void join_chain(const TeguEvent *event, bool last) {
  TeguChain *chain = tegu_find_chain(event->name);
  if (!chain) {
    chain = &tegu_chains[tegu_chain_count++];
    chain->last = last;
  }
  chain->members = tegu_reallocate(chain->members, (size_t)chain->count + 1, sizeof(TeguEvent *));
  chain->members[chain->count++] = chain->newest = event;
}

bool tegu_build_chains(void) {
  if (tegu_chains)
    return false;
  tegu_chains = tegu_allocate((size_t)definition_count + 1, sizeof *tegu_chains);
  for (int last = 0; last <= 1; last++)
    for (int n = 0; n < definition_count; n++)
      if (definitions[n].last == last)
        join_chain(definitions[n].event, last);
  return true;
}

// ---- Reading a schedule -------------------------------------------------------------------------

// No schedule names these, and the smallest increment changes them.
static const int TRIAL_STEP = -987654;
static const double TRIAL_TIME = -1e-200;

// A test changes nothing, a start changes nothing the second time, and a step changes each time.
static void classify(TeguChain *chain, TeguEventSpec spec) {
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

static void take_from_list(TeguChain *chain) {
  const TeguEvent *event = chain->newest;
  if (event->steps)
    chain->next.i = event->steps[chain->listed++];
  else
    chain->next.t = event->times[chain->listed++];
  chain->over = chain->next.i < 0 && chain->next.t < 0;
}

static void read_specs(TeguChain *chain) {
  for (int n = 0; n < 3; n++)
    if (chain->newest->specs[n])
      classify(chain, chain->newest->specs[n]);
  if (chain->start)
    chain->start(&chain->next.i, &chain->next.t);
  else if (chain->step) {
    int i = TRIAL_STEP;
    double t = TRIAL_TIME;
    chain->step(&i, &t);
    chain->next.i = i != TRIAL_STEP ? 0 : TEGU_NO_STEP;
    chain->next.t = t != TRIAL_TIME ? 0 : TEGU_NO_TIME;
  }
  if (chain->next.t == TEGU_END_TIME)
    chain->next = (TeguFiring){TEGU_END_STEP, TEGU_NO_TIME};
  chain->bounded =
      chain->next.i != TEGU_END_STEP && (chain->test || (chain->start && !chain->step));
}

void tegu_start_schedules(void) {
  for (TeguChain *chain = tegu_chains; chain < tegu_chains + tegu_chain_count; chain++) {
    *chain = (TeguChain){.members = chain->members,
                         .count = chain->count,
                         .newest = chain->newest,
                         .last = chain->last,
                         .bounded = true,
                         .next = {TEGU_NO_STEP, TEGU_NO_TIME},
                         .owed = chain->count};
    if (chain->newest->steps || chain->newest->times)
      take_from_list(chain);
    else
      read_specs(chain);
    chain->first = chain->second = chain->next;
    if (chain->step)
      chain->step(&chain->second.i, &chain->second.t);
  }
}

// ---- Following a schedule -----------------------------------------------------------------------

bool tegu_chain_passes(const TeguChain *chain, int i, double t) {
  return !chain->test || chain->test(&i, &t);
}

void tegu_chain_move_on(TeguChain *chain, int i) {
  if (chain->listed > 0)
    take_from_list(chain);
  else if (!chain->step)
    chain->over = chain->start && !chain->test;
  else {
    bool was_timed = chain->next.i == TEGU_NO_STEP;
    chain->step(&chain->next.i, &chain->next.t);
    if (was_timed && chain->next.i != TEGU_NO_STEP) // as in `t = 1; i += 10`: count from here
      chain->next.i += i + 1;
  }
}

void tegu_chain_advance(TeguChain *chain, int i) {
  tegu_chain_move_on(chain, i);
  if (chain->step && !tegu_chain_passes(chain, i + 1, chain->next.t))
    chain->over = true;
}

// ---- Looking ahead ------------------------------------------------------------------------------

// The seconds until the test fails at these rates, by doubling and then halving; negative if never.
static double seconds_until_test_fails(const TeguChain *chain, double step_rate, double time_rate) {
  double passing = 0, failing = -1;
  for (int round = 0; round < 60; round++) {
    double trial = failing < 0 ? 2 * passing + 1 : (passing + failing) / 2;
    double step = *tegu_program.iter + trial * step_rate;
    if (tegu_chain_passes(chain, (int)fmin(step, INT_MAX), *tegu_program.t + trial * time_rate))
      passing = trial;
    else
      failing = trial;
  }
  return failing;
}

static double seconds_until_over(const TeguChain *chain, double step_rate, double time_rate) {
  if (chain->test)
    return seconds_until_test_fails(chain, step_rate, time_rate);
  double step = chain->next.i, time = chain->next.t;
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
  for (const TeguChain *chain = tegu_chains; chain < tegu_chains + tegu_chain_count; chain++) {
    if (!chain->bounded || chain->over)
      continue;
    double seconds = seconds_until_over(chain, steps_per_second, time_per_second);
    if (seconds < 0)
      return -1;
    longest = fmax(longest, seconds);
  }
  return longest;
}
