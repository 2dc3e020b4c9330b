// Splitting and merging one cell at a time, on the host. Cells keep their numbers meanwhile, so a
// walk can change the tree as it goes.
#include "grid/parts.h"
#include "grid/tree/tree.h"

static int state_of(int cell) {
  return tegu_cells.words[TEGU_STATE][cell];
}

static int *state_address(int cell) {
  return &tegu_host_tree(TEGU_WRITE)->now.states[cell];
}

static bool is_inside(int cell) {
  return state_of(cell) >> TEGU_PLACE_SHIFT == TEGU_INSIDE;
}

static int parents_in_ring(int cell) {
  return state_of(cell) >> TEGU_RING_SHIFT & 0xff;
}

static int ring_size(void) {
  return tegu_program.dimensions == 1 ? 3 : tegu_program.dimensions == 2 ? 9 : 27;
}

static int in_ring(int cell, int n) {
  return tegu_native->in_cube(tegu_host_tree(TEGU_READ), cell, -1, 3, n);
}

static bool has_callbacks(scalar s) {
  return tegu_is_live(s.i) && tegu_fields[s.i].block > 0;
}

static void note_change(int cell) {
  if (cell < tegu_level_start(1)) {
    TeguPassArguments roots = *tegu_host_tree(TEGU_WRITE);
    roots.first = tegu_level_start(0), roots.end = tegu_level_start(1);
    tegu_native->passes[TEGU_PASS_copy_images](&roots);
  }
  tegu_tree.is_unsettled = true;
  for (int level = 0; level < TEGU_TREE_LEVELS && tegu_tree.counts.live[level] > 0; level++)
    tegu_grid.depth = tegu_grid.maxdepth = level;
  tegu_forget_cells();
  tegu_host_tree(TEGU_WRITE);
}

static void give_children(int cell) {
  const int level = tegu_point_at(cell).level + 1;
  if (level > TEGU_TREE_LEVELS - 2)
    tegu_fatal("the tree is refined to level %d, but its levels end at %d", level, level - 1);
  tegu_extend_tree();
  const TeguPassArguments *tree = tegu_host_tree(TEGU_WRITE);
  tegu_native->create_block(tree, cell, tegu_tree.appended);
  tegu_native->connect_block(tree, tegu_tree.appended++);
  tegu_tree.counts.live[level]++;
}

static int split(int cell, const scalar *list, int flag) {
  int forced = 0;
  for (int n = 1; n < tegu_block_cells() && cell >= tegu_level_start(1); n++) {
    const int coarse = tegu_native->coarse_neighbour(tegu_host_tree(TEGU_READ), cell, n);
    if (is_inside(coarse) && state_of(coarse) & TEGU_IS_LEAF) {
      forced += 1 + split(coarse, list, flag);
      *state_address(coarse) |= flag & TEGU_FLAGS;
    }
  }
  for (int n = 0; n < ring_size(); n++)
    if (in_ring(cell, n) >= tegu_block_cells() && !tegu_cells.children[in_ring(cell, n)])
      give_children(in_ring(cell, n));
  tegu_native->count_in_ring(tegu_host_tree(TEGU_WRITE), cell, 1);
  for (int child = 0; child < tegu_block_cells(); child++)
    *state_address(tegu_cells.children[cell] + child) |= TEGU_IS_ACTIVE | TEGU_IS_LEAF;
  note_change(cell);
  for (const scalar *s = list; s && s->i >= 0; s++)
    if (has_callbacks(*s) && tegu_fields[s->i].refine &&
        (is_inside(cell) || tegu_fields[s->i].face))
      tegu_fields[s->i].refine(tegu_point_at(cell), *s);
  *state_address(cell) &= ~TEGU_IS_LEAF;
  note_change(cell);
  return forced;
}

int tegu_split_cell(Point point, const scalar *list, int flag) {
  const int cell = tegu_native->original_of(tegu_host_tree(TEGU_READ), tegu_cell_at(point));
  if (!(state_of(cell) & TEGU_IS_LEAF))
    tegu_fatal("refine_cell() is given a cell of level %d that is not a leaf", point.level);
  if (tegu_rank_count == 1)
    return split(cell, list, flag);
  tegu_parts_request(tegu_point_at(cell), list, TEGU_TOO_COARSE, flag);
  return 0;
}

static bool may_merge(int cell) {
  if ((state_of(cell) & (TEGU_IS_ACTIVE | TEGU_IS_LEAF)) != TEGU_IS_ACTIVE)
    return false;
  for (int n = 0, child = tegu_cells.children[cell]; n < tegu_block_cells(); n++, child++)
    if (parents_in_ring(child) > 0 || !is_inside(child))
      return false;
  return true;
}

static void run_merge_callbacks(Point point, scalar s) {
  const TeguField *field = &tegu_fields[s.i];
  if (field->restriction)
    field->restriction(point, s);
  if (field->coarsen)
    field->coarsen(point, s);
}

bool tegu_merge_cell(Point point, const scalar *list) {
  const int cell = tegu_native->original_of(tegu_host_tree(TEGU_READ), tegu_cell_at(point));
  if (!may_merge(cell))
    return false;
  if (tegu_rank_count > 1) {
    tegu_parts_request(tegu_point_at(cell), list, TEGU_UNWANTED, 0);
    return true;
  }
  for (const scalar *s = list; s && s->i >= 0; s++)
    if (has_callbacks(*s))
      run_merge_callbacks(tegu_point_at(cell), *s);
  const TeguPassArguments *tree = tegu_host_tree(TEGU_WRITE);
  *state_address(cell) |= TEGU_IS_LEAF;
  for (int child = 0; child < tegu_block_cells(); child++)
    *state_address(tegu_cells.children[cell] + child) &= ~TEGU_FLAGS;
  tegu_native->count_in_ring(tree, cell, -1);
  for (int n = 0; n < ring_size(); n++) {
    const int other = in_ring(cell, n);
    if (parents_in_ring(other) == 0 && tegu_cells.children[other])
      tegu_native->remove_block(tree, tegu_cells.children[other] / tegu_block_cells());
  }
  note_change(cell);
  return true;
}

void tegu_settle_tree(void) {
  if (!tegu_tree.is_unsettled)
    return;
  if (tegu_host_loop)
    tegu_fatal_at(tegu_host_loop->file, tegu_host_loop->line,
                  "this loop changes the tree and then starts another loop: change the tree in "
                  "foreach_cell() or foreach_leaf() instead");
  tegu_tree.is_unsettled = false;
  tegu_move_tree(NULL);
  tegu_classify_cells();
  tegu_read_counts();
}
