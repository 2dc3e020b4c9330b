#include "gpu/plan/plan.h"

#include "base/map.h"
#include "gpu/plan/cut.h"
#include "gpu/plan/layered.h"
#include "gpu/plan/list.h"
#include "gpu/plan/repeats.h"
#include "gpu/plan/step.h"
#include "gpu/plan/store.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_GROUPED = 24, MOST_GROUPED_BYTES = 256, OPS_BEYOND_WINDOW = 64 };

typedef struct {
  const TeguOp *ops;
  int count, done;
  int goal; // no step starts beyond it
  TeguStep **steps;
  int step_count;
} Planner;

bool tegu_may_fuse(void) {
  static int choice = -1;
  if (choice < 0) {
    const char *text = getenv("TEGU_FUSE");
    if (text && *text && strcmp(text, "0") != 0 && strcmp(text, "1") != 0)
      tegu_fatal("TEGU_FUSE is '%s'; it takes 0 or 1", text);
    choice = !text || *text != '0';
  }
  return choice;
}

static void add(Planner *planner, TeguStep *step) {
  planner->steps[planner->step_count++] = step;
  planner->done += step->op_count;
}

static bool can_be_grouped(const TeguOp *op) {
  return tegu_is_fill(op->traits) && !op->traits->contested_count &&
         op->traits->uniform_bytes <= MOST_GROUPED_BYTES;
}

// Fills that do not depend on one another share a launch.
static int plain_length(const TeguOp *ops, int available) {
  if (!tegu_may_fuse() || !can_be_grouped(ops))
    return 1;
  int count = 1;
  for (; count < tegu_least(available, MOST_GROUPED); count++) {
    if (!can_be_grouped(&ops[count]) || ops[count].extent != ops->extent)
      return count;
    for (int earlier = 0; earlier < count; earlier++)
      if (tegu_ops_conflict(&ops[earlier], &ops[count]))
        return count;
  }
  return count;
}

static const char *why_plain(const TeguOp *op) {
  if (!tegu_may_fuse())
    return "TEGU_FUSE=0";
  if (tegu_is_tiny(op->extent))
    return "on a tiny level, only light loops without reductions share a launch";
  if (op->extent && op->extent->scale == TEGU_SCALE_IRREGULAR)
    return "the level is too thin or too long for tiles";
  return op->traits->untiled ? op->traits->untiled : "its points do not suit tiles";
}

static void plan_plain(Planner *planner, int available) {
  static TeguMap known;
  const TeguOp *ops = planner->ops + planner->done;
  int count = plain_length(ops, available);
  uint32_t key[MOST_GROUPED + 1] = {(uint32_t)tegu_dimension_of(ops)};
  for (int n = 0; n < count; n++)
    key[n + 1] = ops[n].traits->id;
  void **place = tegu_map_place(&known, key, (size_t)(count + 1) * sizeof *key);
  if (!*place)
    *place = tegu_step_new(TEGU_PLAIN, ops, count, why_plain(ops));
  add(planner, *place);
}

static void add_chain(Planner *planner, TeguStep *first) {
  for (TeguStep *step = first; step; step = step->next) {
    int end = planner->done + step->op_count;
    if (step->tile || step->list)
      add(planner, step);
    while (planner->done < end)
      plan_plain(planner, end - planner->done);
  }
}

static void plan_list(Planner *planner) {
  const TeguOp *ops = planner->ops + planner->done;
  int count = tegu_listable_ops(ops, tegu_least(planner->count - planner->done, TEGU_LOOKAHEAD));
  if (count < 2 && ops->route == TEGU_LAYERED) {
    add(planner, tegu_plan_layered(ops, 1));
    return;
  }
  if (count < 2) {
    plan_plain(planner, 1);
    return;
  }
  TeguStretch stretch = tegu_describe(ops, count, 0, 0);
  void **place = tegu_plan_of(&stretch);
  if (!*place)
    *place = tegu_plan_list(&stretch);
  add_chain(planner, *place);
}

static TeguEnding ending_before(const TeguOp *next, const TeguOp *first) {
  if (next->extent != first->extent)
    return TEGU_END_OF_LEVEL;
  return next->route == TEGU_TILED ? TEGU_END_OF_WINDOW : TEGU_END_OF_TILES;
}

// The ops on one level that the next cuts are chosen among, and what ends them.
static int window_length(const TeguOp *ops, int available, TeguEnding *ending) {
  int loops = 0;
  for (int count = 0; count < available; count++) {
    *ending = ending_before(&ops[count], ops);
    loops += !tegu_is_fill(ops[count].traits);
    if (*ending != TEGU_END_OF_WINDOW || loops > TEGU_WINDOW_LOOPS || count == TEGU_WINDOW_OPS)
      return count;
  }
  *ending = TEGU_END_OF_QUEUE;
  return available;
}

// What was decided for a window.
typedef struct {
  TeguStep *steps;
  int period; // if it starts with ops that repeat, in place of steps
} Decision;

static Decision *decision_for(const TeguStretch *window) {
  void **place = tegu_plan_of(window);
  if (!*place)
    *place = tegu_plan_memory(1, sizeof(Decision));
  return *place;
}

// On a small level, a needless store costs less than looking for it.
static TeguStretch describe_window(const Planner *planner, int count, TeguEnding ending) {
  const TeguOp *ops = planner->ops + planner->done;
  bool looks_ahead = ops->extent->scale != TEGU_SCALE_SMALL || tegu_device()->always_marches;
  int horizon = tegu_least(count + OPS_BEYOND_WINDOW, planner->count - planner->done);
  return tegu_describe(ops, count, looks_ahead ? horizon : 0,
                       (uint32_t)tegu_device_profile()->target << 16 | ending << 8 |
                           ops->extent->scale << 4 | (uint32_t)tegu_dimension_of(ops));
}

static TeguStep *steps_for(const Planner *planner, int count, TeguEnding ending) {
  TeguStretch window = describe_window(planner, count, ending);
  Decision *decision = decision_for(&window);
  if (!decision->steps)
    decision->steps = tegu_cut(&window, ending);
  return decision->steps;
}

// Time steps that nothing interrupts go in blocks of 4, 2 and 1, apart from the loops around them,
// so that any number of steps needs the same few kernels.
static void plan_repeats(Planner *planner, int period) {
  const TeguOp *first = planner->ops + planner->done;
  int repeats = tegu_count_repeats(first, planner->count - planner->done, period);
  for (int block = TEGU_FEWEST_REPEATS; block > 0; block /= 2)
    for (; repeats >= block && planner->done < planner->goal; repeats -= block)
      add_chain(planner, steps_for(planner, block * period, TEGU_END_OF_REPEATS));
}

static void plan_tiles(Planner *planner) {
  const TeguOp *ops = planner->ops + planner->done;
  TeguEnding ending;
  int count = window_length(ops, planner->count - planner->done, &ending);
  TeguStretch window = describe_window(planner, count, ending);
  Decision *decision = decision_for(&window);
  if (!decision->steps && !decision->period) {
    TeguRepeats repeats = tegu_find_repeats(ops, count);
    if (!repeats.period)
      decision->steps = tegu_cut(&window, ending);
    else if (repeats.first)
      decision->steps = steps_for(planner, repeats.first, TEGU_END_BEFORE_REPEATS);
    else
      decision->period = repeats.period;
  }
  if (decision->period)
    plan_repeats(planner, decision->period);
  else
    add_chain(planner, decision->steps);
}

int tegu_plan(const TeguOp *ops, int count, bool all, TeguStep **steps) {
  Planner planner = {
      .ops = ops, .count = count, .goal = all ? count : count - TEGU_LOOKAHEAD, .steps = steps};
  while (planner.done < planner.goal) {
    const TeguOp *next = ops + planner.done;
    const int left = count - planner.done;
    const bool fuses = tegu_may_fuse(), lists = fuses && tegu_starts_layered_list(next, left);
    if (fuses && !lists && tegu_starts_layered(next, left))
      add(&planner, tegu_plan_layered(next, left));
    else if (lists || (fuses && next->route == TEGU_LISTED))
      plan_list(&planner);
    else if (fuses && next->route == TEGU_TILED)
      plan_tiles(&planner);
    else
      plan_plain(&planner, left);
  }
  return planner.step_count;
}
