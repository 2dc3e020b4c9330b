// Moving a tree to new storage, where each level is in Z-order and has no gaps; and moving values.

TEGU_FUNCTION int old_cell(Tree tree, int cell) {
  const int source = tree->sources[block_of(cell)];
  return source ? source * CHILDREN + cell % CHILDREN : 0;
}

TEGU_FUNCTION int new_cell(Tree tree, int old) {
  return tree->targets[block_of(old)] * CHILDREN + old % CHILDREN;
}

// Item: a block of level 0.
TEGU_FUNCTION int place_roots(Tree tree, int block) {
  tree->sources[block] = tree->targets[block] = block;
  return 0;
}

// Item: a new cell, on a level that has been placed. An image shares its original's children.
TEGU_FUNCTION int pick_with_children(Tree tree, int cell) {
  const int old = old_cell(tree, cell), first = tree->old.children[old];
  return first && tree->old.parents[block_of(first)] == old;
}

// Item: an entry of the cells that were picked, whose children are on tree->level.
TEGU_FUNCTION int place_children(Tree tree, int entry) {
  const int block = tree->bases[tree->level] + entry - tree->first_place;
  const int source = block_of(tree->old.children[old_cell(tree, tree->lists[entry])]);
  tree->sources[block] = source;
  tree->targets[source] = block;
  return 0;
}

// Item: a new cell. The cells of a block share the work on its entries.
TEGU_FUNCTION int move_tables(Tree tree, int cell) {
  const int old = old_cell(tree, cell);
  if (!old)
    return 0;
  const long long block = block_of(cell), source = block_of(old);
  for (int n = cell % CHILDREN; n < RING; n += CHILDREN)
    tree->now.neighbours[RING * block + n] =
        new_cell(tree, tree->old.neighbours[RING * source + n]);
  for (int n = cell % CHILDREN; n < 4; n += CHILDREN)
    tree->now.homes[4 * block + n] = tree->old.homes[4 * source + n];
  if (cell % CHILDREN == 0)
    tree->now.parents[block] = new_cell(tree, tree->old.parents[source]);
  tree->now.children[cell] = new_cell(tree, tree->old.children[old]);
  tree->now.states[cell] = tree->old.states[old];
  if (tree->keeps_zones)
    tree->now.notes[cell] = tree->old.notes[old];
  tree->now.marks[cell] = tree->old.marks[old];
  tree->now.ranks[cell] = tree->old.ranks[old];
  return 0;
}

// Item: a new cell.
TEGU_FUNCTION int move_values(Tree tree, int cell) {
  const int old = old_cell(tree, cell);
  tg_set_real(tree->to, cell, old ? tg_real(tree->from, old) : 0);
  return 0;
}

// Item: a cell.
TEGU_FUNCTION int set_values(Tree tree, int cell) {
  tg_set_real(tree->to, cell, tree->numbers[0]);
  return 0;
}

// ---- Choosing leaves ----------------------------------------------------------------------------

// This rank's unmasked leaf at a position, which is given in widths of a root; or 0.
TEGU_FUNCTION int leaf_at(Tree tree, const double position[3]) {
  int index[3] = {0, 0, 0};
  for (int axis = 0; axis < TG_DIMENSION; axis++) {
    if (!(position[axis] >= 0 && position[axis] < tree->roots[axis]))
      return 0;
    index[axis] = (int)position[axis];
  }
  int cell = root_cell(tree, index);
  for (int level = 1; is_parent(tree->now.states[cell]); level++) {
    int child = 0;
    for (int axis = 0; axis < TG_DIMENSION; axis++)
      child = 2 * child + ((int)(position[axis] * (1 << level)) & 1);
    cell = tree->now.children[cell] + child;
  }
  return is_inside(tree, cell) && is_own(tree, cell) ? cell : 0;
}

// One item. The chosen set becomes the leaf at tree->numbers.
TEGU_FUNCTION int find_leaf(Tree tree, int item) {
  const int cell = tree->lists[tree->first_place] = leaf_at(tree, tree->numbers);
  for (int level = item; level <= TEGU_TREE_LEVELS; level++)
    tree->tally->starts[TEGU_SET_CHOSEN][level] =
        tree->first_place + (cell && level > level_of(tree, cell));
  return 0;
}

// Item: a cell.
TEGU_FUNCTION int pick_nonzero(Tree tree, int cell) {
  return is_inner_leaf(tree->now.states[cell]) && original_of(tree, cell) == cell &&
         is_own(tree, cell) && (!tree->from || tg_real(tree->from, cell) != 0);
}

// Item: an entry of the chosen set. It gives four ints: the indices and the level.
TEGU_FUNCTION int gather_places(Tree tree, int entry) {
  int *to = (int *)tree->to + 4LL * (entry - tree->first_place);
  for (int axis = 0; axis < 3; axis++)
    to[axis] = index_of(tree, tree->lists[entry], axis);
  to[3] = level_of(tree, tree->lists[entry]);
  return 0;
}

// Item: an entry of the chosen set.
TEGU_FUNCTION int gather_values(Tree tree, int entry) {
  tg_set_real(tree->to, entry - tree->first_place, tg_real(tree->from, tree->lists[entry]));
  return 0;
}
