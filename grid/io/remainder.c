// On a uniform grid the remainder is of the finest level: for each axis, the slabs before and after
// the cells that no earlier axis has taken, and then the cells. The last axis is the fastest.
// On a tree it is of all levels: the halos and ghosts, and then the cells, each depth first.
#include "grid/io/remainder.h"

#include "grid/io/domain.h"
#include "grid/trees.h"

#include <math.h>
#include <stdlib.h>

// The numbers are stored in snapshots.
enum { UNIFORM_MESH = 1, TREE_MESH = 2, ROWS_BEFORE = 2, ROWS_AFTER = 3 };
_Static_assert(ROWS_BEFORE <= (int)TEGU_GHOSTS_LOW && ROWS_AFTER <= (int)TEGU_GHOSTS_HIGH,
               "buffers hold the ghosts that snapshots do");

typedef union {
  float narrow;
  double wide;
} Real;

typedef struct {
  TeguBox boxes[7];
  int count;
  TeguBox own; // this rank's cells, and the ghosts next to them
} Parts;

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

static int64_t length_of_parts(bool with_cells) {
  const Parts parts = parts_of(with_cells);
  size_t length = 0;
  for (int part = 0; part < parts.count; part++)
    length += tegu_box_points(&parts.boxes[part]);
  return (int64_t)length;
}

static TeguRemainder remainder_of_box(void) {
  const int *cells = tegu_leaves()->cells;
  return (TeguRemainder){.mesh = {UNIFORM_MESH, cells[0], cells[1], cells[2]},
                         .length = {length_of_parts(false), length_of_parts(true)},
                         .freshness = TEGU_FRESH_GHOSTS | TEGU_FRESH_FACES};
}

static TeguRemainder remainder_of_tree(void) {
  TeguRemainder remainder = {.freshness = TEGU_FRESH_GHOSTS | TEGU_FRESH_FACES | TEGU_FRESH_LEVELS};
  TeguSequence *parts = remainder.parts;
  tegu_settle_tree();
  parts[0] = tegu_sequence(false, 0);
  parts[1] = tegu_sequence(true, parts[0].shape);
  remainder.length[0] = parts[0].length;
  remainder.length[1] = parts[0].length + parts[1].length;
  const int32_t mesh[4] = {TREE_MESH, (int32_t)remainder.length[0], (int32_t)remainder.length[1],
                           (int32_t)(parts[1].shape >> 1)};
  memcpy(remainder.mesh, mesh, sizeof mesh);
  return remainder;
}

TeguRemainder tegu_remainder(void) {
  return tegu_mesh->is_tree ? remainder_of_tree() : remainder_of_box();
}

void tegu_remainder_free(TeguRemainder *remainder) {
  tegu_sequence_free(&remainder->parts[0]);
  tegu_sequence_free(&remainder->parts[1]);
}

// Enough of a Point to reach the values of a cell.
static Point numbered_point(int cell) {
  Point point = {.cell = cell};
  point.tag = TEGU_TAG(point);
  return point;
}

// `index` counts the values of the whole remainder. On a tree, `element` is the number of a cell.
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

static void visit_own_cells(const TeguRemainder *remainder, bool with_cells, Visit visit,
                            void *data) {
  for (int part = 0; part <= with_cells; part++) {
    const TeguSequence *sequence = &remainder->parts[part];
    const int32_t *cell = sequence->cells;
    const int64_t first = part ? remainder->length[0] : 0;
    for (size_t strand = 0; strand < sequence->strand_count; strand++)
      for (int64_t n = 0; n < sequence->strands[strand].count; n++)
        visit(data, first + sequence->strands[strand].place + n, *cell++);
  }
}

typedef struct {
  TeguWriter *writer;
  scalar s;
  const char *reals; // on a uniform grid
  int64_t passed;    // how many values have been written or skipped
} Writing;

static void write_value(void *data, int64_t index, int64_t element) {
  Writing *writing = data;
  const int64_t size = (int64_t)tegu_program.real_size;
  Real value;
  if (writing->reals)
    memcpy(&value, writing->reals + element * size, (size_t)size);
  else
    tegu_set_real(&value, 0, tegu_mesh->read(writing->s, numbered_point((int)element)));
  tegu_skip(writing->writer, (index - writing->passed) * size);
  tegu_put(writing->writer, &value, (size_t)size);
  writing->passed = index + 1;
}

void tegu_write_remainder(TeguWriter *writer, const TeguRemainder *remainder, scalar s,
                          bool with_cells) {
  Writing writing = {.writer = writer, .s = s};
  if (tegu_mesh->is_tree) {
    visit_own_cells(remainder, with_cells, write_value, &writing);
  } else {
    const TeguValues values = tegu_field_values(s, tegu_grid.depth, TEGU_READ);
    writing.reals = values.reals;
    visit_own(&values, with_cells, write_value, &writing);
  }
  tegu_skip(writer,
            (remainder->length[with_cells] - writing.passed) * (int64_t)tegu_program.real_size);
}

typedef struct {
  TeguWindow *window;
  int64_t start;
  size_t real_size;
  scalar s;
  void *reals; // on a uniform grid
} Reading;

static void read_value(void *data, int64_t index, int64_t element) {
  const Reading *reading = data;
  Real stored;
  tegu_window_read(reading->window, reading->start + index * (int64_t)reading->real_size, &stored,
                   reading->real_size);
  const double value = reading->real_size == sizeof(float) ? stored.narrow : stored.wide;
  if (reading->reals)
    tegu_set_real(reading->reals, element, value);
  else
    tegu_set_real(tegu_mesh->address(reading->s, numbered_point((int)element)), 0, value);
}

void tegu_read_remainder(TeguWindow *window, const TeguRemainder *remainder, int64_t start,
                         size_t real_size, scalar s, bool with_cells) {
  Reading reading = {window, start, real_size, s, NULL};
  if (tegu_mesh->is_tree) {
    visit_own_cells(remainder, with_cells, read_value, &reading);
    return;
  }
  const TeguValues values = tegu_field_values(s, tegu_grid.depth, TEGU_WRITE);
  reading.reals = values.reals;
  visit_own(&values, with_cells, read_value, &reading);
}
