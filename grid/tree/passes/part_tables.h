// What passes are told about a tree that is cut into parts, which grid/parts/parts.h explains. This
// text is also compiled into kernels, so it includes nothing.
#ifndef TEGU_GRID_TREE_PASSES_PART_TABLES_H
#define TEGU_GRID_TREE_PASSES_PART_TABLES_H

enum {
  TEGU_SEAM_WIDTH = 2,  // an own cell this near to another rank's is not in the interior
  TEGU_KEPT_DEPTH = 3,  // a parent this near to the part is a parent here too
  TEGU_COPIED_DEPTH = 4 // a cell this near gets its owner's values
};

// A cell, wherever it is stored. The indices count from the first cell of the domain.
typedef struct {
  int at[3], level;
} TeguSpot;

// Cells of the key level. `high` is the last of them.
typedef struct {
  int low[3], high[3];
} TeguPartBox;

// Its boxes follow it: first those that make up the part, then those of the rest of the domain.
typedef struct {
  int key_level, shared_level, roots[3], period[3];
  int own_count, box_count;
} TeguTreePart;

// What passes count on one rank.
typedef struct {
  int foreign_leaves;
  int leaf_levels; // a bit for each level that has own leaves
  int cut_leaf;    // 1 + the level of another rank's leaf within which the part starts; or 0
  int news;        // the pass has marked something
  int splits, direct_splits, merges;
  int nested_merges; // 1 if a cell merges along with its parent
} TeguCensus;

// A cell whose values go to a peer, or come from one.
typedef struct {
  TeguSpot spot;
  int cell, peer, number; // `number` counts that peer's cells, from the coarsest
} TeguSeamCell;

// An active cell, as its owner describes it to a rank whose part moves towards it.
typedef struct {
  TeguSpot spot;
  int place, is_parent;
} TeguShape;

// clang-format off
#define TEGU_PART_PASSES(X)                                                                        \
  X(rezone) X(survey) X(pick_copies) X(pick_arrivals) X(find_seam_cells)                           \
  X(decide_own) X(follow_copies) X(confine_change) X(surround_splits) X(take_shapes) X(shed)       \
  X(find_masked_parents) X(take_masks)
// clang-format on

#endif
