// Which cells of its stored tree a rank's loop covers, and which copies it needs and spoils.
//
// A loop covers the own cells. One that writes to neighbours or children also covers the cells that
// may write to an own one, so values only ever travel from their owners. The library's loops go as
// deep as their inputs allow, since what they compute there need not be exchanged.
#include "grid/parts/parts.h"
#include "grid/staleness.h"

// The states and notes of cells tell of their neighbours, and so are true less deep than is kept.
enum { TRUE_WORDS_DEPTH = TEGU_KEPT_DEPTH - 1 };

typedef struct {
  const TeguSweep *sweep;
  const TeguBinding *binding;
  unsigned levels; // a bit for each that has points, on any rank
} Run;

#define FOR_EACH_LEVEL(level, levels)                                                              \
  for (int level = 0; (levels) >> level; level++)                                                  \
    if ((levels) >> level & 1)

static int least(int a, int b) {
  return a < b ? a : b;
}

static int most(int a, int b) {
  return a > b ? a : b;
}

static unsigned levels_up_to(int last) {
  return last < 0 ? 0 : (2U << least(last, TEGU_TREE_LEVELS - 1)) - 1;
}

static unsigned levels_of_set(int set) {
  const unsigned coarse = levels_up_to(tegu_grid.depth - 1);
  return set == TEGU_SET_PARENTS || set == TEGU_SET_MERGES ? coarse
         : set == TEGU_SET_BORDERING                       ? coarse & tegu_leaf_levels
         : set == TEGU_SET_GHOSTS                          ? levels_up_to(tegu_grid.depth)
                                                           : tegu_leaf_levels;
}

static Run run_of(const TeguSweep *sweep, const TeguBinding *binding) {
  Run run = {sweep, binding, 0};
  for (int n = 0; n < 2 && sweep->points.spans[n].set >= 0; n++)
    run.levels |= levels_of_set(sweep->points.spans[n].set) &
                  levels_up_to(sweep->points.spans[n].last_level) &
                  ~levels_up_to(sweep->points.spans[n].first_level - 1);
  return run;
}

// All copies are exchanged before a change, and forgotten after it. That is enough for its
// callbacks, unless a value must climb several levels.
static bool has_inputs_of_change(const TeguSweep *sweep) {
  const int set = sweep->points.spans[0].set;
  return set == TEGU_SET_SPLITS || (set == TEGU_SET_MERGES && !tegu_merges_are_nested);
}

// ---- One access ---------------------------------------------------------------------------------

static bool is_word(int field) {
  return field >= TEGU_FIRST_WORD_FIELD;
}

static int reach_of(const TeguAccess *access) {
  int reach = 0;
  for (int axis = 0; axis < 3; axis++)
    reach = most(
        reach, most(-access->low[axis], access->high[axis] - (access->anchor == TEGU_FROM_CHILD)));
  return reach;
}

static unsigned levels_reached(const Run *run, const TeguAccess *access) {
  const unsigned levels = access->anchor == TEGU_FROM_POINT    ? run->levels
                          : access->anchor == TEGU_FROM_PARENT ? run->levels >> 1
                          : access->anchor == TEGU_FROM_CHILD  ? run->levels << 1
                                                               : ~0U;
  return levels & levels_up_to(tegu_grid.depth);
}

// How deep the cells lie that points down to `depth` read.
static int depth_read(const TeguAccess *access, int depth) {
  if (depth == TEGU_EVERYWHERE)
    return depth;
  if (access->anchor == TEGU_FROM_PARENT)
    return most(1, (depth + 1) / 2 + reach_of(access));
  if (access->anchor == TEGU_FROM_ORIGIN)
    return depth + TEGU_COPIED_DEPTH;
  return (access->anchor == TEGU_FROM_CHILD ? 2 * depth + 1 : depth) + reach_of(access);
}

// How deep the cells lie that no point beyond `depth` writes.
static int depth_written(const TeguAccess *access, int depth) {
  if (depth == TEGU_EVERYWHERE)
    return depth;
  if (access->anchor == TEGU_FROM_PARENT || access->anchor == TEGU_FROM_ORIGIN)
    return 0;
  return most(0, depth - access->strays) * (access->anchor == TEGU_FROM_CHILD ? 2 : 1);
}

// ---- The depth of a run -------------------------------------------------------------------------

// The second half of a relaxation reads what the first has written this far away.
static int reach_of_halves(const Run *run) {
  const TeguBinding *binding = run->binding;
  int reach = 0;
  for (int n = 0; binding->body && binding->body->by_parity && n < binding->access_count; n++)
    if (binding->accesses[n].written)
      reach = most(reach, reach_of(&binding->accesses[n]));
  return run->sweep->reduced_count > 0 ? 0 : reach;
}

static int least_depth(const Run *run) {
  const TeguBinding *binding = run->binding;
  bool writes_elsewhere = false;
  for (const TeguAccess *access = binding->accesses;
       access < binding->accesses + binding->access_count; access++)
    writes_elsewhere |= access->written && access->anchor != TEGU_FROM_ORIGIN &&
                        (access->strays || access->anchor != TEGU_FROM_POINT);
  if (writes_elsewhere && run->sweep->reduced_count > 0)
    tegu_fatal_at(binding->file, binding->line,
                  "on several ranks, a loop cannot both have a reduction and write to other cells "
                  "than its own: make it two loops");
  return most(writes_elsewhere, reach_of_halves(run));
}

// Whether every rank would compute the same for a cell, and do nothing else.
static bool may_go_deeper(const Run *run) {
  const TeguLoopKind kind = run->sweep->loop->kind;
  const TeguBinding *binding = run->binding;
  bool writes = false;
  for (int n = 0; n < binding->access_count; n++) {
    if (binding->accesses[n].written && is_word(binding->fields[n]))
      return false;
    writes |= binding->accesses[n].written;
  }
  const bool is_on_levels = kind >= TEGU_LOOP_LEVEL && kind <= TEGU_LOOP_LEVEL_OR_LEAF;
  return writes && !binding->reason && run->sweep->reduced_count == 0 &&
         (kind == TEGU_LOOP_SET ||
          (is_on_levels && (tegu_tree.is_in_cycle || tegu_tree.is_in_cascade)));
}

// Conditions on the sides of the box ask only which cells are inside, which is true of all copies.
static int depth_of_words(const Run *run, int level) {
  if (level <= tegu_shared_level)
    return TEGU_EVERYWHERE;
  const bool fills_sides = run->sweep->points.spans[0].set == TEGU_SET_GHOSTS && !tegu_mask_sides;
  return fills_sides ? TEGU_COPIED_DEPTH : TRUE_WORDS_DEPTH;
}

static bool has_inputs(const Run *run, int depth) {
  for (int n = 0; n < run->binding->access_count; n++) {
    const TeguAccess *access = &run->binding->accesses[n];
    const int field = run->binding->fields[n];
    const unsigned levels = access->read ? levels_reached(run, access) : 0;
    FOR_EACH_LEVEL(level, levels) {
      const int fresh =
          is_word(field) ? depth_of_words(run, level) : tegu_fresh_depth(field, level);
      if (fresh < depth_read(access, depth))
        return false;
    }
  }
  return true;
}

static int greatest_depth(const Run *run) {
  const int needed = least_depth(run), set = run->sweep->points.spans[0].set;
  if (!may_go_deeper(run))
    return needed;
  if (!(run->levels & ~levels_up_to(tegu_shared_level)) && has_inputs(run, TEGU_EVERYWHERE))
    return TEGU_EVERYWHERE;
  int depth = set <= TEGU_SET_PARENTS ? TEGU_KEPT_DEPTH : TRUE_WORDS_DEPTH;
  while (depth > needed && !has_inputs(run, depth))
    depth--;
  return most(depth, needed);
}

// ---- Before and after ---------------------------------------------------------------------------

static bool reads_other_cells(const TeguBinding *binding) {
  bool reads = binding->may_touch_any;
  for (int n = 0; n < binding->access_count; n++)
    reads |= binding->accesses[n].read && !is_word(binding->fields[n]) &&
             depth_read(&binding->accesses[n], 0) > 0;
  return reads;
}

void tegu_parts_before_refresh(const TeguBinding *binding) {
  if (reads_other_cells(binding))
    tegu_parts_agree();
}

static void want_input(const Run *run, int n, int depth) {
  const TeguAccess *access = &run->binding->accesses[n];
  const int field = run->binding->fields[n];
  if (reach_of(access) > TEGU_COPIED_DEPTH)
    tegu_fatal_at(run->binding->file, run->binding->line,
                  "this loop reads %d cells away, but on several ranks a tree's loops reach %d",
                  reach_of(access), TEGU_COPIED_DEPTH);
  const unsigned levels = is_word(field) ? 0 : levels_reached(run, access);
  FOR_EACH_LEVEL(level, levels) {
    tegu_want_copies(field, level, least(depth_read(access, depth), TEGU_COPIED_DEPTH));
  }
}

// A loop within another cannot wait for other ranks.
bool tegu_start_inputs(const TeguSweep *sweep, const TeguBinding *binding) {
  tegu_require_no_requests(sweep->loop);
  if (has_inputs_of_change(sweep) || tegu_host_loop)
    return false;
  if (sweep->loop->options & TEGU_NOAUTO)
    tegu_parts_before_refresh(binding);
  if (binding->may_touch_any)
    tegu_share_all();
  const Run run = run_of(sweep, binding);
  const int depth = least_depth(&run);
  for (int n = 0; n < binding->access_count; n++)
    if (binding->accesses[n].read)
      want_input(&run, n, depth);
  // Coefficients that are read at the point alone would else keep every sweep to the own cells.
  if (tegu_wants_copies() && may_go_deeper(&run))
    for (int n = 0; n < binding->access_count; n++)
      if (binding->accesses[n].read)
        want_input(&run, n, TEGU_KEPT_DEPTH);
  return tegu_start_wanted();
}

// Whether another point may read what this access writes, and would expect the old value.
static bool needs_old_values(const TeguBinding *binding, int n) {
  const TeguAccess *access = &binding->accesses[n];
  for (int other = 0; other < binding->access_count; other++)
    if (other != n && binding->fields[other] == binding->fields[n])
      return true;
  return access->strays || (reach_of(access) > 0 && !(n < binding->body->slot_count &&
                                                      tegu_reads_other_colour(binding->body, n)));
}

// The children of an interior cell are in the interior too, but its parent may not be.
bool tegu_interior_is_independent(const TeguSweep *sweep, const TeguBinding *binding) {
  const TeguLoopKind kind = sweep->loop->kind;
  for (int n = 0; n < binding->access_count; n++) {
    const TeguAccess *access = &binding->accesses[n];
    if ((access->anchor != TEGU_FROM_POINT && access->anchor != TEGU_FROM_CHILD) ||
        reach_of(access) > TEGU_SEAM_WIDTH ||
        (access->written && kind != TEGU_LOOP_SET && needs_old_values(binding, n)))
      return false;
  }
  return kind != TEGU_LOOP_POINT && !binding->body->by_parity;
}

static void spoil_outputs(const Run *run, int depth) {
  for (int n = 0; n < run->binding->access_count; n++) {
    const TeguAccess *access = &run->binding->accesses[n];
    const int field = run->binding->fields[n];
    const unsigned levels = access->written && !is_word(field) ? levels_reached(run, access) : 0;
    FOR_EACH_LEVEL(level, levels) {
      tegu_limit_fresh_depth(field, level, depth_written(access, depth));
    }
  }
  if (run->binding->may_touch_any)
    tegu_spoil_all_copies();
}

static unsigned zones_down_to(int depth) {
  return (2U << (TEGU_SEAM + least(depth, TEGU_COPIED_DEPTH + 1))) - 1;
}

unsigned tegu_choose_zones(const TeguSweep *sweep, const TeguBinding *binding) {
  if (has_inputs_of_change(sweep))
    return zones_down_to(TEGU_COPIED_DEPTH / 2); // their children cover the copies
  const Run run = run_of(sweep, binding);
  const int depth = tegu_host_loop ? 0 : greatest_depth(&run);
  spoil_outputs(&run, depth == TEGU_EVERYWHERE ? depth : depth - reach_of_halves(&run));
  return zones_down_to(depth);
}
