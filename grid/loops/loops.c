// One run of a grid loop: bind it, refresh what it reads, then queue it or hand it to the host.
#include "gpu/profile.h"
#include "grid/checks.h"
#include "grid/loops/items.h"
#include "grid/ranks.h"
#include "grid/staleness.h"

#include <math.h>
#include <pthread.h>

typedef struct TeguLoopState {
  unsigned bind_flags;
  bool automatic; // boundary conditions are looked after
  bool marked;    // `cpu` or `serial`
  bool told;
  TeguPlace place;
  TeguActivity activity;
} TeguLoopState;

int tegu_loop_depth;

// A loop on the host may call a function that holds another, and with OpenMP from several
// threads.
static pthread_mutex_t inner_loops = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static const TeguSweep *outermost;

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
  state->place = (TeguPlace){loop->file, loop->line};
  state->activity = (TeguActivity){.places = &state->place, .place_count = 1};
  return state;
}

static void require_grid(const TeguLoop *loop) {
  if (!*tegu_program.grid)
    tegu_fatal_at(loop->file, loop->line,
                  "this loop runs while there is no grid: call init_grid() or run() first");
}

static double sample_position(double low, double high, double count, int64_t *rest) {
  count = count < 1 ? 1 : count;
  int64_t index = *rest % (int64_t)count;
  *rest /= (int64_t)count;
  return low + (high - low) / count * ((double)index + 0.5);
}

bool tegu_region_next(TeguSweep *sweep) {
  const coord *box = sweep->box;
  coord *at = &sweep->position;
  do {
    int64_t rest = sweep->sample++;
    at->z = sample_position(box[0].z, box[1].z, sweep->counts.z, &rest);
    at->y = sample_position(box[0].y, box[1].y, sweep->counts.y, &rest);
    at->x = sample_position(box[0].x, box[1].x, sweep->counts.x, &rest);
    if (rest > 0)
      return false;
    sweep->point = tegu_locate(at->x, at->y, at->z);
  } while (sweep->point.level < 0);
  return true;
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

// A foreach_point() that only reads is a probe: the host fetches its few cells.
static bool is_probe(const TeguLoop *loop, const TeguBinding *binding) {
  if (loop->kind != TEGU_LOOP_POINT)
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
  const char *reason =
      binding->reason ? binding->reason : "it samples cells in an order of its own";
  if (binding->reason && binding->reason_file)
    tegu_notice("%s:%d: this %s runs on the host because %s (%s:%d)", binding->file, binding->line,
                what, reason, binding->reason_file, binding->reason_line);
  else
    tegu_notice("%s:%d: this %s runs on the host because %s", binding->file, binding->line, what,
                reason);
}

static void prepare_host_run(TeguSweep *sweep, const TeguBinding *binding) {
  const TeguLoop *loop = sweep->loop;
  bool is_whole = tegu_program.device && !is_probe(loop, binding);
  if (is_whole && !loop->state->marked)
    tegu_count_fallback(binding, "loop", &loop->state->told);
  tegu_mesh->before_host_run(sweep, binding, is_whole && loop->kind != TEGU_LOOP_REGION);
  if (loop->kind == TEGU_LOOP_ITEMS)
    tegu_before_host_items(sweep);
  if (tegu_program.device)
    tegu_wait_for_results();
  sweep->sample = 0;
  sweep->binding = binding;
  if (loop->kind == TEGU_LOOP_BOUNDARY) {
    sweep->ig = tegu_side_step(sweep->arguments[0], 0);
    sweep->jg = tegu_side_step(sweep->arguments[0], 1);
    sweep->kg = tegu_side_step(sweep->arguments[0], 2);
  }
}

static bool begin(TeguSweep *sweep) {
  TeguLoop *loop = sweep->loop;
  if (!loop->state)
    loop->state = new_state(loop);
  require_grid(loop);
  if (tegu_program.real_size == sizeof(float))
    tegu_check_coordinates();
  tegu_mesh->choose_points(sweep);
  tegu_stats.loops++;
  // A branch that no cell takes may divide by zero.
  int traps = tegu_program.trap ? tegu_traps_suspend() : 0;
  const unsigned flags = loop->state->bind_flags;
  const TeguBinding *binding = loop->kind == TEGU_LOOP_ITEMS
                                   ? tegu_bind_items(sweep, flags)
                                   : tegu_bind(loop->site, sweep->captures, &sweep->point, flags);
  tegu_require_live_fields(binding);
  if (tegu_rank_count > 1 && loop->state->automatic)
    tegu_ranks_before_refresh(binding);
  if (loop->state->automatic)
    tegu_refresh_for(binding);
  if (traps)
    tegu_traps_resume(traps);
  if (tegu_rank_count > 1 && sweep->reduced_count > 0)
    tegu_ranks_reduce_begin(sweep->reduced, sweep->reduced_count, sweep->points.level);

  // The host cannot find a cell of a tree without all of its tables.
  if (binding->body && !outermost && (tegu_mesh->is_tree || !is_probe(loop, binding))) {
    queue(sweep, binding);
    return false;
  }
  prepare_host_run(sweep, binding);
  return true;
}

bool tegu_loop_begin(TeguSweep *sweep) {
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
  tegu_mesh->after_host_run(sweep->binding);
  finish(sweep, sweep->binding);
  if (is_inner)
    pthread_mutex_unlock(&inner_loops);
}
