#include "grid/loops/records.h"

#include "gpu/sparse.h"
#include "grid/ranks.h"
#include "grid/trees.h"
#include "grid/uniform/levels.h"

#include <stdlib.h>

void *tegu_gathered_record;

static const TeguBinding *current;

bool tegu_fields_move_whole(void) {
  enum { USUAL_CELLS = 4096 };
  static long most = -1;
  if (most < 0) {
    const char *setting = getenv("TEGU_HOST_CELLS");
    char *end = NULL;
    most = setting && *setting ? strtol(setting, &end, 10) : USUAL_CELLS;
    if (most < 0 || (end && *end))
      tegu_fatal("TEGU_HOST_CELLS is '%s', which is not a number of cells", setting);
  }
  return tegu_grid.tn <= most;
}

// ---- Layout -------------------------------------------------------------------------------------

int tegu_recorded_layers(const TeguBinding *binding, int access) {
  const int field = binding->fields[access];
  if (binding->accesses[access].anchor != TEGU_FROM_POINT)
    return 0;
  return field < TEGU_FIRST_WORD_FIELD && tegu_fields[field].block > 1 ? tegu_fields[field].block
                                                                       : 1;
}

size_t tegu_record_bytes(const TeguBinding *binding) {
  size_t reals = 0;
  for (int n = 0; n < binding->access_count; n++)
    reals += (size_t)tegu_recorded_layers(binding, n) * tegu_recorded_cells(&binding->accesses[n]);
  return sizeof(TeguPointKey) + reals * tegu_program.real_size;
}

bool tegu_records_are_dense(const TeguBinding *binding, int64_t count, int64_t cells) {
  enum { TABLE_BYTES_PER_LEAF = 48 };
  size_t bytes_per_cell = tegu_mesh->is_tree ? TABLE_BYTES_PER_LEAF : 0;
  for (int n = 0; n < binding->access_count; n++)
    bytes_per_cell += (size_t)tegu_recorded_layers(binding, n) * tegu_program.real_size;
  if (bytes_per_cell == 0) // the host would still have to visit each cell
    bytes_per_cell = tegu_program.real_size;
  return (size_t)count * tegu_record_bytes(binding) > (size_t)cells * bytes_per_cell;
}

// ---- The host at a record -----------------------------------------------------------------------

Point tegu_go_to_record(const TeguBinding *binding, TeguPointKey *record) {
  current = binding;
  tegu_gathered_record = record;
  if (!record || record->tag < 0)
    return (Point){.level = -1, .n = {1, 1, 1}};
  if (tegu_mesh->is_tree)
    return tegu_point_without_cell(record->index, record->tag / 4);
  Point point = tegu_levels[tegu_grid.depth].first;
  point.i = record->index[0] + tegu_first_index(0);
  point.j = record->index[1] + tegu_first_index(1);
  point.k = record->index[2] + tegu_first_index(2);
  return point;
}

// The place of an offset among the recorded cells of an access, or -1.
static int place_in(const TeguAccess *access, const int offset[3]) {
  int place = 0;
  for (int axis = 0; axis < 3; axis++) {
    const int low = tegu_recorded_low(access, axis), high = tegu_recorded_high(access, axis);
    if (offset[axis] < low || offset[axis] > high)
      return -1;
    place = place * (high - low + 1) + offset[axis] - low;
  }
  return place;
}

static void *find(int field, int layer, Point point) {
  TeguPointKey *key = tegu_gathered_record;
  if (key->tag < 0 || point.level != (tegu_mesh->is_tree ? key->tag / 4 : tegu_grid.depth))
    return NULL;
  int offset[3] = {point.i, point.j, point.k};
  for (int axis = 0; axis < 3; axis++)
    offset[axis] -= tegu_first_index(axis) + key->index[axis];
  for (int n = 0, column = 0; n < current->access_count; n++) {
    const TeguAccess *access = &current->accesses[n];
    const int layers = tegu_recorded_layers(current, n), cells = tegu_recorded_cells(access);
    const bool holds = current->fields[n] == field && layers && access->used_by >> key->tag % 4 & 1;
    const int place = holds ? place_in(access, offset) : -1;
    if (place >= 0)
      return (char *)(key + 1) + (size_t)(column + layer * cells + place) * tegu_program.real_size;
    column += layers * cells;
  }
  return NULL;
}

void *tegu_gathered_value(scalar s, Point point) {
  const int layer = s.i < 0 ? 0 : tegu_layer_of(s);
  return find(s.i - layer, layer, point);
}

int tegu_gathered_word(Point point, int word) {
  const int *place = find(TEGU_FIRST_WORD_FIELD + word, 0, point);
  return place ? *place : tegu_word_from_device(point, word);
}

// ---- Boards -------------------------------------------------------------------------------------

static TeguArray *the_board(void) {
  static TeguArray *board;
  if (!board)
    board = tegu_array_new(TEGU_MOST_BINNED * sizeof(TeguBinBoard), "a loop's board");
  return board;
}

void tegu_run_with_board(TeguSweep *sweep, const TeguBinding *binding, const void *board,
                         size_t bytes) {
  tegu_array_store(the_board(), 0, bytes, board);
  const size_t count = (size_t)binding->body->number_count;
  TeguNumber *numbers = tegu_allocate(count, sizeof *numbers);
  memcpy(numbers, binding->numbers, count * sizeof *numbers);
  numbers[0].integer = (int64_t)(uintptr_t)tegu_array_device(the_board(), TEGU_WRITE);
  TeguBinding with_board = *binding;
  with_board.numbers = numbers;
  TeguResult results[sweep->reduced_count + 1];
  for (int n = 0; n < sweep->reduced_count; n++)
    results[n] = (TeguResult){sweep->reduced[n].address, sweep->reduced[n].type};
  tegu_mesh->queue(sweep, &with_board, results);
  sweep->has_copies = true;
  free(numbers);
  tegu_synchronize();
}

void tegu_read_board(void *board, size_t bytes) {
  tegu_array_read(the_board(), 0, bytes, board);
}
