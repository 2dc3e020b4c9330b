// The geometry of a split. It needs no MPI, and is the same on every rank.
#ifndef TEGU_GRID_RANKS_SPLIT_H
#define TEGU_GRID_RANKS_SPLIT_H

#include "gpu/engine.h"

// So that ghosts never reach past the nearest neighbour.
enum { TEGU_FEWEST_CELLS_PER_RANK = 4 };

typedef struct {
  int dimensions, depth;
  int cells[3];     // of the finest level
  int ranks[3];     // along each axis; ranks are numbered with x outermost
  int shared_level; // cuts fall on its cells; -1 on a grid of one level
  int most_overlap; // 0 or a power of two
} TeguSplit;

// A number of cells beyond each seam of a rank's share, by side (low, high) and axis.
typedef struct {
  int cells[2][3];
} TeguRim;

TeguRim tegu_even_rim(int cells);

// Fills `ranks` and `shared_level`. False if the grid cannot feed that many ranks.
bool tegu_split_choose(TeguSplit *split, int rank_count);

void tegu_split_position(const TeguSplit *split, int rank, int position[3]);
int tegu_split_rank_at(const TeguSplit *split, const int position[3]); // -1 outside
// The cells that a rank computes.
TeguBox tegu_split_share(const TeguSplit *split, int rank, int level);
// How many cells beyond its seams a rank may compute as well, on a split level.
int tegu_split_overlap(const TeguSplit *split, int level);
// Its share and a rim; with `ghosts`, also those beyond the sides of the domain.
TeguBox tegu_split_region(const TeguSplit *split, int rank, int level, TeguRim rim, bool ghosts);

#endif
