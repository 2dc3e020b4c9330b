// Adaptive trees, as the core and the rest of the library use them. docs/trees.md explains them.
#ifndef TEGU_GRID_TREES_H
#define TEGU_GRID_TREES_H

#include "grid/mesh.h"
#include "grid/tree_sets.h"

extern const TeguMesh tegu_tree_mesh;

// ---- Cells on the host --------------------------------------------------------------------------

// The host's copy of the tables that grid/tree/passes/tables.h describes.
typedef struct {
  const int *neighbours, *homes, *parents, *children;
  int *words[TEGU_WORD_COUNT];
  int roots[3];
  unsigned epoch; // changes whenever cells may have other numbers, or the copy is out of date
} TeguCells;

extern TeguCells tegu_cells;

// A Point carries the number of its cell, which is right if its `tag` has this value. Programs may
// change a Point's indices by hand, or keep it while the mesh changes.
#define TEGU_TAG(point)                                                                            \
  ((unsigned)(point).i * 0x9e3779b1U + (unsigned)(point).j * 0x85ebca77U +                         \
   (unsigned)(point).k * 0xc2b2ae3dU + (unsigned)(point).level * 0x27d4eb2fU + tegu_cells.epoch)

// The number of the cell with these indices of a Point, by a search from the root. Cells that do
// not exist have numbers below 2^d. It brings the tables to the host. On CPU grids they are always
// there, and the second name lets compilers know that nothing changes.
int tegu_find_cell(int level, int i, int j, int k);
int tegu_find_cell_on_cpu(int level, int i, int j, int k) __attribute__((pure));

// On CPU grids, cell N of a field is `values[N & mask]`. The index is the handle's plus one.
typedef struct {
  void *values;
  int mask;
} TeguTreeView;

extern TeguTreeView tegu_tree_views[TEGU_MAX_HANDLES + 1];

// An entry of a host loop's list is a cell's number, and above it a bit for each face to visit.
enum { TEGU_FACE_SHIFT = 28, TEGU_CELL_BITS = (1 << TEGU_FACE_SHIFT) - 1 };

// One of the cell's words, for the host to change.
int *tegu_word_address(Point point, int word);
// Its value, whether or not the host has that word of all cells.
int tegu_word_from_device(Point point, int word);

// The Point with these indices, counted from the first cell of the domain. It needs no tables.
Point tegu_point_without_cell(const int index[3], int level);

// Loops reach word W of the cells as they would reach this field.
enum { TEGU_FIRST_WORD_FIELD = TEGU_MAX_FIELDS - TEGU_WORD_COUNT };

// ---- The shape of the tree ----------------------------------------------------------------------

int tegu_shallowest_leaf(void);
int tegu_set_size(int set);      // of a set of the stored mesh, on all levels
extern unsigned tegu_mask_sides; // bit S: mask() has given side S to some cell

// Visits levels from `level` to `last` in steps of 1 or -1. On a device, the loops of the first
// visit are repeated on the other levels without the host, so they may depend on the level only
// through their own.
typedef struct {
  int level, last, step;
  bool started;
} TeguCascade;

bool tegu_cascade_next(TeguCascade *cascade);
// The visit that is under way has done something that holds for its own level alone.
void tegu_cancel_repeats(void);

// ---- Ranks --------------------------------------------------------------------------------------
//
// Each cell has one owner, and a rank's active cells follow each other in a depth-first walk. The
// cells that a walk meets far from them are not those of the true tree.

// These three need no stored cell, and no message.
int tegu_owner_of(Point point);
bool tegu_is_own(Point point);
bool tegu_leads_to_own(Point point); // it or a cell below it is this rank's
// The rank that has the leaf at a position, or -1 outside the box.
int tegu_owner_at(double x, double y, double z);
// Brings other ranks' values within two cells of the own ones up to date. All ranks call it.
void tegu_share_fields(const scalar *list);

// ---- Samples ------------------------------------------------------------------------------------

typedef struct {
  int count[2];
  double *positions[2]; // x of each column, and y of each row
  double z;
  bool linear; // the field's halos must then be up to date
} TeguTreePlane;

// Fills `reals`, rows fastest. A point that is outside the domain, masked or another rank's gets
// `nodata`. All ranks call it.
void tegu_sample_tree(const TeguTreePlane *plane, scalar s, void *reals);

// Around a multigrid cycle, whose loops on small levels then share launches. Cycles with the same
// loops should name the same `solver`.
void tegu_begin_cycle(void (*solver)(void));
void tegu_end_cycle(void);

// ---- Changing many cells at once ----------------------------------------------------------------
//
//   (loops mark the cells)
//   tegu_decide_change(false);
//   do {
//     tegu_begin_change();
//     (loops over TEGU_SET_SPLITS and TEGU_SET_MERGES run the fields' callbacks)
//   } while (!tegu_end_change(&change));

typedef struct {
  int splits, direct_splits, merges;
} TeguChange;

// With `keeps_marks`, the marks outlast the change, until tegu_clear_marks().
void tegu_decide_change(bool keeps_marks);
void tegu_begin_change(void);
// The one wait for the device. False if the tree had to be given more room first.
bool tegu_end_change(TeguChange *change);
// Splits the leaves that are marked as too coarse, and those in their way, with no callbacks.
void tegu_split_marked(void);
void tegu_reopen_marks(void);
void tegu_clear_marks(void);
void tegu_apply_mask(unsigned sides);

// Fills `ordered`, which has room for all fields, with those of `list` that adaptation looks after,
// each after the fields that it depends on.
void tegu_order_by_dependence(const scalar *list, scalar *ordered);

// ---- Changing one cell at a time, on the host and on one rank -----------------------------------

// Splits a leaf, and first the coarser leaves in its way, which get `flag` and are counted. The
// fields of `list`, which may be NULL, run their callbacks.
int tegu_split_cell(Point point, const scalar *list, int flag);
// Makes a parent a leaf, unless a child has a parent in its ring or is masked.
bool tegu_merge_cell(Point point, const scalar *list);
// Brings the sets and the counts up to date after such changes. Loops do so themselves.
void tegu_settle_tree(void);

#endif
