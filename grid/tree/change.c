// The order of the passes that split, merge and mask many cells at once.
#include "grid/parts.h"
#include "grid/tree/tree.h"

static void pass_over_all_cells(TeguPassNumber pass) {
  TeguPassArguments tree = tegu_pass_arguments(TEGU_WRITE);
  tegu_pass_over(pass, &tree, tegu_level_start(0), tegu_level_start(TEGU_TREE_LEVELS));
}

void tegu_decide_change(bool keeps_marks) {
  tegu_tree.keeps_marks = keeps_marks;
  if (tegu_rank_count > 1)
    tegu_parts_decide_change();
  else
    pass_over_all_cells(TEGU_PASS_decide);
}

void tegu_reopen_marks(void) {
  pass_over_all_cells(TEGU_PASS_reopen);
}

void tegu_clear_marks(void) {
  tegu_tree.keeps_marks = false;
  pass_over_all_cells(TEGU_PASS_clear_marks);
  if (tegu_rank_count > 1)
    tegu_parts_balance();
}

// A guess from the storage, which changes seldom, so that graphs keep their launches.
static int expected_changes(void) {
  enum { CELLS_PER_CHANGE = 16 };
  return tegu_cell_capacity() / CELLS_PER_CHANGE;
}

void tegu_begin_change(void) {
  TeguPassArguments tree = tegu_pass_arguments(TEGU_WRITE);
  tegu_sort_cells(TEGU_PASS_pick_changes, &tree, TEGU_SET_SPLITS, 3, tegu_level_start(0),
                  tegu_level_start(TEGU_TREE_LEVELS));
  tegu_pass_over_sets(TEGU_PASS_create, &tree, TEGU_SET_GROWING, 1, expected_changes());
  tegu_pass_over_sets(TEGU_PASS_connect, &tree, TEGU_SET_SPLITS, 3, expected_changes());
  if (tegu_tree.expected[TEGU_SET_LEAVES][0] > 0)
    tegu_pass_over(TEGU_PASS_copy_images, &tree, tegu_level_start(0), tegu_level_start(1));
}

static void prune(TeguPassArguments *tree) {
  tegu_pass_over(TEGU_PASS_prune, tree, tegu_tree.bases[1], tegu_tree.bases[TEGU_TREE_LEVELS]);
}

// Moving now spares the next change from finding no room, which would cost it a second wait.
static bool should_move(void) {
  enum { FEW_BLOCKS = 256 };
  const TeguTally *counts = &tegu_tree.counts;
  for (int level = 1; level < TEGU_TREE_LEVELS; level++) {
    const int room = tegu_tree.bases[level + 1] - tegu_tree.bases[level];
    const int spare = counts->added[level] < counts->live[level] / 16 ? 2 * counts->added[level]
                                                                      : counts->live[level] / 8;
    if (counts->used[level] + spare > room ||
        room > 3 * counts->live[level] + FEW_BLOCKS + tegu_tree.blocks / 64)
      return true;
  }
  return false;
}

// Only a CPU grid can know this without a wait.
static bool is_known_idle(const TeguPassArguments *tree) {
  return !tegu_program.device && !tree->tally->overflows &&
         tree->tally->starts[TEGU_SET_MERGES][TEGU_TREE_LEVELS] == 0;
}

bool tegu_end_stored_change(TeguChange *change) {
  TeguPassArguments tree = tegu_pass_arguments(TEGU_WRITE);
  if (is_known_idle(&tree)) {
    if (!tegu_tree.keeps_marks)
      pass_over_all_cells(TEGU_PASS_clear_marks);
    *change = (TeguChange){0};
    return true;
  }
  tegu_pass_over_sets(TEGU_PASS_conclude, &tree, TEGU_SET_SPLITS, 2, expected_changes());
  prune(&tree);
  tegu_classify_cells();
  tegu_read_counts();
  const TeguTally counts = tegu_tree.counts;
  *change = (TeguChange){tegu_set_size(TEGU_SET_SPLITS), counts.direct_splits,
                         tegu_set_size(TEGU_SET_MERGES)};
  if (counts.overflows) {
    tegu_move_tree(counts.added);
  } else if (should_move()) {
    tegu_move_tree(NULL);
    tegu_classify_cells();
  }
  return !counts.overflows;
}

bool tegu_end_change(TeguChange *change) {
  return tegu_rank_count > 1 ? tegu_parts_end_change(change) : tegu_end_stored_change(change);
}

void tegu_split_marked(void) {
  tegu_decide_change(false);
  do
    tegu_begin_change();
  while (!tegu_end_change(&(TeguChange){0}));
}

void tegu_apply_mask(unsigned sides) {
  if (tegu_rank_count > 1) {
    tegu_parts_apply_mask(sides);
    return;
  }
  tegu_mask_sides |= sides;
  TeguPassArguments tree = tegu_pass_arguments(TEGU_WRITE);
  for (int level = tegu_grid.depth; level >= 0; level--)
    tegu_pass_over(TEGU_PASS_mask_level, &tree, tegu_level_start(level),
                   tegu_level_start(level + 1));
  tegu_spread_masks();
}

void tegu_spread_masks(void) {
  TeguPassArguments tree = tegu_pass_arguments(TEGU_WRITE);
  for (int level = 1; level <= tegu_grid.depth; level++)
    tegu_pass_over(TEGU_PASS_inherit_mask, &tree, tegu_level_start(level),
                   tegu_level_start(level + 1));
  prune(&tree);
  tegu_classify_cells();
  tegu_read_counts();
}

// ---- The order of callbacks ---------------------------------------------------------------------

static scalar *add_after_dependencies(scalar s, scalar *end, bool *is_met) {
  if (!tegu_is_live(s.i) || is_met[s.i] || tegu_fields[s.i].block < 0 ||
      tegu_fields[s.i].restriction == tegu_program.no_restriction)
    return end;
  is_met[s.i] = true;
  for (const scalar *other = tegu_fields[s.i].depends; other && other->i >= 0; other++)
    end = add_after_dependencies(*other, end, is_met);
  *end = s;
  return end + 1;
}

void tegu_order_by_dependence(const scalar *list, scalar *ordered) {
  bool is_met[tegu_field_count + 1];
  memset(is_met, 0, sizeof is_met);
  for (const scalar *s = list; s && s->i >= 0; s++)
    ordered = add_after_dependencies(*s, ordered, is_met);
  ordered->i = -1;
}
