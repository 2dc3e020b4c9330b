#include "gpu/plan/cut.h"

#include "gpu/plan/cost.h"
#include "gpu/plan/novelty.h"
#include "gpu/plan/shapes.h"
#include "gpu/plan/step.h"
#include "gpu/plan/store.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_LOOPS = TEGU_WINDOW_LOOPS / 2 + 2 };

// The best way found to run the window from one cut to its end.
typedef struct {
  int op;          // the first after the cut
  bool before_run; // of fills
  bool avoided;    // it parts fills from the loop that they normally stay with
  double cost;
  int next; // the following cut
  bool plain;
  const char *obstacle; // to the first longer kernel, if that cannot be built
} Cut;

typedef struct {
  const TeguStretch *window;
  int *last_uses; // by variable of the window: the last op that names it
  int *numbers;   // scratch, by variable of the window
  Cut *cuts;
  int last; // the cut at the end of the window
} Cutter;

static int slots_before(const TeguStretch *window, int op) {
  const TeguOp *last = &window->ops[tegu_least(op, window->count - 1)];
  int slots = (int)(last->storages - window->ops->storages);
  return op < window->count ? slots : slots + last->traits->body->slot_count;
}

// A tile and all that it points to are one allocation, with room for any part of ops [first, end).
static TeguTile *allocate_tile(void *(*allocate)(size_t, size_t), const TeguStretch *window,
                               int first, int end) {
  size_t slots = (size_t)(slots_before(window, end) - slots_before(window, first));
  size_t item_bytes = (size_t)(end - first) * sizeof(TeguItem);
  TeguTile *tile =
      allocate(1, sizeof *tile + item_bytes + slots * (sizeof(TeguVariable) + sizeof(int)));
  tile->dimension = window->ops->extent->layout.dimension;
  tile->items = (TeguItem *)(tile + 1);
  tile->variables = (TeguVariable *)(tile->items + (end - first));
  return tile;
}

// Numbers the variables afresh, so that equal kernels have equal sources wherever they occur.
static void fill_tile(TeguTile *tile, const Cutter *cutter, int first, int end) {
  const TeguStretch *window = cutter->window;
  int start = slots_before(window, first), slots = slots_before(window, end) - start;
  int *variables = (int *)(tile->variables + slots);
  for (int at = 0; at < slots; at++)
    cutter->numbers[window->variables[start + at]] = -1;
  tile->variable_count = 0;
  for (int at = 0; at < slots; at++) {
    int known_as = window->variables[start + at];
    if (cutter->numbers[known_as] < 0) {
      cutter->numbers[known_as] = tile->variable_count;
      TeguVariable *variable = &tile->variables[tile->variable_count++];
      variable->position = at;
      variable->fresh = window->fresh[known_as] && window->positions[known_as] >= start;
      variable->outlives = window->outlives[known_as] || cutter->last_uses[known_as] >= end;
      variable->overwritten =
          tegu_is_overwritten(window->ops, end, window->horizon, window->ops->storages[start + at]);
    }
    variables[at] = cutter->numbers[known_as];
  }
  tile->count = end - first;
  for (int n = first; n < end; n++) {
    TeguItem *item = &tile->items[n - first];
    item->traits = window->ops[n].traits;
    item->bounds = window->ops[n].bounds;
    item->variables = variables + slots_before(window, n) - start;
  }
}

static double try_tile(TeguTile *tile, TeguTile *marching, TeguScale scale, const char **obstacle) {
  if (tegu_tile_argument_bytes(tile) > TEGU_MAX_ARGUMENT_BYTES) {
    *obstacle = "a longer kernel would have too many arguments";
    return HUGE_VAL;
  }
  *obstacle = tegu_tile_analyse(tile);
  if (*obstacle)
    return HUGE_VAL;
  double cost = tegu_choose_shapes(tile, marching, scale);
  if (isinf(cost))
    *obstacle = "a longer kernel would need too much rim, code, registers or shared memory";
  return isinf(cost) ? cost : cost + tegu_novelty_cost(tile, scale);
}

static void consider_plain(Cutter *cutter, int from) {
  Cut *cut = &cutter->cuts[from];
  const TeguOp *ops = cutter->window->ops;
  cut->cost = cut[1].cost;
  for (int n = cut->op; n < cut[1].op; n++)
    cut->cost += tegu_plain_cost(ops[n].traits, ops->extent->scale);
  cut->next = from + 1;
  cut->plain = true;
}

static void consider_tiles(Cutter *cutter, int from, TeguTile *scratch) {
  Cut *cut = &cutter->cuts[from];
  for (int to = from + 1, loops = 0; to <= cutter->last; to++) {
    const Cut *end = &cutter->cuts[to];
    loops += !end[-1].before_run;
    if (loops > MOST_LOOPS || (to > from + 1 && cut->avoided))
      return;
    if (to > from + 1 && end->avoided)
      continue;
    const char *obstacle = "its first loop starts too many different kernels";
    fill_tile(scratch, cutter, cut->op, end->op);
    TeguTile marching;
    TeguScale scale = cutter->window->ops->extent->scale;
    double cost = HUGE_VAL;
    if (tegu_may_compile_tile(scratch, scale))
      cost = try_tile(scratch, &marching, scale, &obstacle) + end->cost;
    // Among equals the first kernel is the longest, so that a steady program repeats one kernel.
    if (cost <= cut->cost * (1 + 1e-12))
      *cut = (Cut){cut->op, cut->before_run, cut->avoided, cost, to, false, NULL};
    else if (!cut->obstacle)
      cut->obstacle = obstacle;
  }
}

// Fills cost least rim with the loop that made their field, and only there can periodic copies
// become wrapping. On a small level rim matters little, so conditions go with the loop that asked
// for them, and a kernel does not depend on what follows it.
static bool goes_with_next_loop(const Cutter *cutter, const Cut *run) {
  const TeguOp *ops = cutter->window->ops;
  for (int n = run->op; n < run[1].op; n++)
    if (ops[n].traits->wrap_axis >= 0)
      return false;
  return ops->extent->scale == TEGU_SCALE_SMALL && tegu_device()->gpu_shapes &&
         run + 1 < cutter->cuts + cutter->last;
}

static void find_cuts(Cutter *cutter) {
  const TeguStretch *window = cutter->window;
  for (int n = 0; n < window->count; n++) {
    bool fill = tegu_is_fill(window->ops[n].traits);
    if (n == 0 || !fill || !tegu_is_fill(window->ops[n - 1].traits))
      cutter->cuts[cutter->last++] = (Cut){.op = n, .before_run = fill};
    for (int at = slots_before(window, n); at < slots_before(window, n + 1); at++)
      cutter->last_uses[window->variables[at]] = n;
  }
  cutter->cuts[cutter->last] = (Cut){.op = window->count};
  for (Cut *run = cutter->cuts + 1; run < cutter->cuts + cutter->last; run++)
    if (run->before_run)
      run[goes_with_next_loop(cutter, run)].avoided = true;
  TeguTile *scratch = allocate_tile(tegu_allocate, window, 0, window->count);
  for (int from = cutter->last - 1; from >= 0; from--) {
    consider_plain(cutter, from);
    consider_tiles(cutter, from, scratch);
  }
  free(scratch);
}

static const char *reason_for(const Cutter *cutter, const Cut *cut, TeguEnding ending) {
  static const char *const endings[] = {
      [TEGU_END_OF_QUEUE] = "the host needed a value",
      [TEGU_END_OF_LEVEL] = "the next loop is on another level",
      [TEGU_END_OF_TILES] = "the next loop cannot run on tiles",
      [TEGU_END_BEFORE_REPEATS] = "the loops after it repeat, and get kernels of their own",
      [TEGU_END_OF_REPEATS] = "loops that repeat are fused at most four times over",
      [TEGU_END_OF_WINDOW] = "it has as many loops as are planned together"};
  if (cut->next == cutter->last)
    return endings[ending];
  return cut->obstacle ? cut->obstacle : "by the cost model, a longer kernel is slower";
}

static TeguStep *make_step(const Cutter *cutter, const Cut *cut, TeguEnding ending) {
  const TeguOp *ops = cutter->window->ops;
  int end = cutter->cuts[cut->next].op;
  const char *reason = reason_for(cutter, cut, ending);
  TeguStep *step = tegu_step_new(TEGU_TILED, ops + cut->op, end - cut->op, reason);
  if (cut->plain)
    return step;
  const char *obstacle;
  TeguTile *tile = allocate_tile(tegu_plan_memory, cutter->window, cut->op, end), marching;
  fill_tile(tile, cutter, cut->op, end);
  try_tile(tile, &marching, ops->extent->scale, &obstacle);
  step->tile = tile;
  tegu_note_kernel(tile, ops->extent->scale);
  if (tile->hollow) {
    step->marching = tegu_step_new(TEGU_TILED, ops + cut->op, end - cut->op, reason);
    TeguTile *kept = tegu_plan_memory(1, sizeof *kept);
    *kept = marching;
    step->marching->tile = kept;
  }
  return step;
}

TeguStep *tegu_cut(const TeguStretch *window, TeguEnding ending) {
  Cutter cutter = {.window = window,
                   .last_uses = tegu_allocate((size_t)window->variable_count + 1, sizeof(int)),
                   .numbers = tegu_allocate((size_t)window->variable_count + 1, sizeof(int)),
                   .cuts = tegu_allocate((size_t)window->count + 1, sizeof(Cut))};
  find_cuts(&cutter);
  TeguStep *first = make_step(&cutter, cutter.cuts, ending), *last = first;
  for (int at = cutter.cuts->next; at < cutter.last; at = cutter.cuts[at].next) {
    if (ending == TEGU_END_OF_WINDOW && 2 * cutter.cuts[at].next > cutter.last)
      break;
    TeguStep *step = make_step(&cutter, &cutter.cuts[at], ending);
    last->next = step;
    last = step;
  }
  free(cutter.last_uses);
  free(cutter.numbers);
  free(cutter.cuts);
  return first;
}
