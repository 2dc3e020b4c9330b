// Moving the cuts, so that all ranks have as many leaves. A rank first grows the mesh around its
// new part, then gets the values of its new cells, and then sheds what it no longer keeps. Only the
// tables come to the host.
#include "grid/parts/parts.h"

#include <stdlib.h>

static const double MOST_IMBALANCE = 1.05;

static bool is_balanced(void) {
  const double mean = (double)tegu_grid.tn / tegu_rank_count;
  for (int rank = 0; rank < tegu_rank_count; rank++)
    if ((double)tegu_leaf_counts[rank] > MOST_IMBALANCE * mean &&
        (double)tegu_leaf_counts[rank] >= mean + 1)
      return false;
  return true;
}

// ---- The own cells, on the host -----------------------------------------------------------------

static int zone_of(int cell) {
  return tegu_cells.words[TEGU_NOTE][cell] >> TEGU_ZONE_SHIFT;
}

static int state_of(int cell) {
  return tegu_cells.words[TEGU_STATE][cell];
}

static bool may_lead_to_own(int cell) {
  return !(state_of(cell) & TEGU_IS_LEAF) && zone_of(cell) <= TEGU_SEAM + 1;
}

static TeguSpot spot_of(int cell) {
  const Point point = tegu_point_at(cell);
  return (TeguSpot){
      {point.i - tegu_first_index(0), point.j - tegu_first_index(1), point.k - tegu_first_index(2)},
      point.level};
}

#define FOR_EACH_ROOT(walk) for (TeguWalk walk = {0}; tegu_tree_walk(&walk); walk.rising = true)

// ---- New cuts -----------------------------------------------------------------------------------

typedef struct {
  TeguKey *cuts;
  long leaf; // the number of the next one, among those of all ranks
  int rank;  // the next whose first leaf is still to come
} Cutting;

static long first_leaf_of(int rank) {
  return tegu_grid.tn * rank / tegu_rank_count;
}

static void cut_at_leaves(Cutting *cutting, int cell) {
  if (may_lead_to_own(cell))
    for (int child = 0; child < tegu_block_cells(); child++)
      cut_at_leaves(cutting, tegu_cells.children[cell] + child);
  if (zone_of(cell) > TEGU_SEAM ||
      !(tegu_cells.words[TEGU_NOTE][cell] >> (TEGU_MEMBER_SHIFT + TEGU_SET_LEAVES) & 1))
    return;
  while (first_leaf_of(cutting->rank) == cutting->leaf)
    cutting->cuts[cutting->rank++] = tegu_key_of(spot_of(cell));
  cutting->leaf++;
}

static TeguKey *equal_cuts(void) {
  Cutting cutting = {tegu_allocate((size_t)tegu_rank_count + 1, sizeof(TeguKey)), 0, 1};
  for (int rank = 0; rank < tegu_rank; rank++)
    cutting.leaf += tegu_leaf_counts[rank];
  while (first_leaf_of(cutting.rank) < cutting.leaf)
    cutting.rank++;
  FOR_EACH_ROOT(walk) {
    cut_at_leaves(&cutting, walk.point.cell);
  }
  tegu_ranks_all_reduce(cutting.cuts, tegu_rank_count, TEGU_HOST_UNSIGNED_LONG, TEGU_MAX);
  cutting.cuts[tegu_rank_count] = tegu_cuts[tegu_rank_count];
  return cutting.cuts;
}

// ---- Telling other ranks the mesh around their new parts ----------------------------------------

typedef struct {
  TeguTreePart *part;
  TeguShape *shapes;
  int count, room;
} Reader;

static void tell(Reader *reader, TeguShape shape) {
  if (reader->count == reader->room) {
    reader->room = 2 * reader->room + 64;
    reader->shapes = tegu_reallocate(reader->shapes, (size_t)reader->room, sizeof shape);
  }
  reader->shapes[reader->count++] = shape;
}

// `readers` are those that keep the cell's parent.
static void describe(int cell, Reader *const *readers, int count) {
  const int place = state_of(cell) >> TEGU_PLACE_SHIFT;
  const bool is_parent = !(state_of(cell) & TEGU_IS_LEAF);
  if (count == 0 || (!is_parent && place == TEGU_INSIDE))
    return;
  const TeguSpot spot = spot_of(cell);
  Reader *keepers[count];
  int keeper_count = 0;
  for (int n = 0; n < count; n++) {
    const bool is_kept = is_parent && tegu_part_keeps(readers[n]->part, spot);
    if (is_kept)
      keepers[keeper_count++] = readers[n];
    if (zone_of(cell) <= TEGU_SEAM && (is_kept || place != TEGU_INSIDE))
      tell(readers[n], (TeguShape){spot, place, is_kept});
  }
  for (int child = 0; may_lead_to_own(cell) && child < tegu_block_cells(); child++)
    describe(tegu_cells.children[cell] + child, keepers, keeper_count);
}

// Returns what the others have told this rank, on the heap.
static TeguShape *trade_shapes(const TeguKey *cuts, int *count) {
  const size_t ranks = (size_t)tegu_rank_count;
  Reader *readers = tegu_allocate(ranks, sizeof *readers);
  Reader **others = tegu_allocate(ranks, sizeof(Reader *)), all = {0};
  for (int rank = 0, n = 0; rank < tegu_rank_count; rank++)
    if (rank != tegu_rank)
      (others[n++] = &readers[rank])->part = tegu_describe_part(cuts, rank);
  FOR_EACH_ROOT(walk) {
    describe(walk.point.cell, others, tegu_rank_count - 1);
  }
  int *counts = tegu_allocate(ranks, sizeof *counts);
  for (size_t rank = 0; rank < ranks; rank++) {
    for (int n = 0; n < (counts[rank] = readers[rank].count); n++)
      tell(&all, readers[rank].shapes[n]);
    free(readers[rank].shapes), free(readers[rank].part);
  }
  TeguShape *told = tegu_deliver("a change of the mesh", all.shapes, sizeof *told, counts);
  *count = 0;
  for (size_t rank = 0; rank < ranks; rank++)
    *count += counts[rank];
  free(readers), free(others), free(all.shapes), free(counts);
  return told;
}

// ---- Following the cuts -------------------------------------------------------------------------

static void change_marked_cells(void) {
  do
    tegu_begin_change();
  while (!tegu_end_stored_change(&(TeguChange){0}));
}

static int by_level(const void *a, const void *b) {
  return ((const TeguShape *)a)->spot.level - ((const TeguShape *)b)->spot.level;
}

static void grow(TeguShape *shapes, int count) {
  qsort(shapes, (size_t)count, sizeof *shapes, by_level);
  TeguArray *array = tegu_array_new(((size_t)count + 1) * sizeof *shapes, "the tree's seams");
  memcpy(tegu_array_host(array, TEGU_WRITE), shapes, (size_t)count * sizeof *shapes);
  for (int first = 0, end = 0; first < count; first = end) {
    while (end < count && shapes[end].spot.level == shapes[first].spot.level)
      end++;
    TeguPassArguments tree = tegu_pass_arguments(TEGU_WRITE);
    tree.from = tegu_array_device(array, TEGU_READ);
    if (!tegu_take_census(TEGU_PASS_take_shapes, &tree, first, end).news)
      continue;
    tegu_pass_over_part(TEGU_PASS_surround_splits);
    change_marked_cells();
  }
  tegu_array_release(array);
  if (tegu_mask_sides)
    tegu_spread_masks();
}

void tegu_parts_balance(void) {
  if (tegu_tree_is_new || tegu_cuts_are_held || is_balanced())
    return;
  const Grid whole = tegu_grid;
  TeguKey *old_cuts = tegu_cuts;
  tegu_cuts = equal_cuts();
  int count = 0;
  TeguShape *shapes = trade_shapes(tegu_cuts, &count);
  grow(shapes, count);
  free(shapes);
  tegu_use_cuts();
  tegu_pass_over_part(TEGU_PASS_rezone);
  tegu_grid = whole;
  tegu_forget_seams(old_cuts);
  tegu_spoil_all_copies();
  tegu_share_all();
  tegu_pass_over_part(TEGU_PASS_shed);
  change_marked_cells();
  tegu_survey_parts();
  free(old_cuts);
}
