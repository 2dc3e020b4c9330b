// The mesh: where cells are, how fields are stored on them, and how loops reach them. The rest of
// the library knows a uniform grid from a tree only through this interface.
#ifndef TEGU_GRID_MESH_H
#define TEGU_GRID_MESH_H

#include "grid/loops.h"
#include "grid/program.h"

// A depth-first walk over the cells of all levels, on the host. A new one is all zero.
typedef struct {
  Point point;
  bool started;
  bool descend; // set it to visit the children of this cell next
  bool rising;  // the cell is met for the second time, after its children
  bool ghosts;  // on a tree, set it at the start to visit the cells outside the box too
} TeguWalk;

// As much of a Point as places its cell. A picture holds millions.
typedef struct {
  int i, j, k;
  int across; // cells of its level along x
} TeguChosenLeaf;

// Some of this rank's leaves, with values of fields in them. The caller frees both arrays.
typedef struct {
  size_t count;
  TeguChosenLeaf *points;
  double *values; // a row for each point, and a column for each field
} TeguSelection;

struct TeguItemSlot; // gpu/items.h

typedef struct TeguMesh {
  bool is_tree;

  // ---- Layout
  void (*start)(void);
  // Makes a mesh with `n` cells along x, and fills in tegu_grid. Returns false if it keeps the
  // present one, values and all.
  bool (*make)(int n);
  void (*release)(void);
  // The leaf that holds a position. Its level is -1 outside this rank's part of the domain.
  Point (*locate)(double x, double y, double z);
  bool (*walk)(TeguWalk *walk);
  bool (*is_leaf)(Point point);

  // ---- Values. A `field` is the number of a first layer, and `s` is the handle of any layer.
  void (*add_field)(int field);     // a new field, or a field of a new mesh
  void (*discard_field)(int field); // its values are no longer wanted
  void (*set_field)(int field, double value);
  void (*set_constant)(int slot, double value);
  void (*field_changed)(int field); // by the host, outside loops
  bool (*stores)(Point point);      // whether fields have a value there
  double (*read)(scalar s, Point point);
  void *(*address)(scalar s, Point point); // of a real, to be written
  TeguSelection (*select)(scalar chosen, const scalar *fields);

  // ---- Ghosts. Both take lists of live first layers.
  // Makes faces that are stored twice agree: across periodic sides, and between levels.
  void (*join_faces)(const scalar *components);
  void (*fill)(const scalar *list, int level);

  // ---- Loops
  void (*choose_points)(TeguSweep *sweep); // sets `points` and `point`
  void (*queue)(const TeguSweep *sweep, const TeguBinding *binding, const TeguResult *results);
  // Around a run on the host. With `fetch`, whole fields are brought there first.
  void (*before_host_run)(TeguSweep *sweep, const TeguBinding *binding, bool fetch);
  void (*after_host_run)(const TeguBinding *binding);
  // Readies the fields of a loop over items for its kernel, and fills in a slot for each access.
  // Returns how the kernel finds cells, or NULL if indices are enough.
  const struct TeguCellFinder *(*open_to_items)(const TeguBinding *binding,
                                                struct TeguItemSlot *slots);
  // Ends the program if the loop has left a value that is not finite.
  void (*check_written)(const TeguBinding *binding);
} TeguMesh;

extern const TeguMesh tegu_uniform_mesh;
extern const TeguMesh *tegu_mesh; // the program's

// Valid while *tegu_program.grid is not NULL.
extern Grid tegu_grid;

void tegu_init_grid(int n);
void tegu_free_grid(void);
// The mesh's own functions, after a check that there is a mesh.
Point tegu_locate(double x, double y, double z);
bool tegu_walk_next(TeguWalk *walk);

// The leaves where `chosen` is not zero, in an order that depends on the mesh alone. No other
// values leave the device. No field is constant, and the list may be NULL.
static inline TeguSelection tegu_select_leaves(scalar chosen, const scalar *fields) {
  return tegu_mesh->select(chosen, fields);
}

#endif
