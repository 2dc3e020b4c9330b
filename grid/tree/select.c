// Choosing leaves on the device, and bringing only those to the host.
#include "grid/tree/tree.h"

int tegu_choose_cells(TeguPassNumber pass, TeguPassArguments *tree) {
  tegu_sort_cells(pass, tree, TEGU_SET_CHOSEN, 1, tegu_level_start(0),
                  tegu_level_start(TEGU_TREE_LEVELS));
  int end = 0;
  tegu_array_read(tegu_tree.tally, offsetof(TeguTally, starts[TEGU_SET_CHOSEN][TEGU_TREE_LEVELS]),
                  sizeof end, &end);
  return end - tegu_chosen_place();
}

// Sizes are powers of two, so that the device's memory can be used again.
static TeguArray *new_scratch(size_t bytes) {
  size_t rounded = 1 << 12;
  while (rounded < bytes)
    rounded *= 2;
  return tegu_array_new(rounded, "chosen cells");
}

// The result lasts until the next call. Its memory is kept, since fresh pages cost more than the
// transfer.
static const void *gathered(TeguPassNumber pass, const void *from, int count, size_t bytes_each) {
  const size_t bytes = (size_t)count * bytes_each;
  TeguArray *scratch = new_scratch(bytes);
  TeguPassArguments tree = tegu_pass_arguments(TEGU_READ);
  tree.first_place = tegu_chosen_place();
  tree.from = from;
  tree.to = tegu_array_device(scratch, TEGU_WRITE);
  tegu_pass_over(pass, &tree, tree.first_place, tree.first_place + count);
  static void *copy;
  static size_t room;
  if (bytes >= room)
    room = bytes + bytes / 4 + 1, copy = tegu_reallocate(copy, room, 1);
  tegu_array_read(scratch, 0, bytes, copy);
  tegu_array_release(scratch);
  return copy;
}

const TeguSpot *tegu_chosen_spots(int count) {
  return gathered(TEGU_PASS_gather_places, NULL, count, sizeof(TeguSpot));
}

static TeguChosenLeaf *gather_points(int count) {
  const TeguSpot *spot = tegu_chosen_spots(count);
  TeguChosenLeaf *points = tegu_reallocate(NULL, (size_t)count + 1, sizeof *points);
  const Point first = tegu_point_from_indices((int[3]){0}, 0);
  for (int n = 0; n < count; n++, spot++)
    points[n] = (TeguChosenLeaf){first.i + spot->at[0], first.j + spot->at[1],
                                 first.k + spot->at[2], first.n.x << spot->level};
  return points;
}

TeguSelection tegu_tree_select(scalar chosen, const scalar *fields) {
  tegu_settle_tree();
  TeguPassArguments tree = tegu_pass_arguments(TEGU_READ);
  tree.from = tegu_layer_on_device(chosen);
  const int count = tegu_choose_cells(TEGU_PASS_pick_nonzero, &tree);
  const size_t columns = tegu_list_length(fields, sizeof *fields);
  double *values = tegu_reallocate(NULL, (size_t)count * columns + 1, sizeof *values);
  for (size_t column = 0; column < columns; column++) {
    const void *reals = gathered(TEGU_PASS_gather_values, tegu_layer_on_device(fields[column]),
                                 count, tegu_program.real_size);
    for (int n = 0; n < count; n++)
      values[(size_t)n * columns + column] = tegu_load(reals, n);
  }
  return (TeguSelection){(size_t)count, gather_points(count), values};
}
