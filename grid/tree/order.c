// The lists of loops that run on the host. What such a loop prints, and what it relaxes in place,
// depends on its order, which is Basilisk's: depth first, the last axis fastest.
#include "grid/tree/tree.h"

#include <stdlib.h>

typedef struct {
  int32_t *cells;
  int count, capacity;
  int starts[TEGU_TREE_LEVELS + 1]; // if it is sorted by level
  bool is_made;
} List;

enum { ACTIVE, LEAVES, FACES, VERTICES, ACTIVE_BY_LEVEL, SET_BY_LEVEL };
enum { LIST_COUNT = SET_BY_LEVEL + TEGU_SET_OUTER };

static List lists[LIST_COUNT];

// A loop that runs within another must not change the other's list.
enum { MOST_NESTED = 8 };
static List scratch[MOST_NESTED];

void tegu_forget_order(void) {
  for (int n = 0; n < LIST_COUNT; n++)
    lists[n].is_made = false;
}

static void reserve(List *list, int count) {
  if (count <= list->capacity)
    return;
  list->capacity = count + count / 2 + 64;
  list->cells = tegu_reallocate(list->cells, (size_t)list->capacity, sizeof *list->cells);
}

static inline void add(List *list, int cell) {
  if (list->count == list->capacity)
    reserve(list, list->count + 1);
  list->cells[list->count++] = cell;
}

static int note_of(int cell) {
  return tegu_cells.words[TEGU_NOTE][cell];
}

static bool is_in(int set, int cell) {
  return note_of(cell) >> (TEGU_MEMBER_SHIFT + set) & 1;
}

static int level_of(int cell) {
  return tegu_cells.homes[4 * (int64_t)(cell >> tegu_program.dimensions) + 3];
}

static int along(int cell, int axis, int distance) {
  return tegu_native->along(tegu_host_tree(TEGU_READ), cell, axis, distance);
}

static void add_subtree(List *list, int cell) {
  if (is_in(TEGU_SET_LEAVES, cell) || is_in(TEGU_SET_PARENTS, cell))
    add(list, cell);
  if (is_in(TEGU_SET_PARENTS, cell))
    for (int child = 0, count = tegu_block_cells(); child < count; child++)
      add_subtree(list, tegu_cells.children[cell] + child);
}

// A leaf visits its low faces, and then those of its high ones that no leaf has as a low one.
static void add_faces(List *list, int leaf) {
  const int low = note_of(leaf) & (TEGU_HAS_VERTEX - 1);
  if (low)
    add(list, leaf | low << TEGU_FACE_SHIFT);
  for (int axis = 0; axis < tegu_program.dimensions; axis++) {
    const bool is_sibling = !(leaf >> (tegu_program.dimensions - 1 - axis) & 1) && level_of(leaf);
    if (is_sibling && !tegu_mask_sides)
      continue;
    const int next = along(leaf, axis, 1);
    if (is_in(TEGU_SET_OUTER, next) && note_of(next) & TEGU_HAS_FACE << axis)
      add(list, next | 1 << (TEGU_FACE_SHIFT + axis));
  }
}

static void add_vertices(List *list, const List *leaves) {
  bool *is_listed = tegu_allocate((size_t)tegu_cell_capacity(), sizeof *is_listed);
  for (int n = 0; n < leaves->count; n++)
    for (int corner = 0; corner < tegu_block_cells(); corner++) {
      const int cell =
          tegu_native->in_cube(tegu_host_tree(TEGU_READ), leaves->cells[n], 0, 2, corner);
      if (!is_listed[cell])
        add(list, cell);
      is_listed[cell] = true;
    }
  free(is_listed);
}

// A negative set takes all the cells.
static void add_by_level(List *list, const List *active, int set) {
  int next[TEGU_TREE_LEVELS] = {0};
  for (int level = 0; level < TEGU_TREE_LEVELS; level++) {
    list->starts[level] = next[level] = list->count;
    list->count += set >= 0 ? tegu_tree.expected[set][level]
                            : tegu_tree.expected[TEGU_SET_LEAVES][level] +
                                  tegu_tree.expected[TEGU_SET_PARENTS][level];
  }
  reserve(list, (list->starts[TEGU_TREE_LEVELS] = list->count) + 1);
  for (int n = 0; n < active->count; n++)
    if (set < 0 || is_in(set, active->cells[n]))
      list->cells[next[level_of(active->cells[n])]++] = active->cells[n];
}

static const List *list_of(int kind) {
  List *list = &lists[kind];
  if (list->is_made)
    return list;
  list->count = 0;
  const List *from =
      kind == ACTIVE ? NULL : list_of(kind == FACES || kind == VERTICES ? LEAVES : ACTIVE);
  if (!from)
    for (TeguWalk roots = {0}; tegu_tree_walk(&roots); roots.rising = true)
      add_subtree(list, roots.point.cell);
  else if (kind == VERTICES)
    add_vertices(list, from);
  else if (kind >= ACTIVE_BY_LEVEL)
    add_by_level(list, from, kind - SET_BY_LEVEL);
  else
    for (int n = 0; n < from->count; n++)
      if (kind == FACES)
        add_faces(list, from->cells[n]);
      else if (is_in(TEGU_SET_LEAVES, from->cells[n]))
        add(list, from->cells[n]);
  list->is_made = true;
  return list;
}

// ---- The list of one loop -----------------------------------------------------------------------

static int within_levels(int level) {
  return level < 0 ? 0 : level > TEGU_TREE_LEVELS ? TEGU_TREE_LEVELS : level;
}

static void take_levels(TeguPoints *points, const int32_t *cells, const int *starts, int first,
                        int last) {
  points->list = cells + starts[within_levels(first)];
  points->count = starts[within_levels(last + 1)] - starts[within_levels(first)];
}

static void add_level(List *list, const List *from, int level) {
  TeguPoints piece;
  take_levels(&piece, from->cells, from->starts, level, level);
  reserve(list, list->count + piece.count + 1);
  memcpy(list->cells + list->count, piece.list, (size_t)piece.count * sizeof *piece.list);
  list->count += piece.count;
}

static bool touches_boundary(int cell) {
  for (int side = 0; side < 2 * tegu_program.dimensions; side++)
    if (tegu_cells.words[TEGU_STATE][along(cell, side / 2, side % 2 ? -1 : 1)] >>
        TEGU_PLACE_SHIFT >= TEGU_BEYOND_SIDE)
      return true;
  return false;
}

// Lists that are made for one run: finest level first, or a single cell.
static const List *special_list(const TeguSweep *sweep) {
  if (tegu_loop_depth >= MOST_NESTED)
    tegu_fatal_at(sweep->loop->file, sweep->loop->line, "loops are nested too deeply here");
  List *list = &scratch[tegu_loop_depth];
  list->count = 0;
  if (sweep->loop->kind == TEGU_LOOP_POINT) {
    const Point found = tegu_tree_locate(sweep->box->x, sweep->box->y, sweep->box->z);
    if (found.level >= 0)
      add(list, found.cell);
    return list;
  }
  const List *leaves = list_of(SET_BY_LEVEL + TEGU_SET_LEAVES);
  if (sweep->loop->kind == TEGU_LOOP_LEVEL_OR_LEAF) {
    add_level(list, list_of(ACTIVE_BY_LEVEL), sweep->points.level);
    for (int level = sweep->points.level - 1; level >= 0; level--)
      add_level(list, leaves, level);
    return list;
  }
  for (int level = tegu_grid.depth; level >= 0; level--)
    for (int n = leaves->starts[level]; n < leaves->starts[level + 1]; n++)
      if (touches_boundary(leaves->cells[n]))
        add(list, leaves->cells[n]);
  return list;
}

static void take_span(TeguPoints *points, int kind) {
  const int set = points->spans[0].set, first = points->spans[0].first_level;
  const int last = points->spans[0].last_level;
  if (set < TEGU_SET_OUTER) {
    const List *list = list_of(kind == TEGU_LOOP_LEVEL ? ACTIVE_BY_LEVEL : SET_BY_LEVEL + set);
    take_levels(points, list->cells, list->starts, first, last);
    return;
  }
  const TeguTally *tally = tegu_array_host(tegu_tree.tally, TEGU_READ);
  take_levels(points, tegu_array_host(tegu_tree.lists, TEGU_READ), tally->starts[set], first, last);
}

void tegu_list_in_order(TeguSweep *sweep) {
  const TeguLoopKind kind = sweep->loop->kind;
  TeguPoints *points = &sweep->points;
  tegu_host_tree(TEGU_READ);
  if (kind == TEGU_LOOP_LEVEL || kind == TEGU_LOOP_COARSE_LEVEL || kind == TEGU_LOOP_SET) {
    take_span(points, kind);
  } else if (kind == TEGU_LOOP_REGION || kind == TEGU_LOOP_ITEMS) {
    points->count = 0;
  } else {
    const List *list = kind == TEGU_LOOP_CELLS      ? list_of(LEAVES)
                       : kind == TEGU_LOOP_FACES    ? list_of(FACES)
                       : kind == TEGU_LOOP_VERTICES ? list_of(VERTICES)
                                                    : special_list(sweep);
    points->list = list->cells;
    points->count = list->count;
  }
}
