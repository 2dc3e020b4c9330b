// On a tree these orders are those of the lists of grid/tree/order.c.
#include "grid/loops/visits.h"

#include "grid/trees.h"

#include <stdlib.h>
#include <string.h>

_Static_assert((int)TEGU_SETS_WORD == (int)TEGU_NOTE, "a sieve records the cells' sets");

// The root of a leaf, and its place in Z-order within that root.
static void place_leaf(const int index[3], int level, uint64_t order[2]) {
  const int dimensions = tegu_program.dimensions;
  int64_t wrapped[3] = {0};
  order[0] = order[1] = 0;
  for (int axis = 0; axis < dimensions && axis < 3; axis++) {
    const int64_t count = (int64_t)tegu_cells.roots[axis] << level;
    wrapped[axis] = (index[axis] + count) % count;
    order[0] = order[0] * (uint64_t)tegu_cells.roots[axis] + (uint64_t)(wrapped[axis] >> level);
  }
  for (int bit = level - 1; bit >= 0; bit--)
    for (int axis = 0; axis < dimensions && axis < 3; axis++)
      order[1] = 2 * order[1] + (uint64_t)(wrapped[axis] >> bit & 1);
  order[1] <<= dimensions * (tegu_grid.depth - level);
}

static bool is_leaf_of_loop(const int index[3], int level) {
  const int note = tegu_gathered_word(tegu_point_without_cell(index, level), TEGU_NOTE);
  return note >> (TEGU_MEMBER_SHIFT + TEGU_SET_LEAVES) & 1;
}

// A leaf visits its low faces, and then those of its high ones that no leaf has as a low one.
static void place_face(const TeguBinding *binding, TeguPointKey key, uint64_t order[3]) {
  const int level = key.tag / 4, part = key.tag % 4, axis = binding->part_axes[part];
  const bool is_low = is_leaf_of_loop(key.index, level);
  key.index[axis] -= !is_low;
  place_leaf(key.index, level, order);
  order[2] = (uint64_t)(is_low ? part : 3 + axis);
}

static int compare_orders(const void *one, const void *other) {
  const uint64_t *a = one, *b = other;
  const int n = a[0] != b[0] ? 0 : a[1] != b[1] ? 1 : 2;
  return (a[n] > b[n]) - (a[n] < b[n]);
}

// A vertex is visited by the first leaf that has it as a corner.
static void place_vertex(const TeguPointKey *key, uint64_t order[3]) {
  const int dimensions = tegu_program.dimensions, level = key->tag / 4;
  order[0] = UINT64_MAX;
  for (int corner = 0; corner < 1 << dimensions; corner++) {
    int index[3] = {0};
    for (int axis = 0; axis < dimensions && axis < 3; axis++)
      index[axis] = key->index[axis] - (corner >> (dimensions - 1 - axis) & 1);
    if (!is_leaf_of_loop(index, level))
      continue;
    uint64_t own[3] = {0, 0, (uint64_t)corner};
    place_leaf(index, level, own);
    if (compare_orders(own, order) < 0)
      memcpy(order, own, sizeof own);
  }
}

static void place_point(TeguLoopKind kind, const TeguBinding *binding, TeguVisit *visit) {
  enum { LEVEL_SHIFT = 56 };
  const TeguPointKey *key = visit->record;
  if (!tegu_mesh->is_tree) {
    visit->order[0] = (uint64_t)key->index[0];
    visit->order[1] = (uint64_t)key->index[1];
    visit->order[2] = 4 * (uint64_t)key->index[2] + (uint64_t)key->tag;
  } else if (kind == TEGU_LOOP_FACES) {
    place_face(binding, *key, visit->order);
  } else if (kind == TEGU_LOOP_VERTICES) {
    place_vertex(key, visit->order);
  } else {
    place_leaf(key->index, key->tag / 4, visit->order);
    if (kind == TEGU_LOOP_BOUNDARY) // the finest level comes first
      visit->order[0] |= (uint64_t)(TEGU_TREE_LEVELS - key->tag / 4) << LEVEL_SHIFT;
  }
}

TeguVisit *tegu_order_visits(TeguLoopKind kind, const TeguBinding *binding, char *records,
                             int count) {
  const size_t bytes = tegu_record_bytes(binding);
  TeguVisit *visits = tegu_allocate((size_t)count + 1, sizeof *visits);
  for (int n = 0; n < count; n++) {
    visits[n].record = (TeguPointKey *)(records + (size_t)n * bytes);
    tegu_go_to_record(binding, visits[n].record);
    place_point(kind, binding, &visits[n]);
  }
  tegu_go_to_record(NULL, NULL);
  qsort(visits, (size_t)count, sizeof *visits, compare_orders);
  return visits;
}

// As tegu_order_of() in gpu/specialise/sieve.inc.
static int compare_keys(const void *one, const void *other) {
  const TeguPointKey *a = one, *b = other;
  const int axis = a->index[0] != b->index[0] ? 0 : a->index[1] != b->index[1] ? 1 : 2;
  return a->tag != b->tag ? a->tag - b->tag : a->index[axis] - b->index[axis];
}

void tegu_sort_records(const TeguBinding *binding, char *records, int count) {
  qsort(records, (size_t)count, tegu_record_bytes(binding), compare_keys);
}
