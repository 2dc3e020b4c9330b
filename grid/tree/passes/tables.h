// How a tree is stored. This text is also compiled into kernels, so it includes nothing.
//
// A block is the 2^d children of one cell, x outermost, and cell number n is in block n / 2^d. Each
// level has a range of block numbers to itself, and new blocks go to the end of it. Block 0 stands
// for every block that does not exist.
#ifndef TEGU_GRID_TREE_PASSES_TABLES_H
#define TEGU_GRID_TREE_PASSES_TABLES_H

// Cells are sorted into sets a group at a time, and each level starts with a new group.
enum { TEGU_GROUP = 32, TEGU_MOST_SETS_AT_ONCE = 5, TEGU_MOST_WORKERS = 256 };

// What passes count.
typedef struct {
  int starts[TEGU_SET_COUNT][TEGU_TREE_LEVELS + 1]; // of each level of each set, in `lists`
  // Blocks of each level: numbers taken, those still in use, and those that a change adds.
  int used[TEGU_TREE_LEVELS], live[TEGU_TREE_LEVELS], added[TEGU_TREE_LEVELS];
  int overflows;     // the change needs more room, and has not been made
  int direct_splits; // those that no earlier split forced
} TeguTally;

typedef struct {
  // By block. Cells stand for their blocks: a block's entry is its first cell.
  int *neighbours; // the 3^d blocks around
  int *homes;      // the three indices of its parent, then its own level
  int *parents;
  // By cell.
  int *children, *states, *notes, *marks;
  // Of a cell that splits: where in Z-order the first leaf lies that makes it do so. Earlier ones
  // have higher ranks, and 0 is none.
  unsigned long long *ranks;
} TeguTables;

// A plane is a table of doubles. Its positions count roots from the origin: first those of the
// rows, then those of the columns.
enum {
  TEGU_PLANE_ROWS,
  TEGU_PLANE_LINEAR,
  TEGU_PLANE_Z,
  TEGU_PLANE_STORED, // three numbers: where in a cell the field's value lies, from 0 to 1
  TEGU_PLANE_POSITIONS = TEGU_PLANE_STORED + 3
};

// The arguments of every pass.
typedef struct {
  TeguTables now;
  TeguTables old; // while the tree moves to new storage
  TeguTally *tally;
  int *lists;
  // For sorting cells into sets. An entry is one group of one set; 32 entries make a chunk.
  unsigned *members;
  int *entry_places, *chunk_places, *worker_sums;
  int bases[TEGU_TREE_LEVELS + 1]; // the first block of each level
  int roots[3], period[3], ghost_rows;

  // The items: `first` to `end`, or the entries of `lists` that hold `item_sets` sets from `first`.
  int first, end, item_sets;
  // The sets that the items are sorted into, the cells that are looked at, and where the lists go.
  int sorts, first_set, set_count, first_cell, groups, first_place;
  int blocks; // of the launch

  int level;
  short keeps_marks, keeps_zones;
  int *sources, *targets; // while the tree moves: the old block of each new one, and the reverse
  double numbers[3];
  const double *plane;
  const void *from;
  void *to;
} TeguPassArguments;

// clang-format off
#define TEGU_PASSES(X)                                                                             \
  X(sum_chunks) X(sum_all) X(list_members) X(classify) X(copy_images)                              \
  X(mark_all) X(decide) X(pick_changes) X(create) X(connect) X(conclude) X(prune) X(reopen)        \
  X(clear_marks) X(mask_level) X(inherit_mask)                                                     \
  X(place_roots) X(pick_with_children) X(place_children) X(move_tables) X(move_values)             \
  X(set_values) X(find_leaf) X(pick_nonzero) X(gather_places) X(gather_values) X(sample_plane)
// clang-format on

#endif
