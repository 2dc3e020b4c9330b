// Whatever the grid and the number of ranks, each value has one owner and parents stay with their
// children.
#include "grid/ranks/split.h"
#include "tests/check.h"

static int64_t volume(TeguBox box) {
  return (int64_t)(box.high[0] - box.low[0]) * (box.high[1] - box.low[1]) *
         (box.high[2] - box.low[2]);
}

static void check_neighbours_meet(const TeguSplit *split, int rank, int level) {
  const TeguBox box = tegu_split_share(split, rank, level);
  for (int axis = 0; axis < split->dimensions; axis++) {
    int position[3];
    tegu_split_position(split, rank, position);
    CHECK(tegu_split_rank_at(split, position) == rank);
    position[axis]++;
    const int next = tegu_split_rank_at(split, position);
    CHECK(box.high[axis] == (next < 0 ? split->cells[axis] >> (split->depth - level)
                                      : tegu_split_share(split, next, level).low[axis]));
    if (level > split->shared_level && split->ranks[axis] > 1)
      CHECK(box.high[axis] - box.low[axis] >= TEGU_FEWEST_CELLS_PER_RANK);
    if (level > split->shared_level && split->ranks[axis] > 1)
      CHECK(box.high[axis] - box.low[axis] >= tegu_split_overlap(split, level) + TEGU_GHOSTS_HIGH);
    if (level > 0 && level - 1 > split->shared_level)
      CHECK(tegu_split_overlap(split, level) <= 2 * tegu_split_overlap(split, level - 1));
    if (level < split->depth)
      CHECK(tegu_split_share(split, rank, level + 1).low[axis] == 2 * box.low[axis]);
  }
}

// Returns the largest share over the mean.
static double check_split(TeguSplit split, int ranks) {
  split.most_overlap = 8;
  CHECK(tegu_split_choose(&split, ranks));
  CHECK(split.ranks[0] * split.ranks[1] * split.ranks[2] == ranks);
  int64_t total = 0, largest = 0;
  for (int rank = 0; rank < ranks; rank++) {
    for (int level = split.depth; level >= 0 && level >= split.shared_level; level--)
      check_neighbours_meet(&split, rank, level);
    const int64_t cells = volume(tegu_split_share(&split, rank, split.depth));
    total += cells;
    largest = cells > largest ? cells : largest;
  }
  CHECK(total == (int64_t)split.cells[0] * split.cells[1] * split.cells[2]);
  return (double)largest * ranks / (double)total;
}

int main(void) {
  for (int ranks = 1; ranks <= 64; ranks++) {
    check_split((TeguSplit){.dimensions = 1, .depth = 8, .cells = {256, 1, 1}}, ranks);
    check_split((TeguSplit){.dimensions = 2, .depth = 0, .cells = {257, 31, 1}}, ranks);
    check_split((TeguSplit){.dimensions = 2, .depth = 6, .cells = {64, 320, 1}}, ranks);
    CHECK(check_split((TeguSplit){.dimensions = 2, .depth = 12, .cells = {4096, 4096, 1}}, ranks) <
          1.13);
    check_split((TeguSplit){.dimensions = 3, .depth = 9, .cells = {512, 512, 512}}, ranks);
  }
  TeguSplit huge = {.dimensions = 3, .depth = 13, .cells = {8192, 8192, 8192}};
  CHECK(check_split(huge, 4096) == 1 && tegu_split_choose(&huge, 4096));
  CHECK(huge.ranks[0] == 16 && huge.ranks[2] == 16 && huge.shared_level == 5);

  TeguSplit small = {.dimensions = 2, .depth = 3, .cells = {8, 8, 1}};
  CHECK(tegu_split_choose(&small, 4) && !tegu_split_choose(&small, 3));
  return 0;
}
