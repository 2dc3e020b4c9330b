// The few facts about the grid and its fields that every input and output needs.
#ifndef TEGU_GRID_IO_DOMAIN_H
#define TEGU_GRID_IO_DOMAIN_H

#include "grid/ranks.h"
#include "grid/uniform/levels.h"

#define TEGU_NODATA 1e30f

// Fatal unless there is a grid and `s` is a live field or a constant. `what` names the caller.
void tegu_require_grid(const char *what);
void tegu_require_field(const char *what, scalar s);
// The length of a list, which may be NULL, after checking each of its fields.
int tegu_require_fields(const char *what, const scalar *list);
const char *tegu_name_of(scalar s);

// This and all that takes a buffer or a box are for uniform grids.
static inline const TeguLevel *tegu_leaves(void) {
  return &tegu_levels[tegu_grid.depth];
}

static inline double tegu_cell_width(void) {
  return *tegu_program.size / tegu_leaves()->cells[0];
}

static inline bool tegu_box_holds(const TeguBox *box, const int at[3]) {
  return at[0] >= box->low[0] && at[0] < box->high[0] && at[1] >= box->low[1] &&
         at[1] < box->high[1] && at[2] >= box->low[2] && at[2] < box->high[2];
}

static inline size_t tegu_box_points(const TeguBox *box) {
  size_t points = 1;
  for (int axis = 0; axis < 3; axis++)
    points *= box->high[axis] > box->low[axis] ? (size_t)(box->high[axis] - box->low[axis]) : 0;
  return points;
}

// Elements of an array in the program's precision.
static inline double tegu_real(const void *reals, int64_t at) {
  return tegu_program.real_size == sizeof(float) ? ((const float *)reals)[at]
                                                 : ((const double *)reals)[at];
}

static inline void tegu_set_real(void *reals, int64_t at, double value) {
  if (tegu_program.real_size == sizeof(float))
    ((float *)reals)[at] = (float)value;
  else
    ((double *)reals)[at] = value;
}

// One layer of a buffer's host copy. It is valid until the next loop.
typedef struct {
  void *reals;
  const TeguLayout *layout;
  int64_t origin;
} TeguValues;

TeguValues tegu_values(TeguBuffer *buffer, int layer, TeguIntent intent);
// Brings a field's seams up to date for reading. A level that was never used has NULL reals.
TeguValues tegu_field_values(scalar s, int level, TeguIntent intent);

static inline int64_t tegu_element(const TeguValues *values, int i, int j, int k) {
  const int64_t *stride = values->layout->stride;
  return values->origin + i * stride[0] + j * stride[1] + k * stride[2];
}

static inline double tegu_value(const TeguValues *values, int i, int j, int k) {
  return values->reals ? tegu_real(values->reals, tegu_element(values, i, j, k)) : 0.;
}

static inline void tegu_set_value(const TeguValues *values, int i, int j, int k, double value) {
  tegu_set_real(values->reals, tegu_element(values, i, j, k), value);
}

#endif
