// One run of a grid loop: bind it, refresh what it reads, then queue it or hand it to the host.
#include "gpu/profile.h"
#include "grid/checks.h"
#include "grid/loops/bins.h"
#include "grid/loops/items.h"
#include "grid/loops/probes.h"
#include "grid/loops/records.h"
#include "grid/loops/sieve.h"
#include "grid/ranks.h"
#include "grid/staleness.h"

#include <math.h>
#include <pthread.h>

typedef struct TeguLoopState {
  unsigned bind_flags;
  bool automatic; // boundary conditions are looked after
  bool marked;    // `cpu` or `serial`
  bool told;
  TeguSite with_bins, as_sieve;
  TeguPlace place;
  TeguActivity activity;
} TeguLoopState;

int tegu_loop_depth;
bool tegu_bins_have_served;

// A loop on the host may call a function that holds another, and with OpenMP from several
// threads.
static pthread_mutex_t inner_loops = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static const TeguSweep *outermost;
static bool is_sieved; // the outermost loop is

static TeguLoopState *new_state(const TeguLoop *loop) {
  TeguLoopState *state = tegu_allocate(1, sizeof *state);
  bool unchecked = loop->kind >= TEGU_LOOP_LEVEL && loop->kind <= TEGU_LOOP_BOUNDARY;
  state->automatic = !unchecked && !(loop->options & TEGU_NOAUTO);
  state->marked = loop->options & (TEGU_SERIAL | TEGU_CPU);
  if (state->marked || !tegu_program.device || loop->kind == TEGU_LOOP_REGION)
    state->bind_flags |= TEGU_BIND_HOST;
  if (unchecked)
    state->bind_flags |= TEGU_BIND_LEVEL;
  if (loop->options & (TEGU_OVERFLOW | TEGU_NOAUTO))
    state->bind_flags |= TEGU_BIND_OVERFLOW;
  if (loop->kind == TEGU_LOOP_SET)
    state->bind_flags |= TEGU_BIND_OVERFLOW | TEGU_BIND_IN_PLACE;
  state->with_bins = state->as_sieve = (TeguSite){loop->site->unit, loop->site->text, NULL};
  state->place = (TeguPlace){loop->file, loop->line};
  state->activity = (TeguActivity){.places = &state->place, .place_count = 1};
  return state;
}

static void require_grid(const TeguLoop *loop) {
  if (!*tegu_program.grid)
    tegu_fatal_at(loop->file, loop->line,
                  "this loop runs while there is no grid: call init_grid() or run() first");
}

// ---- Binding ------------------------------------------------------------------------------------

static bool may_use_board(const TeguLoop *loop) {
  const bool is_over_leaves = loop->kind <= TEGU_LOOP_VERTICES || loop->kind == TEGU_LOOP_BOUNDARY;
  return tegu_program.device && !outermost && is_over_leaves && !(loop->options & TEGU_ON_LEVEL);
}

// NULL if the loop is not of that kind.
static const TeguBinding *bind_with_board(const TeguSweep *sweep, TeguSite *site, unsigned kind) {
  static Point first; // a sieve watches what it has read, while the sweep's point moves
  const TeguLoopState *state = sweep->loop->state;
  const unsigned flags = (state->bind_flags & ~TEGU_BIND_HOST) | kind;
  first = sweep->point;
  const TeguBinding *binding =
      tegu_bind(site, sweep->captures, &first, flags | (state->marked ? TEGU_BIND_ORDERED : 0));
  return binding->body ? binding : NULL;
}

static bool reduces_array(const TeguSweep *sweep) {
  bool found = false;
  for (int n = 0; n < sweep->reduced_count; n++)
    found |= sweep->reduced[n].count > 0;
  return found;
}

// Bins come first for reduced arrays, whose ordinary kernel would serve only one length.
static const TeguBinding *bind(TeguSweep *sweep) {
  const TeguLoop *loop = sweep->loop;
  TeguLoopState *state = loop->state;
  if (loop->kind == TEGU_LOOP_ITEMS)
    return tegu_bind_items(sweep, state->bind_flags);
  const TeguBinding *binned = NULL;
  if (!state->marked && reduces_array(sweep) && may_use_board(loop) &&
      (binned = bind_with_board(sweep, &state->with_bins, TEGU_BIND_BINS)))
    return binned;
  const TeguBinding *plain =
      tegu_bind(loop->site, sweep->captures, &sweep->point, state->bind_flags);
  if (!plain->body && may_use_board(loop) && !(loop->options & TEGU_CPU) &&
      !tegu_fields_move_whole())
    binned = bind_with_board(sweep, &state->with_bins, TEGU_BIND_BINS);
  return binned ? binned : plain;
}

// ---- Running ------------------------------------------------------------------------------------

static void finish(const TeguSweep *sweep, const TeguBinding *binding) {
  if (tegu_rank_count > 1 && sweep->reduced_count > 0)
    tegu_ranks_reduce_end(sweep->reduced, sweep->reduced_count, sweep->points.level);
  if (sweep->loop->state->automatic)
    tegu_mark_written(binding, sweep->loop);
  if (tegu_checking)
    tegu_mesh->check_written(binding);
}

static void queue(const TeguSweep *sweep, const TeguBinding *binding) {
  TeguResult results[sweep->reduced_count + 1];
  for (int n = 0; n < sweep->reduced_count; n++)
    results[n] = (TeguResult){sweep->reduced[n].address, sweep->reduced[n].type};
  if (sweep->loop->kind == TEGU_LOOP_ITEMS)
    tegu_queue_items(sweep, results);
  else
    tegu_mesh->queue(sweep, binding, results);
  finish(sweep, binding);
}

// A foreach_point() or foreach_region() that only reads is a probe: the host fetches its few cells.
static bool is_probe(const TeguLoop *loop, const TeguBinding *binding) {
  if (loop->kind != TEGU_LOOP_POINT && loop->kind != TEGU_LOOP_REGION)
    return false;
  for (int n = 0; n < binding->access_count; n++)
    if (binding->accesses[n].written)
      return false;
  return true;
}

void tegu_count_fallback(const TeguBinding *binding, const char *what, bool *told) {
  tegu_stats.host_fallbacks++;
  if (*told || tegu_rank > 0)
    return;
  *told = true;
  const char *reason = binding->reason ? binding->reason
                       : binding->bins ? "its sums are not finite, too many, or read as it runs"
                                       : "it samples cells in an order of its own";
  if (binding->reason && binding->reason_file)
    tegu_notice("%s:%d: this %s runs on the host because %s (%s:%d)", binding->file, binding->line,
                what, reason, binding->reason_file, binding->reason_line);
  else
    tegu_notice("%s:%d: this %s runs on the host because %s", binding->file, binding->line, what,
                reason);
}

static void fetch_for_host(TeguSweep *sweep, const TeguBinding *binding) {
  const TeguLoop *loop = sweep->loop;
  const bool is_region = loop->kind == TEGU_LOOP_REGION;
  const bool is_whole = tegu_program.device && !is_probe(loop, binding);
  if (is_whole && !loop->state->marked)
    tegu_count_fallback(binding, "loop", &loop->state->told);
  sweep->is_gathered = is_region && !is_whole && !outermost && tegu_gather_region(sweep, binding);
  if (!sweep->is_gathered)
    tegu_mesh->before_host_run(sweep, binding, is_whole && !is_region);
  if (loop->kind == TEGU_LOOP_ITEMS)
    tegu_before_host_items(sweep);
}

static void prepare_host_run(TeguSweep *sweep, const TeguBinding *binding) {
  const TeguLoop *loop = sweep->loop;
  sweep->sample = 0;
  sweep->binding = binding;
  sweep->idle_parts = 0;
  if (loop->kind == TEGU_LOOP_BOUNDARY) {
    sweep->ig = tegu_side_step(sweep->arguments[0], 0);
    sweep->jg = tegu_side_step(sweep->arguments[0], 1);
    sweep->kg = tegu_side_step(sweep->arguments[0], 2);
  }
  const bool may_sieve = !binding->bins && may_use_board(loop) && !tegu_fields_move_whole();
  const TeguBinding *sieve =
      may_sieve ? bind_with_board(sweep, &loop->state->as_sieve, TEGU_BIND_SIEVE) : NULL;
  if (sieve && tegu_begin_sieve(sweep, sieve))
    is_sieved = true;
  else
    fetch_for_host(sweep, binding);
  if (tegu_program.device)
    tegu_wait_for_results();
}

bool tegu_loop_goes_on(TeguSweep *sweep) {
  return sweep == outermost && is_sieved && (is_sieved = tegu_sieve_next(sweep));
}

static bool begin(TeguSweep *sweep) {
  TeguLoop *loop = sweep->loop;
  if (!loop->state)
    loop->state = new_state(loop);
  require_grid(loop);
  if (tegu_program.real_size == sizeof(float))
    tegu_check_coordinates();
  sweep->has_copies = false;
  tegu_mesh->choose_points(sweep);
  tegu_stats.loops++;
  // A branch that no cell takes may divide by zero.
  int traps = tegu_program.trap ? tegu_traps_suspend() : 0;
  const TeguBinding *binding = bind(sweep);
  tegu_require_live_fields(binding);
  if (tegu_rank_count > 1 && loop->state->automatic)
    tegu_ranks_before_refresh(binding);
  if (loop->state->automatic)
    tegu_refresh_for(binding);
  if (traps)
    tegu_traps_resume(traps);
  if (tegu_rank_count > 1 && sweep->reduced_count > 0)
    tegu_ranks_reduce_begin(sweep->reduced, sweep->reduced_count, sweep->points.level);

  if (binding->bins && tegu_run_binned(sweep, binding)) {
    finish(sweep, binding);
    return false;
  }
  // The host cannot find a cell of a tree without all of its tables.
  if (binding->body && !binding->bins && !outermost &&
      (tegu_mesh->is_tree || !is_probe(loop, binding))) {
    queue(sweep, binding);
    return false;
  }
  prepare_host_run(sweep, binding);
  return true;
}

static bool reads_own_cells(const TeguBinding *binding) {
  bool holds = true;
  for (int n = 0; n < binding->access_count; n++)
    holds &= binding->accesses[n].anchor == TEGU_FROM_POINT &&
             tegu_recorded_cells(&binding->accesses[n]) == 1 && tegu_is_live(binding->fields[n]);
  return holds;
}

// The walk that this stands for refreshes nothing, and may run on some ranks alone.
static bool try_bins(TeguSweep *sweep) {
  TeguLoop *loop = sweep->loop;
  if (!*tegu_program.grid || !may_use_board(loop) || tegu_fields_move_whole())
    return false;
  if (!loop->state)
    loop->state = new_state(loop);
  tegu_mesh->choose_points(sweep);
  sweep->has_copies = true;
  const TeguBinding *binding = bind_with_board(sweep, &loop->state->with_bins, TEGU_BIND_BINS);
  return binding && reads_own_cells(binding) && tegu_run_binned(sweep, binding);
}

bool tegu_loop_begin(TeguSweep *sweep) {
  if (sweep->loop->options & TEGU_BINS_ONLY) {
    tegu_bins_have_served = try_bins(sweep);
    return false;
  }
  if (outermost) {
    pthread_mutex_lock(&inner_loops); // until tegu_loop_end()
    return begin(sweep);
  }
  tegu_loop_depth++;
  if (!begin(sweep)) {
    tegu_loop_depth--;
    return false;
  }
  outermost = sweep;
  tegu_host_loop = sweep->loop;
  tegu_in_item_loop = sweep->loop->kind == TEGU_LOOP_ITEMS;
  if (tegu_profiling) {
    const TeguBinding *binding = sweep->binding;
    sweep->loop->state->activity.reason = binding->reason;
    tegu_profile_begin(&sweep->loop->state->activity);
  }
  return true;
}

static size_t bytes_moved(const TeguSweep *sweep, const TeguBinding *binding) {
  const TeguPoints *points = &sweep->points;
  size_t cells = points->kind == TEGU_LIST_OF_CELLS ? (size_t)points->count : 1, passes = 0;
  for (int axis = 0; points->kind == TEGU_BOX_OF_POINTS && axis < 3; axis++)
    cells *= (size_t)(points->high[axis] - points->low[axis]);
  for (int n = 0; n < binding->access_count; n++)
    passes += (size_t)binding->accesses[n].read + binding->accesses[n].written;
  return cells * passes * tegu_program.real_size;
}

static bool holds_nan(const TeguReduced *reduced) {
  for (int n = 0; reduced->address && n < (reduced->count ? reduced->count : 1); n++)
    if ((reduced->type == TEGU_HOST_DOUBLE && isnan(((const double *)reduced->address)[n])) ||
        (reduced->type == TEGU_HOST_FLOAT && isnan(((const float *)reduced->address)[n])))
      return true;
  return false;
}

static void notice_first_nan(const TeguSweep *sweep) {
  static bool said;
  for (int n = 0; n < sweep->reduced_count && !said; n++)
    if ((said = holds_nan(&sweep->reduced[n])))
      tegu_notice("%s:%d: a reduction met a NaN. TEGU_CHECK=1 finds where it first appears%s",
                  sweep->loop->file, sweep->loop->line,
                  tegu_precision_advice(tegu_program.real_size));
}

void tegu_loop_end(TeguSweep *sweep) {
  bool is_inner = sweep != outermost;
  if (!is_inner) {
    tegu_loop_depth--;
    outermost = NULL;
    tegu_host_loop = NULL;
    tegu_in_item_loop = false;
    notice_first_nan(sweep);
    if (tegu_profiling)
      tegu_profile_end(&sweep->loop->state->activity, bytes_moved(sweep, sweep->binding));
  }
  // On a uniform grid all ranks must note the same writes, whichever way they have run.
  if (!sweep->is_gathered || !tegu_mesh->is_tree)
    tegu_mesh->after_host_run(sweep->binding);
  finish(sweep, sweep->binding);
  if (is_inner)
    pthread_mutex_unlock(&inner_loops);
}
