#include "grid/resume.h"

#include "grid/ranks.h"
#include "grid/run/schedule.h"

// These two are stored in snapshots, and have no padding.
typedef struct {
  double first_t, second_t, next_t;
  int32_t first_i, second_i, next_i;
  int32_t missed;
  int32_t owed; // members that had not started, or ALL_OWED
  int32_t unused;
} EventRecord;

typedef struct {
  double next_time; // TEGU_NEVER unless the length of the step had been chosen
} StepRecord;

enum { ALL_OWED = -1 };

static struct {
  int step;
  double t;
  bool is_open;     // the step that the snapshot was taken in has not ended
  bool is_recorded; // the snapshot says which events had run
  bool is_past_init;
  double next_time;
  TeguStage stage;
  void (*after_first_step)(void);
} resumed;

bool tegu_is_in_run(void) {
  return tegu_step.in_run;
}

// A program may also set `tnext` by itself.
static bool is_time_chosen(double next_time) {
  return tegu_step.time_chosen || next_time != tegu_step.nearest;
}

void tegu_save_events(TeguRecords *records) {
  const bool has_begun = tegu_step.step == *tegu_program.iter; // not in a program's own time loop
  for (const TeguChain *chain = tegu_chains; chain < tegu_chains + tegu_chain_count; chain++) {
    const EventRecord record = {.first_t = chain->first.t,
                                .second_t = chain->second.t,
                                .next_t = chain->next.t,
                                .first_i = chain->first.i,
                                .second_i = chain->second.i,
                                .next_i = chain->next.i,
                                .missed = chain->missed,
                                .owed = has_begun && chain->owed < chain->count ? chain->owed
                                                                                : ALL_OWED};
    tegu_records_put(records, TEGU_RECORD_EVENT, chain->newest->name, &record, sizeof record);
  }
  const double next_time = *tegu_program.tnext;
  const StepRecord step = {has_begun && is_time_chosen(next_time) ? next_time : TEGU_NEVER};
  tegu_records_put(records, TEGU_RECORD_STEP, "step", &step, sizeof step);
}

// ---- Winding a schedule on ----------------------------------------------------------------------

static bool is_due(const TeguChain *chain) {
  return !chain->over && (chain->next.i != TEGU_NO_STEP ? chain->next.i == resumed.step
                                                        : tegu_is_time(resumed.t, chain->next.t));
}

static bool is_past(const TeguChain *chain) {
  return !chain->over && !is_due(chain) &&
         (chain->next.i != TEGU_NO_STEP ? chain->next.i < resumed.step : chain->next.t < resumed.t);
}

// A schedule such as `t = 1; i += 10` counts from a step that only a record tells. Without one, it
// counts from the step before the snapshot's.
static void skip_past_firings(TeguChain *chain) {
  while (is_past(chain)) {
    const TeguFiring before = chain->next;
    if (before.i == TEGU_NO_STEP && resumed.t >= TEGU_NEVER) {
      chain->over = true;
      return;
    }
    tegu_chain_move_on(chain, before.t == 0 ? 0 : resumed.step - 1);
    chain->over |= before.i == TEGU_NO_STEP
                       ? chain->next.i == TEGU_NO_STEP && !(chain->next.t > before.t)
                       : chain->next.i <= before.i;
  }
}

// A program may have been given other schedules since, which then start from their own beginning.
static void take_schedule(TeguChain *chain, const EventRecord *record) {
  if (!chain->step || chain->over || record->first_i != chain->first.i ||
      record->first_t != chain->first.t || record->second_i != chain->second.i ||
      record->second_t != chain->second.t)
    return;
  chain->next = (TeguFiring){record->next_i, record->next_t};
  chain->over = chain->missed = record->missed;
}

static const EventRecord *record_of(const TeguChain *chain, const TeguRecords *records) {
  return tegu_records_find(records, TEGU_RECORD_EVENT, chain->newest->name, sizeof(EventRecord));
}

static void wind_on(TeguChain *chain, const EventRecord *record) {
  chain->over |= !tegu_chain_passes(chain, *tegu_program.iter, *tegu_program.t);
  if (record)
    take_schedule(chain, record);
  chain->over |= !tegu_chain_passes(chain, resumed.step, resumed.t);
  skip_past_firings(chain);
  if (chain->step && chain->next.i == TEGU_NO_STEP && chain->next.t != chain->first.t)
    chain->over |= !tegu_chain_passes(chain, resumed.step, chain->next.t);
}

// ---- Which events are owed ----------------------------------------------------------------------

static bool fires_at_each_step(const TeguChain *chain) {
  return chain->step && chain->second.i == chain->first.i + 1;
}

// Snapshots are mostly taken by events that fire now and then. So where a snapshot does not tell,
// the last of those that are due in its stage is taken for its writer; or else the whole stage.
static const TeguChain *first_owed_chain(void) {
  if (resumed.stage == TEGU_BEFORE_EVENTS)
    return tegu_chains;
  const TeguChain *after_stage = tegu_chains, *after_writer = NULL;
  for (const TeguChain *chain = tegu_chains; chain < tegu_chains + tegu_chain_count; chain++)
    if (!chain->last || resumed.stage == TEGU_AFTER_LAST_EVENTS) {
      after_stage = chain + 1;
      if (chain->last == (resumed.stage == TEGU_AFTER_LAST_EVENTS) && is_due(chain) &&
          !fires_at_each_step(chain) && !resumed.is_recorded)
        after_writer = chain + 1;
    }
  return after_writer ? after_writer : after_stage;
}

static int owed_members(const TeguChain *chain, const EventRecord *record, bool otherwise) {
  if (!record)
    return otherwise ? chain->count : 0;
  return record->owed < 0 || record->owed > chain->count ? chain->count : record->owed;
}

static void resume_chains(const TeguRecords *records) {
  const bool same_step = tegu_step.in_run && resumed.step == *tegu_program.iter;
  TeguChain *const end = tegu_chains + tegu_chain_count;
  for (TeguChain *chain = tegu_chains; chain < end; chain++)
    if (!same_step || chain->owed == chain->count)
      wind_on(chain, record_of(chain, records));
    else
      skip_past_firings(chain);
  const TeguChain *first_owed = first_owed_chain();
  for (TeguChain *chain = tegu_chains; chain < end; chain++) {
    const bool is_running = chain == tegu_step.running;
    if (!is_running && (!same_step || chain->owed > 0))
      chain->owed = owed_members(chain, record_of(chain, records), chain >= first_owed);
    if ((is_running || chain->owed == 0) && is_due(chain))
      tegu_chain_advance(chain, resumed.step);
  }
}

static double nearest_firing(void) {
  double nearest = TEGU_NEVER;
  for (const TeguChain *chain = tegu_chains; chain < tegu_chains + tegu_chain_count; chain++)
    if (!chain->over && chain->next.t > resumed.t && !is_due(chain))
      nearest = fmin(nearest, chain->next.t);
  return nearest;
}

bool tegu_resume_events(int step, double t, TeguStage stage, const TeguRecords *records) {
  if (tegu_build_chains() || (!tegu_step.in_run && *tegu_program.iter == 0))
    tegu_start_schedules();
  TeguChain *running = tegu_step.running;
  if (running && !tegu_step.resumed)
    tegu_chain_advance(running, *tegu_program.iter);
  const StepRecord *stored = tegu_records_find(records, TEGU_RECORD_STEP, "step", sizeof *stored);
  const EventRecord *own = running ? record_of(running, records) : NULL;
  resumed.step = step, resumed.t = t, resumed.stage = stage;
  resumed.is_open = true, resumed.is_recorded = stored != NULL, resumed.after_first_step = NULL;
  resumed.is_past_init = own && (own->owed == 0 || (own->owed == ALL_OWED && step > 0));
  if (step >=
      *tegu_program.iter) // an earlier snapshot repeats no event, or it could do so for ever
    resume_chains(records);

  resumed.next_time = stored && stored->next_time > t ? stored->next_time : TEGU_NEVER;
  tegu_step.step = step, tegu_step.resumed = true;
  tegu_step.time_chosen = resumed.next_time != TEGU_NEVER;
  tegu_step.nearest = stored ? TEGU_NEVER : nearest_firing();
  *tegu_program.iter = step, *tegu_program.inext = step + 1;
  *tegu_program.t = t, *tegu_program.tnext = fmin(resumed.next_time, tegu_step.nearest);
  return resumed.is_past_init;
}

// ---- The step that is resumed -------------------------------------------------------------------

// `init` events call dtnext() for the sake of snapshots that lack the length of their step.
void tegu_begin_resumed_step(void) {
  tegu_step.resumed = false, tegu_step.in_run = true;
  tegu_stage = resumed.stage == TEGU_BEFORE_EVENTS ? TEGU_BEFORE_LAST_EVENTS : resumed.stage;
  if (resumed.is_past_init) {
    *tegu_program.tnext = resumed.next_time;
    tegu_step.time_chosen = resumed.next_time != TEGU_NEVER;
  }
}

// If the event that chooses the step was taken for done, the time would leap to the next timed
// event, or to 1e30.
static void hold_time(void) {
  if (resumed.is_recorded || resumed.step == 0 || resumed.t >= TEGU_NEVER ||
      is_time_chosen(*tegu_program.t))
    return;
  *tegu_program.t = resumed.t;
  if (tegu_rank == 0)
    tegu_notice("restore: the snapshot does not hold the length of step %d, and no event has "
                "called dtnext() since, so step %d also starts at t = %g",
                resumed.step, resumed.step + 1, resumed.t);
}

void tegu_end_resumed_step(void) {
  const int step = *tegu_program.iter;
  if (resumed.is_open && step == resumed.step + 1 && !tegu_step.resumed)
    hold_time();
  resumed.is_open &= step == resumed.step && step > 0;
  if (resumed.after_first_step && (step == 0 || step >= resumed.step + 2)) {
    if (step > 0)
      resumed.after_first_step();
    resumed.after_first_step = NULL;
  }
}

void tegu_after_first_step(void (*action)(void)) {
  resumed.after_first_step = action;
}
