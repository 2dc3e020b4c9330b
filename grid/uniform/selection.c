// Each row of cells along the last axis is cut into runs. On a device, one kernel counts the chosen
// cells of each run, the host adds up where each run's results go, and a second kernel packs them.
#include "grid/uniform/selection.h"

#include "grid/uniform/storage.h"

#include <stdlib.h>

// Lists lie in tables of this width, so that a row and a column are exact even as floats.
enum { RUN = 256, WIDTH = 1024 };

typedef struct {
  const TeguLevel *level;
  int last_axis, per_row;
  size_t count;
  int size[3]; // this rank's cells
} Runs;

static Runs find_runs(void) {
  Runs runs = {&tegu_levels[tegu_grid.depth], tegu_program.dimensions - 1, 0, 1, {0}};
  for (int axis = 0; axis < 3; axis++)
    runs.size[axis] = runs.level->own.high[axis] - runs.level->own.low[axis];
  runs.per_row = (runs.size[runs.last_axis] + RUN - 1) / RUN;
  for (int axis = 0; axis <= runs.last_axis; axis++)
    runs.count *= axis < runs.last_axis ? runs.size[axis] : runs.per_row;
  return runs;
}

// The first cell of a run. Returns the run's length.
static int start_of_run(const Runs *runs, size_t run, int cell[3]) {
  const int skipped = (int)(run % runs->per_row) * RUN;
  size_t row = run / runs->per_row;
  for (int axis = 2; axis >= 0; axis--) {
    cell[axis] = runs->level->own.low[axis] + (axis == runs->last_axis ? skipped : 0);
    if (axis < runs->last_axis)
      cell[axis] += (int)(row % runs->size[axis]), row /= runs->size[axis];
  }
  const int left = runs->size[runs->last_axis] - skipped;
  return left < RUN ? left : RUN;
}

static TeguChosenLeaf point_in_run(const Runs *runs, const int start[3], int place) {
  const Point *first = &runs->level->first;
  TeguChosenLeaf point = {first->i, first->j, first->k, first->n.x};
  point.i += start[0] + (runs->last_axis == 0 ? place : 0);
  point.j += start[1] + (runs->last_axis == 1 ? place : 0);
  point.k += start[2] + (runs->last_axis == 2 ? place : 0);
  return point;
}

static TeguSelection with_room(size_t count, int columns) {
  return (TeguSelection){count, tegu_reallocate(NULL, count + 1, sizeof(TeguChosenLeaf)),
                         tegu_reallocate(NULL, count * columns + 1, sizeof(double))};
}

// ---- On the host --------------------------------------------------------------------------------

// Returns how many cells are chosen, and lists them unless `points` is NULL.
static size_t list_chosen(const Runs *runs, scalar chosen, TeguChosenLeaf *points) {
  TeguBuffer *marks = tegu_field_buffer(chosen, tegu_grid.depth);
  const void *values = tegu_buffer_host(marks, TEGU_READ);
  size_t count = 0;
  for (size_t run = 0; run < runs->count; run++) {
    int start[3];
    const int length = start_of_run(runs, run, start);
    const int64_t first = tegu_stored_at(marks->layout, start, tegu_layer_of(chosen));
    for (int place = 0; place < length; place++)
      if (tegu_load(values, first + place) != 0) {
        if (points)
          points[count] = point_in_run(runs, start, place);
        count++;
      }
  }
  return count;
}

static TeguSelection select_on_host(const Runs *runs, scalar chosen, const scalar *fields,
                                    int columns) {
  const TeguSelection selection = with_room(list_chosen(runs, chosen, NULL), columns);
  list_chosen(runs, chosen, selection.points);
  Point point = runs->level->first;
  for (size_t row = 0; row < selection.count; row++) {
    const TeguChosenLeaf *leaf = &selection.points[row];
    point.i = leaf->i, point.j = leaf->j, point.k = leaf->k;
    for (int column = 0; column < columns; column++)
      selection.values[row * columns + column] = tegu_uniform_read(fields[column], point);
  }
  return selection;
}

// ---- On a device --------------------------------------------------------------------------------

// A point of these kernels is a run, and slot 1 is `chosen`. This much does as start_of_run() does.
enum { LOW, SIZE = LOW + 3, LAST_AXIS = SIZE + 3, RUN_COUNT, MARK_LAYER, LAYER, COLUMN, NUMBERS };
#define EACH_CHOSEN_CELL(condition)                                                                \
  "const int run = point_i * 1024 + point_j, along = u0[3 + u0[6]], per_row = (along + 255) / "    \
  "256;\n"                                                                                         \
  "const int row = run / per_row, skipped = run % per_row * 256;\n"                                \
  "const int di = u0[6] == 0, dj = u0[6] == 1, dk = u0[6] == 2;\n"                                 \
  "int i = u0[0] + (di ? skipped : dj ? row : row / u0[4]);\n"                                     \
  "int j = u0[1] + (di ? 0 : dj ? skipped : row % u0[4]), k = u0[2] + dk * skipped;\n"             \
  "const int length = run >= u0[7] || !(" condition                                                \
  ") ? 0 : along - skipped < 256 ? along - skipped : 256;\n"                                       \
  "for (int place = 0; place < length; place++, i += di, j += dj, k += dk)\n"                      \
  "  if (read1(i, j, k, u0[8]) != 0)\n"
#define FIELD_SLOT                                                                                 \
  { .anchor = TEGU_FROM_ORIGIN, .layered = true, .reads_dynamic = true, .read_in = 1 }
#define KERNEL(code, ...)                                                                          \
  {                                                                                                \
    .file = __FILE__, .line = __LINE__, .parts = {{.text = (code)}}, .part_count = 1,              \
    .slots = (const TeguSlot[]){__VA_ARGS__},                                                      \
    .slot_count = sizeof((const TeguSlot[]){__VA_ARGS__}) / sizeof(TeguSlot),                      \
    .uniforms = (const TeguUniform[]){{TEGU_INT, NUMBERS}}, .uniform_count = 1,                    \
    .number_count = NUMBERS, .weight = 4 * RUN                                                     \
  }

static const TeguBody counting =
    KERNEL("int count = 0;\n" EACH_CHOSEN_CELL("1") "count++;\ncell0 = (real)count;\n",
           {.writes_cell = true, .covered_by = 1, .cell_in = 1}, FIELD_SLOT);

// Slot 3 holds the row and the column of the run's first result. Layer 0 of the results gets the
// cells' places in their runs.
static const TeguBody packing = KERNEL(
    "long long to = (long long)read3(point_i, point_j, 0, 0) * 1024 + (int)read3(point_i, point_j, "
    "0, 1);\n" EACH_CHOSEN_CELL("to >= 0") "{\n"
                                           "store0((int)(to / 1024), (int)(to % 1024), 0, u0[10]) "
                                           "= u0[10] ? read2(i, j, k, u0[9]) : (real)place;\n"
                                           "to++;\n}\n",
    {.anchor = TEGU_FROM_ORIGIN, .layered = true, .stores = true}, FIELD_SLOT, FIELD_SLOT,
    FIELD_SLOT);

typedef struct {
  TeguBuffer *buffer;
  TeguBox box; // the rows in use
  size_t room; // in each of its layers
  void *reals; // on the host
} List;

// Layouts are kept for ever, so there is only one for each power of two.
static List new_list(size_t length, int layers) {
  const int rows = (int)((length + WIDTH - 1) / WIDTH);
  int stored = 1;
  while (stored < rows)
    stored *= 2;
  const TeguLayout *layout = tegu_layout(2, (TeguBox){{0}, {stored, WIDTH, 1}});
  return (List){tegu_buffer_new(layout, layers, "selection"),
                {{0}, {rows, WIDTH, 1}},
                (size_t)rows * WIDTH,
                tegu_allocate((size_t)rows * WIDTH * layers, tegu_program.real_size)};
}

static void free_list(List list) {
  tegu_buffer_release(list.buffer);
  free(list.reals);
}

static void run_over(const List *runs, const TeguBody *body, TeguBuffer *const buffers[],
                     const TeguNumber numbers[]) {
  tegu_enqueue(&(TeguRun){.body = body,
                          .layout = runs->buffer->layout,
                          .box = runs->box,
                          .buffers = buffers,
                          .numbers = numbers});
}

static void set_entry(const List *list, size_t at, int64_t number) {
  if (tegu_program.real_size == sizeof(float))
    ((float *)list->reals)[at] = (float)number;
  else
    ((double *)list->reals)[at] = (double)number;
}

// Returns the number of results. A run without any gets a negative row.
static size_t place_results(const List *counts, const List *starts) {
  size_t total = 0;
  for (size_t run = 0; run < counts->room; run++) {
    const size_t count = (size_t)tegu_load(counts->reals, run);
    set_entry(starts, run, count ? (int64_t)total / WIDTH : -1);
    set_entry(starts, starts->room + run, (int64_t)total % WIDTH);
    total += count;
  }
  return total;
}

static void unpack(const Runs *runs, const List *counts, const List *results, int columns,
                   const TeguSelection *selection) {
  for (size_t run = 0, row = 0; row < selection->count; run++) {
    const size_t end = row + (size_t)tegu_load(counts->reals, run);
    int start[3];
    if (row < end)
      start_of_run(runs, run, start);
    for (; row < end; row++) {
      selection->points[row] = point_in_run(runs, start, (int)tegu_load(results->reals, row));
      for (int column = 0; column < columns; column++)
        selection->values[row * columns + column] =
            tegu_load(results->reals, (column + 1) * results->room + row);
    }
  }
}

static TeguSelection select_on_device(const Runs *runs, scalar chosen, const scalar *fields,
                                      int columns) {
  TeguNumber numbers[NUMBERS] = {[LAST_AXIS] = {runs->last_axis},
                                 [RUN_COUNT] = {(int64_t)runs->count},
                                 [MARK_LAYER] = {tegu_layer_of(chosen)}};
  for (int axis = 0; axis < 3; axis++) {
    numbers[LOW + axis].integer = runs->level->own.low[axis];
    numbers[SIZE + axis].integer = runs->size[axis];
  }
  TeguBuffer *marks = tegu_field_buffer(chosen, tegu_grid.depth);
  const List counts = new_list(runs->count, 1), starts = new_list(runs->count, 2);
  run_over(&counts, &counting, (TeguBuffer *[]){counts.buffer, marks}, numbers);
  tegu_buffer_read_box(counts.buffer, counts.box, counts.reals);
  const TeguSelection selection = with_room(place_results(&counts, &starts), columns);
  if (selection.count > 0) {
    const List results = new_list(selection.count, 1 + columns);
    tegu_buffer_write_box(starts.buffer, starts.box, starts.reals);
    for (int column = 0; column <= columns; column++) {
      const scalar s = column ? fields[column - 1] : chosen;
      TeguBuffer *source = tegu_field_buffer(s, tegu_grid.depth);
      numbers[LAYER].integer = tegu_layer_of(s), numbers[COLUMN].integer = column;
      run_over(&starts, &packing, (TeguBuffer *[]){results.buffer, marks, source, starts.buffer},
               numbers);
    }
    tegu_buffer_read_box(results.buffer, results.box, results.reals);
    unpack(runs, &counts, &results, columns, &selection);
    free_list(results);
  }
  free_list(counts);
  free_list(starts);
  return selection;
}

TeguSelection tegu_select_in_box(scalar chosen, const scalar *fields) {
  const Runs runs = find_runs();
  int columns = 0;
  while (fields && fields[columns].i >= 0)
    columns++;
  if (runs.count == 0)
    return with_room(0, columns);
  return (tegu_program.device ? select_on_device : select_on_host)(&runs, chosen, fields, columns);
}
