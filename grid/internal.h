// What the files of this folder share, and programs do not see.
#ifndef TEGU_GRID_INTERNAL_H
#define TEGU_GRID_INTERNAL_H

#include "grid/library.h"

// fields.c
void tegu_fields_start(void);

static inline bool tegu_is_live(int field) {
  return field >= 0 && field < TEGU_MAX_FIELDS && tegu_fields[field].block != 0 &&
         !tegu_fields[field].freed;
}

static inline bool tegu_is_vertex_field(const TeguField *field) {
  for (int axis = 0; axis < tegu_program.dimensions; axis++)
    if (field->tegu_d[axis] != -1)
      return false;
  return true;
}

// The direction of which a field is the component, or -1.
static inline int tegu_component_of(int field) {
  for (int axis = 0; axis < tegu_program.dimensions; axis++)
    if (tegu_fields[field].tegu_v[axis].i == field)
      return axis;
  return -1;
}

// storage.c
void tegu_storage_start(void);
void tegu_storage_add(int field);     // a new field, or a field of a new grid
void tegu_storage_discard(int field); // its values are no longer wanted
void tegu_storage_release_all(void);  // all of the grid's buffers
void tegu_tree_cells_release(void);   // the flags that programs keep with cells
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

static inline int64_t tegu_element(const TeguLayout *layout, const int cell[3], int layer) {
  return layout->origin + cell[0] * layout->stride[0] + cell[1] * layout->stride[1] +
         cell[2] * layout->stride[2] + layer * layout->layer_stride;
}

static inline double tegu_load(const void *values, int64_t element) {
  return tegu_program.real_size == sizeof(float) ? ((const float *)values)[element]
                                                 : ((const double *)values)[element];
}

// The number of the first inner cell along an axis, in a Point.
static inline int tegu_first_index(int axis) {
  return axis < tegu_program.dimensions ? tegu_program.ghosts : 0;
}

// host_values.c
// Counts whatever may change a value on the device, so that cells fetched earlier are dropped.
extern uint64_t tegu_changes;

// conditions.c
void tegu_conditions_lay_out(int level); // of a new grid
// Applies the conditions of live first layers, in a list ended by a negative index.
void tegu_fill(const scalar *list, int level);
bool tegu_wraps(int field, int axis);
void tegu_wrap(int field, int level, int axis);

// staleness.c
void tegu_staleness_reset(int field);
void tegu_refresh_for(const TeguBinding *binding);
void tegu_mark_written(const TeguBinding *binding, const TeguLoop *loop);

// misuse.c
void tegu_require_live_fields(const TeguBinding *binding);

// bindings.c
// Completes `run` from the binding, and queues it.
void tegu_queue_binding(const TeguBinding *binding, int level, TeguRun *run);
void tegu_before_host_run(const TeguBinding *binding, int level);
void tegu_after_host_run(const TeguBinding *binding);
// Counts a run on the host that should have been on the device, and says why unless `*told`.
void tegu_count_fallback(const TeguBinding *binding, const char *what, bool *told);

// check.c
extern bool tegu_checking;
void tegu_check_written(const TeguBinding *binding);
// Only warns, since no loop may read them; returns whether it did.
bool tegu_check_ghosts(const TeguBinding *binding, int field, int level, TeguBox box);
void tegu_traps_start(void);
// Around work whose invalid results mean nothing. The first returns what the second takes.
int tegu_traps_suspend(void);
void tegu_traps_resume(int suspended);
extern const TeguEvent *tegu_running_event; // or NULL
extern const TeguLoop *tegu_host_loop; // the innermost loop that is running on the host, or NULL

// events.c
// How much longer the events will keep the run going at these rates per second; negative if there
// is no telling.
double tegu_seconds_left(double steps_per_second, double time_per_second);

// progress.c
extern bool tegu_showing_progress;
void tegu_progress_start(void);
void tegu_progress_step(void);
void tegu_progress_erase(void);

// streams.c
void tegu_close_pipes(void);

// program.c
bool tegu_switch_is_on(const char *variable, bool otherwise);

#endif
