// The buffers behind the fields of a uniform grid.
#ifndef TEGU_GRID_UNIFORM_STORAGE_H
#define TEGU_GRID_UNIFORM_STORAGE_H

#include "grid/uniform/levels.h"

void tegu_storage_start(void);
void tegu_storage_add(int field);     // a new field, or a field of a new grid
void tegu_storage_discard(int field); // its values are no longer wanted
void tegu_storage_set(int field, double value);
void tegu_storage_release_all(void); // all of the grid's buffers
void tegu_tree_cells_release(void);  // the flags that programs keep with cells
void tegu_storage_set_constant(int slot, double value);
void tegu_storage_fit_rows(int cells); // of a new grid, along its last direction
TeguBuffer *tegu_storage_make(int field, int level);

// The buffer behind an access. Code in a branch that is never taken may name an absent field, or a
// level that does not exist.
static inline TeguBuffer *tegu_accessed_buffer(const TeguBinding *binding, int access) {
  int field = binding->fields[access], level = binding->levels[access];
  level = level < 0 ? 0 : level > tegu_grid.depth ? tegu_grid.depth : level;
  TeguBuffer *buffer = field < 0 ? NULL : tegu_levels[level].buffers[field];
  return buffer ? buffer : tegu_storage_make(field, level);
}

static inline int64_t tegu_stored_at(const TeguLayout *layout, const int cell[3], int layer) {
  return layout->origin + cell[0] * layout->stride[0] + cell[1] * layout->stride[1] +
         cell[2] * layout->stride[2] + layer * layout->layer_stride;
}

// Counts whatever may change a value on the device, so that cells fetched earlier are dropped.
extern uint64_t tegu_changes;

double tegu_uniform_read(scalar s, Point point);
void *tegu_uniform_address(scalar s, Point point);

#endif
