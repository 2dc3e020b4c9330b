#include "grid/ranks/split.h"

#include <math.h>

// Up to the first size, a level costs less to compute whole than to exchange. It may grow to the
// second to even out the ranks' shares.
static const double SMALL_LEVEL = 1 << 12, LARGEST_SHARED_LEVEL = 1 << 18;
static const double TOLERATED_IMBALANCE = 1.1;

static int cells_along(const TeguSplit *split, int level, int axis) {
  return axis < split->dimensions ? split->cells[axis] >> (split->depth - level) : 1;
}

static double cells_in(const TeguSplit *split, int level) {
  return (double)cells_along(split, level, 0) * cells_along(split, level, 1) *
         cells_along(split, level, 2);
}

static bool feeds(const TeguSplit *split, const int ranks[3], int level, int fewest) {
  for (int axis = 0; axis < 3; axis++)
    if (ranks[axis] > 1 && cells_along(split, level, axis) / fewest < ranks[axis])
      return false;
  return true;
}

// The least area of seams. Among equals, slow axes are cut, whose seams are whole rows in memory.
static bool choose_ranks(TeguSplit *split, int count) {
  double least = INFINITY;
  for (int x = count; x >= 1; x--)
    for (int y = count / x; y >= 1 && count % x == 0; y--) {
      const int ranks[3] = {x, y, count / x / y};
      if (count / x % y != 0 || !feeds(split, ranks, split->depth, TEGU_FEWEST_CELLS_PER_RANK))
        continue;
      double area = 0;
      for (int axis = 0; axis < 3; axis++)
        area += (ranks[axis] - 1) * (cells_in(split, split->depth) / split->cells[axis]);
      for (int axis = 0; axis < 3 && area < least; axis++)
        split->ranks[axis] = ranks[axis];
      least = fmin(least, area);
    }
  return least < INFINITY;
}

// The largest share over the mean, with cuts on the cells of a level.
static double imbalance(const TeguSplit *split, int level) {
  double ratio = 1;
  for (int axis = 0; axis < 3; axis++) {
    double mean = (double)cells_along(split, level, axis) / split->ranks[axis];
    ratio *= ceil(mean) / mean;
  }
  return ratio;
}

static bool needs_finer_cuts(const TeguSplit *split, int level) {
  double finer = cells_in(split, level + 1);
  return finer <= SMALL_LEVEL ||
         !feeds(split, split->ranks, level + 1, TEGU_FEWEST_CELLS_PER_RANK) ||
         (finer <= LARGEST_SHARED_LEVEL && imbalance(split, level) > TOLERATED_IMBALANCE);
}

bool tegu_split_choose(TeguSplit *split, int rank_count) {
  if (!choose_ranks(split, rank_count))
    return false;
  int level = split->depth > 0 ? 0 : -1;
  while (level + 1 < split->depth && needs_finer_cuts(split, level))
    level++;
  split->shared_level = level;
  return true;
}

void tegu_split_position(const TeguSplit *split, int rank, int position[3]) {
  for (int axis = 2; axis >= 0; axis--) {
    position[axis] = rank % split->ranks[axis];
    rank /= split->ranks[axis];
  }
}

int tegu_split_rank_at(const TeguSplit *split, const int position[3]) {
  int rank = 0;
  for (int axis = 0; axis < 3; axis++) {
    if (position[axis] < 0 || position[axis] >= split->ranks[axis])
      return -1;
    rank = rank * split->ranks[axis] + position[axis];
  }
  return rank;
}

TeguBox tegu_split_share(const TeguSplit *split, int rank, int level) {
  int position[3], cut_level = split->shared_level > 0 ? split->shared_level : 0;
  tegu_split_position(split, rank, position);
  TeguBox box = {0};
  for (int axis = 0; axis < 3; axis++) {
    box.high[axis] = cells_along(split, level, axis);
    if (level < cut_level || split->ranks[axis] == 1)
      continue;
    int64_t coarse = cells_along(split, cut_level, axis);
    box.low[axis] = (int)(coarse * position[axis] / split->ranks[axis]) << (level - cut_level);
    box.high[axis] = (int)(coarse * (position[axis] + 1) / split->ranks[axis])
                     << (level - cut_level);
  }
  return box;
}

TeguRim tegu_even_rim(int cells) {
  return (TeguRim){{{cells, cells, cells}, {cells, cells, cells}}};
}

// A quarter of the narrowest share leaves room for the ghosts within the nearest neighbour. As a
// power of two it at most doubles from level to level, so the parents of an overlap are stored.
int tegu_split_overlap(const TeguSplit *split, int level) {
  int overlap = level > split->shared_level ? split->most_overlap : 0;
  int cut_level = split->shared_level > 0 ? split->shared_level : 0;
  for (int axis = 0; axis < 3 && overlap > 0; axis++) {
    int narrowest = cells_along(split, cut_level, axis) / split->ranks[axis] << (level - cut_level);
    while (split->ranks[axis] > 1 && 4 * overlap > narrowest)
      overlap /= 2;
  }
  return overlap;
}

TeguBox tegu_split_region(const TeguSplit *split, int rank, int level, TeguRim rim, bool ghosts) {
  TeguBox box = tegu_split_share(split, rank, level);
  for (int axis = 0; axis < split->dimensions && axis < 3; axis++) {
    bool at_high_side = box.high[axis] == cells_along(split, level, axis);
    box.low[axis] -= box.low[axis] == 0 ? ghosts * TEGU_GHOSTS_LOW : rim.cells[0][axis];
    box.high[axis] += at_high_side ? ghosts * TEGU_GHOSTS_HIGH : rim.cells[1][axis];
  }
  return box;
}
