// Changing a tree that is cut. Ranks first agree on the marks, and each then changes all the cells
// that it keeps, as one rank would.
#include "grid/parts/parts.h"
#include "grid/ranks/world.h"

bool tegu_tree_is_new, tegu_merges_are_nested;

static TeguChange decided; // on all ranks

static void exchange_marks(int first_level, int last_level) {
  const TeguColumns arrays[] = {{tegu_tree.tables[TEGU_TABLE_WORDS + TEGU_MARK], sizeof(int)},
                                {tegu_tree.tables[TEGU_TABLE_RANKS], sizeof(unsigned long long)}};
  tegu_start_exchange(arrays, 2, first_level, last_level, 0);
  tegu_finish_exchange();
}

// A mark may force one on a cell of another rank, which may force others in turn.
static void settle_marks(void) {
  tegu_pass_over_part(TEGU_PASS_decide_own);
  for (int news = 1; news;) {
    exchange_marks(0, tegu_grid.depth);
    news = tegu_census_of_cells(TEGU_PASS_follow_copies).news;
    tegu_ranks_all_reduce(&news, 1, TEGU_HOST_INT, TEGU_MAX);
  }
}

void tegu_parts_decide_change(void) {
  if (tegu_tree_is_new && tegu_grid.depth == 0)
    tegu_survey_parts();
  settle_marks();
  TeguPassArguments tree = tegu_part_arguments(TEGU_WRITE);
  tree.level = tegu_forced_flag;
  const TeguCensus own = tegu_take_census(TEGU_PASS_confine_change, &tree, tegu_level_start(0),
                                          tegu_level_start(TEGU_TREE_LEVELS));
  int counts[] = {own.splits, own.direct_splits, own.merges, own.nested_merges};
  tegu_ranks_all_reduce(counts, 4, TEGU_HOST_INT, TEGU_SUM);
  decided = (TeguChange){counts[0], counts[1], counts[2]};
  tegu_merges_are_nested = counts[3] > 0;
  tegu_pass_over_part(TEGU_PASS_surround_splits);
  if (!tegu_tree_is_new && (decided.splits || decided.merges)) {
    tegu_parts_agree();
    tegu_share_all();
  }
}

// A rank that lacks room tries again alone: the callbacks of a change that splits exchange nothing.
bool tegu_parts_end_change(TeguChange *change) {
  *change = decided;
  if (!decided.splits && !decided.merges) {
    if (!tegu_tree.keeps_marks)
      tegu_pass_over_part(TEGU_PASS_clear_marks);
    return true;
  }
  const Grid whole = tegu_grid;
  const bool is_done = tegu_end_stored_change(&(TeguChange){0});
  tegu_grid = whole;
  if (!is_done)
    return false;
  tegu_survey_parts();
  if (!tegu_tree.keeps_marks)
    tegu_parts_balance();
  return true;
}

void tegu_parts_apply_mask(unsigned sides) {
  tegu_world_meet("mask", 0);
  MPI_Allreduce(MPI_IN_PLACE, &sides, 1, MPI_UNSIGNED, MPI_BOR, tegu_world);
  tegu_mask_sides |= sides;
  for (int level = tegu_grid.depth; level >= 0; level--) {
    const int first = tegu_level_start(level), end = tegu_level_start(level + 1);
    TeguPassArguments tree = tegu_pass_arguments(TEGU_WRITE);
    tegu_pass_over(TEGU_PASS_find_masked_parents, &tree, first, end);
    exchange_marks(level, level);
    tree = tegu_pass_arguments(TEGU_WRITE);
    tegu_pass_over(TEGU_PASS_take_masks, &tree, first, end);
  }
  tegu_spread_masks();
  tegu_survey_parts();
  tegu_parts_balance();
}
