// The tree's storage and its passes, for the files of this folder.
#ifndef TEGU_GRID_TREE_TREE_H
#define TEGU_GRID_TREE_TREE_H

#include "gpu/sparse.h"
#include "grid/trees.h"

#include "grid/tree/passes/part_tables.h"
#include "grid/tree/passes/tables.h"

#include <string.h>

enum {
  TEGU_TABLE_NEIGHBOURS,
  TEGU_TABLE_HOMES,
  TEGU_TABLE_PARENTS,
  TEGU_TABLE_CHILDREN,
  TEGU_TABLE_WORDS, // plus the word
  TEGU_TABLE_RANKS = TEGU_TABLE_WORDS + TEGU_WORD_COUNT,
  TEGU_TABLE_COUNT
};

typedef struct {
  TeguArray *tables[TEGU_TABLE_COUNT];
  TeguArray *tally, *lists, *members, *entry_places, *chunk_places, *worker_sums;
  int bases[TEGU_TREE_LEVELS + 1];
  // The host adds single blocks after the last level's range: up to `appended`, within `blocks`.
  int appended, blocks;
  TeguTally counts; // as last read
  int expected[TEGU_SET_COUNT][TEGU_TREE_LEVELS + 1];
  int shallowest; // the level of the coarsest leaf
  unsigned zones; // on several ranks: a bit for each zone that the next queued loop covers
  bool is_unsettled, keeps_marks, is_on_host, is_in_cycle, is_in_cascade;
} TeguTree;

extern TeguTree tegu_tree;

static inline int tegu_block_cells(void) {
  return 1 << tegu_program.dimensions;
}

static inline int tegu_cell_capacity(void) {
  return tegu_tree.blocks * tegu_block_cells();
}

static inline int tegu_level_start(int level) {
  return tegu_tree.bases[level] * tegu_block_cells();
}

// The chosen set has the last third of the lists, since the others are in use meanwhile.
static inline int tegu_chosen_place(void) {
  return 2 * tegu_level_start(TEGU_TREE_LEVELS);
}

// ---- passes.c

#define TEGU_ALL_PASSES(X) TEGU_PASSES(X) TEGU_PART_PASSES(X)
#define TEGU_PASS_NUMBER(name) TEGU_PASS_##name,
typedef enum { TEGU_ALL_PASSES(TEGU_PASS_NUMBER) TEGU_PASS_COUNT } TeguPassNumber;

// The texts of grid/tree/passes, compiled for the host.
typedef struct {
  void (*passes[TEGU_PASS_COUNT])(const TeguPassArguments *tree);
  int (*root_cell)(const TeguPassArguments *tree, const int index[3]);
  int (*original_of)(const TeguPassArguments *tree, int cell);
  int (*along)(const TeguPassArguments *tree, int cell, int axis, int distance);
  int (*in_cube)(const TeguPassArguments *tree, int cell, int low, int side, int n);
  int (*coarse_neighbour)(const TeguPassArguments *tree, int cell, int n);
  int (*leaf_at)(const TeguPassArguments *tree, const double position[3]);
  void (*create_block)(const TeguPassArguments *tree, int parent, int block);
  void (*connect_block)(const TeguPassArguments *tree, int block);
  void (*remove_block)(const TeguPassArguments *tree, int block);
  void (*count_in_ring)(const TeguPassArguments *tree, int cell, int change);
} TeguNativePasses;

extern const TeguNativePasses tegu_passes_1d, tegu_passes_2d, tegu_passes_3d, *tegu_native;

TeguTables tegu_table_addresses(TeguArray *const tables[], TeguIntent intent, bool on_host);
// For a pass that reads the tables, or writes them.
TeguPassArguments tegu_pass_arguments(TeguIntent intent);
// For the functions of tegu_native. They last until the next pass, and tegu_cells is set too.
const TeguPassArguments *tegu_host_tree(TeguIntent intent);
// The host's tables are out of date, or their cells have other numbers.
void tegu_forget_cells(void);

void tegu_pass_over(TeguPassNumber pass, TeguPassArguments *tree, int first, int end);
void tegu_pass_over_sets(TeguPassNumber pass, TeguPassArguments *tree, int first_set, int count,
                         int expected);
// Sorts cells into `count` sets by what a pass returns.
void tegu_sort_cells(TeguPassNumber pass, TeguPassArguments *tree, int first_set, int count,
                     int first_cell, int end_cell);

// ---- layout.c

// The depth of a uniform tree with at least `n` cells along x.
int tegu_depth_for(int n);
bool tegu_tree_make(int n);
void tegu_tree_release(void);
// Moves the tree to new storage, with room for `added[L]` more blocks on each level.
void tegu_move_tree(const int added[]);
// Makes room for one more block at `appended`. Cells keep their numbers.
void tegu_extend_tree(void);
// Queues the passes that rebuild the sets of the mesh.
void tegu_classify_cells(void);
// Waits for the counts, and sets tegu_grid.
void tegu_read_counts(void);

// ---- change.c

// tegu_end_change() for the cells that this rank stores.
bool tegu_end_stored_change(TeguChange *change);
// After active cells have been masked: masks their halos, and rebuilds the sets.
void tegu_spread_masks(void);

// ---- values.c

void tegu_tree_values_start(void);
void tegu_tree_add_field(int field);
void tegu_tree_set_field(int field, double value);
void tegu_tree_set_constant(int slot, double value);
double tegu_tree_read(scalar s, Point point);
void *tegu_tree_address(scalar s, Point point);
// That of a first layer, or of one of the cells' words.
TeguArray *tegu_field_array(int field);
const void *tegu_layer_on_device(scalar s);
int tegu_layers_held(void);
// After the tables have moved or grown from `old_capacity` cells. `moving` is NULL if they grew.
void tegu_move_values(TeguPassArguments *moving, int old_capacity);
void tegu_release_values(void);

// ---- points.c

int tegu_cell_at(Point point);
Point tegu_point_at(int cell);
// The indices count from the first cell of the domain.
Point tegu_point_from_indices(const int index[3], int level);
Point tegu_tree_locate(double x, double y, double z);
bool tegu_tree_walk(TeguWalk *walk);
void tegu_position_in_roots(coord position, double scaled[3]);

// ---- order.c

// Sets the list of a loop that runs on the host.
void tegu_list_in_order(TeguSweep *sweep);
void tegu_forget_order(void);

// ---- items.c

const struct TeguCellFinder *tegu_open_tree_to_items(const TeguBinding *binding,
                                                     struct TeguItemSlot *slots);

// ---- select.c

// Makes the chosen set the cells that a pass picks, and waits for their number.
int tegu_choose_cells(TeguPassNumber pass, TeguPassArguments *tree);
// The positions of the chosen cells. They last until the next call of this file.
const TeguSpot *tegu_chosen_spots(int count);
TeguSelection tegu_tree_select(scalar chosen, const scalar *fields);

#endif
