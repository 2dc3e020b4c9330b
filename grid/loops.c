// One run of a grid loop: bind it, refresh what it reads, then queue it or hand it to the host.
#include "gpu/profile.h"
#include "grid/internal.h"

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

static int chosen_level = -1;

// A loop on the host may call a function that holds another, and with OpenMP from several
// threads.
static pthread_mutex_t inner_loops = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static const TeguSweep *outermost;

void tegu_on_level(int level) {
  chosen_level = level;
}

static TeguLoopState *new_state(const TeguLoop *loop) {
  TeguLoopState *state = tegu_allocate(1, sizeof *state);
  bool unchecked = loop->kind == TEGU_LOOP_LEVEL || loop->kind == TEGU_LOOP_BOUNDARY;
  state->automatic = !unchecked && !(loop->options & TEGU_NOAUTO);
  state->marked = loop->options & (TEGU_SERIAL | TEGU_CPU);
  if (state->marked || !tegu_program.device || loop->kind == TEGU_LOOP_REGION)
    state->bind_flags |= TEGU_BIND_HOST;
  if (unchecked)
    state->bind_flags |= TEGU_BIND_LEVEL;
  if (loop->options & (TEGU_OVERFLOW | TEGU_NOAUTO))
    state->bind_flags |= TEGU_BIND_OVERFLOW;
  state->place = (TeguPlace){loop->file, loop->line};
  state->activity = (TeguActivity){.places = &state->place, .place_count = 1};
  return state;
}

static int level_of(const TeguSweep *sweep) {
  const TeguLoop *loop = sweep->loop;
  if (!*tegu_program.grid)
    tegu_fatal_at(loop->file, loop->line,
                  "this loop runs while there is no grid: call init_grid() or run() first");
  int level = loop->kind == TEGU_LOOP_LEVEL ? sweep->argument
              : chosen_level >= 0           ? chosen_level
                                            : tegu_grid.depth;
  chosen_level = -1;
  if (level < 0 || level > tegu_grid.depth)
    tegu_fatal_at(loop->file, loop->line,
                  "this loop is over level %d, but the grid has levels 0 to %d", level,
                  tegu_grid.depth);
  return level;
}

// ---- The points of a loop -----------------------------------------------------------------------

static void narrow_to_side(TeguBox *box, const TeguSweep *sweep, const TeguLevel *level) {
  int side = sweep->argument, axis = side / 2;
  if (side < 0 || side >= 2 * tegu_program.dimensions)
    tegu_fatal_at(sweep->loop->file, sweep->loop->line,
                  "foreach_boundary() takes a side of the box, such as left, and %d is none", side);
  bool walled = !tegu_program.period[axis];
  if (side % 2)
    box->high[axis] = box->low[axis] + (walled && box->low[axis] == 0);
  else
    box->low[axis] = box->high[axis] - (walled && box->high[axis] == level->cells[axis]);
}

static void narrow_to_point(TeguBox *box, coord position) {
  Point point = tegu_locate(position.x, position.y, position.z);
  const int indices[3] = {point.i, point.j, point.k};
  for (int axis = 0; axis < 3; axis++)
    if (point.level < 0)
      box->high[axis] = box->low[axis];
    else {
      box->low[axis] = indices[axis] - tegu_first_index(axis);
      box->high[axis] = box->low[axis] + 1;
    }
}

static void choose_points(TeguRun *run, const TeguSweep *sweep, const TeguLevel *level) {
  run->box = tegu_rank_count > 1 ? tegu_ranks_share(level->first.level) : level->layout->cells;
  run->open_ends = 0;
  for (int axis = 0; tegu_rank_count > 1 && axis < 3; axis++)
    run->open_ends |= (unsigned)(run->box.high[axis] < level->cells[axis]) << axis;
  if (sweep->loop->kind == TEGU_LOOP_BOUNDARY)
    narrow_to_side(&run->box, sweep, level);
  else if (sweep->loop->kind == TEGU_LOOP_POINT)
    narrow_to_point(&run->box, sweep->box[0]);
}

static void describe_points(TeguSweep *sweep, const TeguRun *run, int level) {
  const TeguLoop *loop = sweep->loop;
  unsigned staggered = loop->kind == TEGU_LOOP_FACES      ? loop->faces
                       : loop->kind == TEGU_LOOP_VERTICES ? 7
                                                          : 0;
  staggered &= ~run->open_ends & ((1U << tegu_program.dimensions) - 1);
  for (int axis = 0; axis < 3; axis++) {
    sweep->low[axis] = run->box.low[axis] + tegu_first_index(axis);
    sweep->cells[axis] = run->box.high[axis] + tegu_first_index(axis);
    sweep->high[axis] = sweep->cells[axis] + (int)(staggered >> axis & 1);
  }
  sweep->point = tegu_levels[level].first;
  sweep->sample = 0;
  if (loop->kind == TEGU_LOOP_BOUNDARY) {
    sweep->ig = tegu_side_step(sweep->argument, 0);
    sweep->jg = tegu_side_step(sweep->argument, 1);
    sweep->kg = tegu_side_step(sweep->argument, 2);
  }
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

static void finish(const TeguSweep *sweep, const TeguBinding *binding, int level) {
  if (tegu_rank_count > 1 && sweep->reduced_count > 0)
    tegu_ranks_reduce_end(sweep->reduced, sweep->reduced_count, level);
  if (sweep->loop->state->automatic)
    tegu_mark_written(binding, sweep->loop);
  if (tegu_checking)
    tegu_check_written(binding);
}

static void queue(const TeguSweep *sweep, const TeguBinding *binding, TeguRun *run, int level) {
  TeguResult results[sweep->reduced_count + 1];
  for (int n = 0; n < sweep->reduced_count; n++)
    results[n] = (TeguResult){sweep->reduced[n].address, sweep->reduced[n].type};
  run->results = results;
  tegu_queue_binding(binding, level, run);
  run->results = NULL;
  finish(sweep, binding, level);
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

static void bring_to_host(const TeguLoop *loop, const TeguBinding *binding) {
  tegu_wait_for_results();
  if (is_probe(loop, binding))
    return;
  if (!loop->state->marked)
    tegu_count_fallback(binding, "loop", &loop->state->told);
  for (int n = 0; loop->kind != TEGU_LOOP_REGION && n < binding->access_count; n++)
    tegu_buffer_host(tegu_accessed_buffer(binding, n),
                     binding->accesses[n].written ? TEGU_WRITE : TEGU_READ);
}

static bool begin(TeguSweep *sweep) {
  TeguLoop *loop = sweep->loop;
  if (!loop->state)
    loop->state = new_state(loop);
  int level = level_of(sweep);
  tegu_stats.loops++;
  // A branch that no cell takes may divide by zero.
  int traps = tegu_program.trap ? tegu_traps_suspend() : 0;
  const TeguBinding *binding =
      tegu_bind(loop->site, sweep->captures, &tegu_levels[level].first, loop->state->bind_flags);
  tegu_require_live_fields(binding);
  if (loop->state->automatic)
    tegu_refresh_for(binding);
  if (traps)
    tegu_traps_resume(traps);
  if (tegu_rank_count > 1 && sweep->reduced_count > 0)
    tegu_ranks_reduce_begin(sweep->reduced, sweep->reduced_count, level);

  TeguRun run;
  choose_points(&run, sweep, &tegu_levels[level]);
  if (binding->body && !outermost && !is_probe(loop, binding)) {
    queue(sweep, binding, &run, level);
    return false;
  }
  tegu_before_host_run(binding, level);
  if (tegu_program.device)
    bring_to_host(loop, binding);
  describe_points(sweep, &run, level);
  sweep->binding = binding;
  sweep->argument = level;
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
  if (tegu_profiling) {
    const TeguBinding *binding = sweep->binding;
    sweep->loop->state->activity.reason = binding->reason;
    tegu_profile_begin(&sweep->loop->state->activity);
  }
  return true;
}

static size_t bytes_moved(const TeguSweep *sweep, const TeguBinding *binding) {
  size_t cells = 1, passes = 0;
  for (int axis = 0; axis < 3; axis++)
    cells *= (size_t)(sweep->high[axis] - sweep->low[axis]);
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
      tegu_notice("%s:%d: a reduction met a NaN. TEGU_CHECK=1 finds where it first appears",
                  sweep->loop->file, sweep->loop->line);
}

void tegu_loop_end(TeguSweep *sweep) {
  bool is_inner = sweep != outermost;
  if (!is_inner) {
    tegu_loop_depth--;
    outermost = NULL;
    tegu_host_loop = NULL;
    notice_first_nan(sweep);
    if (tegu_profiling)
      tegu_profile_end(&sweep->loop->state->activity, bytes_moved(sweep, sweep->binding));
  }
  tegu_after_host_run(sweep->binding);
  finish(sweep, sweep->binding, sweep->argument);
  if (is_inner)
    pthread_mutex_unlock(&inner_loops);
}
