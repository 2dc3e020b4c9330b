// Device loops on a rank. An exchange empties the queue, and so ends fusion. To need few, a rank
// also computes as much of its neighbours' cells as its inputs allow. Each stencil narrows that
// rim, and an exchange renews it when it is used up.
#include "grid/ranks.h"
#include "grid/ranks/copies.h"
#include "grid/uniform/levels.h"

#include <limits.h>

typedef struct {
  const TeguBinding *binding;
  const TeguBody *body;
  int level;
  bool covers_share; // or its side, for a condition; else it has only some of the points
} Loop;

// ---- Guards -------------------------------------------------------------------------------------

// Loops fuse only if they all cover the stored cells. So a guard, and not the box, keeps a run off
// the points whose inputs are spoiled.

// How far beyond the cells a condition runs along its side, at an end that has a wall.
static int overhang(const TeguBody *body, int axis, bool high) {
  int cells = body->side ? tegu_program.filled_ghosts : 0;
  for (const TeguSlot *slot = body->slots; slot < body->slots + body->slot_count; slot++) {
    const int room = high ? TEGU_GHOSTS_HIGH - slot->high[axis] : TEGU_GHOSTS_LOW + slot->low[axis];
    if (slot->anchor == TEGU_FROM_POINT && room < cells)
      cells = room;
  }
  return cells;
}

static void guard_along(const Loop *loop, TeguRun *run, int axis, TeguRim rim, TeguBox *guard) {
  const TeguBox *own = &tegu_levels[loop->level].own, *stored = &run->layout->cells;
  if (stored->low[axis] < own->low[axis]) {
    guard->low[axis] = own->low[axis] - rim.cells[0][axis];
    run->box.low[axis] = stored->low[axis] - overhang(loop->body, axis, false);
  }
  if (stored->high[axis] > own->high[axis]) {
    guard->high[axis] = own->high[axis] + rim.cells[1][axis];
    run->box.high[axis] = stored->high[axis] + overhang(loop->body, axis, true);
  }
}

// Where the side is another rank's, the guard shuts out every point.
static void guard_across(const TeguSide *side, TeguRun *run, TeguBox *guard) {
  const TeguBox *stored = &run->layout->cells;
  const int axis = side->axis;
  guard->low[axis] = run->box.low[axis], guard->high[axis] = run->box.high[axis];
  run->box.low[axis] = side->high ? stored->high[axis] - 1 : stored->low[axis];
  run->box.high[axis] = run->box.low[axis] + 1;
}

// Each rank queues the run as if its stored cells were the whole domain, and only the guard tells
// its seams from walls. So all ranks make one plan, and need the same kernels.
static void enqueue_guarded(const Loop *loop, TeguRun run, TeguRim rim) {
  const TeguSide *side = loop->body->side;
  TeguBox guard = {{INT_MIN, INT_MIN, INT_MIN}, {INT_MAX, INT_MAX, INT_MAX}};
  for (int axis = 0; axis < tegu_program.dimensions && axis < 3; axis++)
    if (side && side->axis == axis)
      guard_across(side, &run, &guard);
    else
      guard_along(loop, &run, axis, rim, &guard);
  run.open_ends = 0;
  run.guard = &guard;
  tegu_enqueue(&run);
}

// ---- Inputs -------------------------------------------------------------------------------------

static bool has_anchor(const TeguBody *body, TeguAnchor anchor) {
  for (int n = 0; n < body->slot_count; n++)
    if (body->slots[n].anchor == anchor)
      return true;
  return false;
}

// A sum must count each point once. An extremum may meet it on two ranks.
static bool needs_rim(const Loop *loop) {
  for (int n = 0; n < loop->body->reduction_count; n++)
    if (loop->body->reductions[n].op == TEGU_SUM)
      return false;
  for (int n = 0; n < loop->body->slot_count; n++)
    if (loop->binding->accesses[n].written)
      return true;
  return false;
}

// A condition finds all that it reads across its side in the box of the rank that has the side.
static TeguRim reach_of(const Loop *loop, const TeguSlot *slot) {
  TeguRim reach = tegu_reach(loop->level, slot->anchor, slot->low, slot->high);
  if (loop->body->side && slot->anchor == TEGU_FROM_POINT && loop->level > tegu_split.shared_level)
    reach.cells[0][loop->body->side->axis] = reach.cells[1][loop->body->side->axis] = 0;
  return reach;
}

static bool may_read_ghosts(const TeguBody *body, const TeguSlot *slot) {
  bool beyond = body->side || slot->anchor == TEGU_FROM_ORIGIN;
  for (int axis = 0; axis < 3; axis++) {
    beyond |= slot->low[axis] < 0 || slot->high[axis] > (slot->anchor == TEGU_FROM_CHILD);
    for (int part = 0; part < body->part_count; part++)
      beyond |= body->parts[part].extra[axis] > 0;
  }
  return beyond;
}

static bool is_input(const Loop *loop, const TeguRun *run, int slot) {
  return loop->binding->accesses[slot].read &&
         tegu_seams(run->buffers[slot])->level >= tegu_split.shared_level;
}

static TeguRim grown(TeguRim rim, TeguRim more, int sign) {
  for (int side = 0; side < 2; side++)
    for (int axis = 0; axis < 3; axis++)
      rim.cells[side][axis] += sign * more.cells[side][axis];
  return rim;
}

// A field that is only read at the point, like the state in a Runge-Kutta step, never asks for an
// exchange, yet would keep narrowing the rims of all that is computed from it.
static void renew_lagging_fields(int level) {
  for (const scalar *s = tegu_first_layers(); s->i >= 0; s++) {
    TeguBuffer *buffer = tegu_levels[level].buffers[s->i];
    if (buffer && tegu_seams(buffer)->lagging) {
      tegu_seams(buffer)->lagging = false;
      tegu_refresh_rim(buffer, tegu_even_rim(tegu_split_overlap(&tegu_split, level)));
    }
  }
}

// When one input must be exchanged, all are renewed in full, in the same messages.
static void refresh_inputs(const Loop *loop, const TeguRun *run) {
  const TeguSlot *slots = loop->body->slots;
  bool uses_copies = loop->body->reduction_count > 0 && needs_rim(loop), lacking = false;
  for (int n = 0; n < loop->body->slot_count; n++)
    uses_copies |= is_input(loop, run, n) &&
                   tegu_seams(run->buffers[n])->level > tegu_split.shared_level &&
                   !tegu_rim_holds(tegu_even_rim(0), reach_of(loop, &slots[n]));
  if (uses_copies)
    tegu_verify_copies();
  for (int n = 0; n < loop->body->slot_count; n++)
    lacking |= is_input(loop, run, n) &&
               !tegu_rim_holds(tegu_fresh_rim(run->buffers[n], true), reach_of(loop, &slots[n]));
  for (int n = 0; lacking && n < loop->body->slot_count; n++)
    if (is_input(loop, run, n)) {
      const int overlap = tegu_split_overlap(&tegu_split, tegu_seams(run->buffers[n])->level);
      const int wanted = slots[n].anchor == TEGU_FROM_CHILD ? 0 : overlap;
      tegu_refresh_rim(run->buffers[n], grown(reach_of(loop, &slots[n]), tegu_even_rim(wanted), 1));
    }
  if (lacking)
    renew_lagging_fields(loop->level);
  tegu_ranks_exchange();
}

static TeguRim rim_allowed_by(const Loop *loop, TeguBuffer *input, const TeguSlot *slot) {
  const TeguRim whole = tegu_even_rim(tegu_split_overlap(&tegu_split, loop->level));
  TeguRim rim = tegu_fresh_rim(input, may_read_ghosts(loop->body, slot));
  if (tegu_seams(input)->level == tegu_split.shared_level) // all of it is fresh, or none
    return tegu_rim_holds(rim, tegu_even_rim(1)) ? whole : tegu_even_rim(0);
  rim = tegu_wider_rim(grown(rim, reach_of(loop, slot), -1), tegu_even_rim(0));
  return tegu_narrower_rim(whole, slot->anchor == TEGU_FROM_PARENT ? grown(rim, rim, 1) : rim);
}

// Also marks the inputs that lag behind the others.
static TeguRim computable_rim(const Loop *loop, const TeguRun *run) {
  TeguRim narrowest = tegu_even_rim(tegu_split_overlap(&tegu_split, loop->level));
  TeguRim widest = tegu_even_rim(0), allowed[loop->body->slot_count + 1];
  for (int n = 0; n < loop->body->slot_count; n++)
    if (is_input(loop, run, n)) {
      allowed[n] = rim_allowed_by(loop, run->buffers[n], &loop->body->slots[n]);
      narrowest = tegu_narrower_rim(narrowest, allowed[n]);
      widest = tegu_wider_rim(widest, allowed[n]);
    }
  for (int n = 0; n < loop->body->slot_count; n++)
    if (is_input(loop, run, n) && !tegu_rim_holds(grown(allowed[n], allowed[n], 1), widest))
      tegu_seams(run->buffers[n])->lagging = true;
  return narrowest;
}

// ---- Outputs ------------------------------------------------------------------------------------

static void age_output(const Loop *loop, TeguBuffer *buffer, const TeguSlot *slot, TeguRim rim) {
  if (slot->anchor != TEGU_FROM_POINT)
    rim = tegu_even_rim(0);
  const TeguSide *side = loop->body->side;
  if (side) { // it changes nothing in the copies across its own axis
    rim.cells[0][side->axis] = rim.cells[1][side->axis] = INT8_MAX;
    tegu_set_fresh_rim(buffer, TEGU_GHOST_COPIES,
                       tegu_narrower_rim(rim, tegu_fresh_rim(buffer, true)));
  }
  if (!slot->covered_by || !loop->covers_share || side)
    rim = tegu_narrower_rim(rim, tegu_fresh_rim(buffer, false));
  tegu_set_fresh_rim(buffer, TEGU_CELL_COPIES, rim);
}

static void age_outputs(const Loop *loop, const TeguRun *run, TeguRim rim) {
  for (int n = 0; n < loop->body->slot_count; n++)
    if (loop->binding->accesses[n].written)
      age_output(loop, run->buffers[n], &loop->body->slots[n], rim);
}

// ---- Running ------------------------------------------------------------------------------------

// On the shared level a loop that can is run whole, like those below it, and needs no more gathers.
static void enqueue_whole(const Loop *loop, TeguRun run) {
  for (int n = 0; n < loop->body->slot_count; n++)
    if (is_input(loop, &run, n))
      tegu_ranks_before_host_read(run.buffers[n]);
  if (loop->covers_share && !loop->body->side) {
    run.box = run.layout->cells;
    run.open_ends = 0;
  }
  tegu_enqueue(&run);
  for (int n = 0; loop->covers_share && n < loop->body->slot_count; n++)
    if (loop->body->slots[n].covered_by && !loop->body->side)
      memset(tegu_seams(run.buffers[n])->spoiled[TEGU_CELL_COPIES], 0,
             sizeof tegu_seams(run.buffers[n])->spoiled[TEGU_CELL_COPIES]);
}

static void enqueue_once(const Loop *loop, const TeguRun *run) {
  const TeguBody *body = loop->body;
  const bool can_overlap = loop->covers_share && !has_anchor(body, TEGU_FROM_CHILD) &&
                           !has_anchor(body, TEGU_FROM_ORIGIN);
  if (loop->level < tegu_split.shared_level ||
      (loop->level == tegu_split.shared_level && can_overlap && body->reduction_count == 0)) {
    enqueue_whole(loop, *run);
    return;
  }
  refresh_inputs(loop, run);
  TeguRim rim = tegu_even_rim(0);
  tegu_note_run(loop->binding, run, can_overlap && loop->level > tegu_split.shared_level);
  if (can_overlap && loop->level > tegu_split.shared_level) {
    if (needs_rim(loop))
      rim = computable_rim(loop, run);
    enqueue_guarded(loop, *run, rim);
  } else
    tegu_enqueue(run);
  age_outputs(loop, run, rim);
}

void tegu_ranks_enqueue(const TeguBinding *binding, int level, const TeguRun *run) {
  const TeguBox share = tegu_ranks_share(level);
  const Loop loop = {binding, run->body, level,
                     run->body->side || memcmp(&run->box, &share, sizeof share) == 0};
  // The second half of a relaxation reads what the first wrote.
  TeguRun half = *run;
  for (half.half = run->body->by_parity; half.half <= 2 * run->body->by_parity; half.half++)
    enqueue_once(&loop, &half);
}

void tegu_ranks_before_fill(TeguBuffer *buffer) {
  tegu_set_fresh_rim(buffer, TEGU_GHOST_COPIES, tegu_even_rim(INT8_MAX));
}
