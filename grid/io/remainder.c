// On a uniform grid the remainder is of the finest level: for each axis, the slabs before and after
// the cells that no earlier axis has taken, and then the cells. The last axis is the fastest.
#include "grid/io/remainder.h"

#include "grid/io/domain.h"

#include <math.h>

// The numbers are stored in snapshots.
enum { UNIFORM_MESH = 1, ROWS_BEFORE = 2, ROWS_AFTER = 3 };
_Static_assert(ROWS_BEFORE <= (int)TEGU_GHOSTS_LOW && ROWS_AFTER <= (int)TEGU_GHOSTS_HIGH,
               "buffers hold the ghosts that snapshots do");

typedef struct {
  TeguBox boxes[7];
  int count;
  TeguBox own; // this rank's cells, and the ghosts next to them
} Parts;

void tegu_describe_mesh(int32_t description[4]) {
  description[0] = UNIFORM_MESH;
  for (int axis = 0; axis < 3; axis++)
    description[1 + axis] = tegu_leaves()->cells[axis];
}

static Parts parts_of(bool with_cells) {
  const int *cells = tegu_leaves()->cells;
  Parts parts = {.own = tegu_leaves()->own};
  TeguBox rest = {{0}, {1, 1, 1}};
  for (int axis = 0; axis < 3 && axis < tegu_program.dimensions; axis++) {
    rest.low[axis] = -ROWS_BEFORE, rest.high[axis] = cells[axis] + ROWS_AFTER;
    parts.own.low[axis] -= parts.own.low[axis] == 0 ? ROWS_BEFORE : 0;
    parts.own.high[axis] += parts.own.high[axis] == cells[axis] ? ROWS_AFTER : 0;
  }
  for (int axis = 0; axis < 3 && axis < tegu_program.dimensions; axis++) {
    TeguBox before = rest, after = rest;
    before.high[axis] = rest.low[axis] = 0;
    after.low[axis] = rest.high[axis] = cells[axis];
    parts.boxes[parts.count++] = before;
    parts.boxes[parts.count++] = after;
  }
  if (with_cells)
    parts.boxes[parts.count++] = rest;
  return parts;
}

int64_t tegu_remainder_length(bool with_cells) {
  const Parts parts = parts_of(with_cells);
  size_t length = 0;
  for (int part = 0; part < parts.count; part++)
    length += tegu_box_points(&parts.boxes[part]);
  return (int64_t)length;
}

// `index` counts the values of the whole remainder.
typedef void (*Visit)(void *data, int64_t index, int64_t element);

static void visit_own(const TeguValues *values, bool with_cells, Visit visit, void *data) {
  const Parts parts = parts_of(with_cells);
  int64_t first = 0;
  for (const TeguBox *box = parts.boxes; box < parts.boxes + parts.count; box++) {
    TeguBox mine;
    for (int axis = 0; axis < 3; axis++) {
      mine.low[axis] = (int)fmax(box->low[axis], parts.own.low[axis]);
      mine.high[axis] = (int)fmin(box->high[axis], parts.own.high[axis]);
    }
    const int64_t rows = box->high[1] - box->low[1], row = box->high[2] - box->low[2];
    for (int i = mine.low[0]; i < mine.high[0]; i++)
      for (int j = mine.low[1]; j < mine.high[1]; j++)
        for (int k = mine.low[2]; k < mine.high[2]; k++)
          visit(data, first + ((i - box->low[0]) * rows + j - box->low[1]) * row + k - box->low[2],
                tegu_element(values, i, j, k));
    first += (int64_t)tegu_box_points(box);
  }
}

typedef struct {
  TeguWriter *writer;
  const char *reals;
  int64_t passed; // how many values have been written or skipped
} Writing;

static void write_value(void *data, int64_t index, int64_t element) {
  Writing *writing = data;
  const int64_t size = (int64_t)tegu_program.real_size;
  tegu_skip(writing->writer, (index - writing->passed) * size);
  tegu_put(writing->writer, writing->reals + element * size, (size_t)size);
  writing->passed = index + 1;
}

void tegu_write_remainder(TeguWriter *writer, scalar s, bool with_cells) {
  const TeguValues values = tegu_field_values(s, tegu_grid.depth, TEGU_READ);
  Writing writing = {writer, values.reals, 0};
  visit_own(&values, with_cells, write_value, &writing);
  tegu_skip(writer,
            (tegu_remainder_length(with_cells) - writing.passed) * (int64_t)tegu_program.real_size);
}

typedef struct {
  TeguWindow *window;
  int64_t start;
  size_t real_size;
  void *reals;
} Reading;

static void read_value(void *data, int64_t index, int64_t element) {
  const Reading *reading = data;
  union {
    float narrow;
    double wide;
  } value;
  tegu_window_read(reading->window, reading->start + index * (int64_t)reading->real_size, &value,
                   reading->real_size);
  tegu_set_real(reading->reals, element,
                reading->real_size == sizeof(float) ? value.narrow : value.wide);
}

void tegu_read_remainder(TeguWindow *window, int64_t start, size_t real_size, scalar s,
                         bool with_cells) {
  const TeguValues values = tegu_field_values(s, tegu_grid.depth, TEGU_WRITE);
  visit_own(&values, with_cells, read_value, &(Reading){window, start, real_size, values.reals});
}
