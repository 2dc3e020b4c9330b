// Splitting, merging and masking many cells at once.
//
// One rule settles everything: the cells of the coarser level around a parent must be parents too.
// Applied to a leaf that splits, it forces leaves to split. Applied to any parent that stays, it
// keeps parents from merging. The result does not depend on the order in which cells apply it.

// Each level adds at most its 2^d coarse neighbours, less the one that is taken next.
enum { MOST_WAITING = (CHILDREN - 1) * TEGU_TREE_LEVELS + 1 };

TEGU_FUNCTION unsigned long long own_rank(Tree tree, int cell) {
  const int level = level_of(tree, cell), bits = TG_DIMENSION == 3 ? 21 : TEGU_TREE_LEVELS;
  unsigned long long place = 0;
  for (int axis = 0; axis < TG_DIMENSION; axis++) {
    const int index = index_of(tree, cell, axis);
    for (int bit = 0; bit < level && level <= bits; bit++)
      place |= (unsigned long long)(index >> bit & 1)
               << ((bit + bits - level) * TG_DIMENSION + TG_DIMENSION - 1 - axis);
  }
  return ~place;
}

TEGU_FUNCTION void grow_ring(Tree tree, int cell) {
  for (int n = 0; n < RING; n++) {
    const int other = in_ring(tree, cell, n);
    if (!tree->now.children[other] && block_of(other))
      tg_or(&tree->now.marks[other], TEGU_GROWS);
  }
}

// Returns whether the rank is the highest that the cell has been given.
TEGU_FUNCTION int split_for(Tree tree, int cell, unsigned long long rank) {
  const unsigned long long before = tg_raise(&tree->now.ranks[cell], rank);
  if (before)
    return before < rank;
  tg_or(&tree->now.marks[cell], TEGU_NEEDED);
  grow_ring(tree, cell);
  return 1;
}

// Returns whether the news must go on to the next coarser level. A parent that has a rank was split
// earlier in the same pass of refine(), and passes ranks on as a leaf does.
TEGU_FUNCTION int require_parent(Tree tree, int cell, unsigned long long rank) {
  const int state = tree->now.states[cell], mark = tree->now.marks[cell];
  if (rank && (is_inner_leaf(state) || (is_parent(state) && tree->now.ranks[cell])))
    return split_for(tree, cell, rank);
  return is_parent(state) && mark & (TEGU_TOO_FINE | TEGU_UNWANTED) && !(mark & TEGU_NEEDED) &&
         !(tg_or(&tree->now.marks[cell], TEGU_NEEDED) & TEGU_NEEDED);
}

TEGU_FUNCTION void require_surroundings(Tree tree, int cell, unsigned long long rank) {
  int waiting[MOST_WAITING], count = 0;
  for (;; cell = waiting[--count]) {
    for (int n = 0; n < CHILDREN && block_of(cell) >= tree->bases[1]; n++) {
      const int other = coarse_neighbour(tree, cell, n);
      if (require_parent(tree, other, rank))
        waiting[count++] = other;
    }
    if (count == 0)
      return;
  }
}

TEGU_FUNCTION int may_merge(Tree tree, int cell, int mark) {
  if (!(mark & (TEGU_TOO_FINE | TEGU_UNWANTED)))
    return 0;
  for (int child = tree->now.children[cell], n = 0; n < CHILDREN; n++, child++) {
    const int state = tree->now.states[child];
    if (place_of(state) != TEGU_INSIDE ||
        (!(mark & TEGU_UNWANTED) &&
         !(state & TEGU_IS_LEAF && tree->now.marks[child] & TEGU_TOO_FINE)))
      return 0;
  }
  return 1;
}

// Item: a cell.
TEGU_FUNCTION int mark_all(Tree tree, int cell) {
  if (tree->now.notes[cell] & member_of(TEGU_SET_LEAVES) && place_of(tree->now.states[cell]))
    tree->now.marks[cell] = TEGU_TOO_COARSE;
  return 0;
}

// Item: a cell.
TEGU_FUNCTION int decide(Tree tree, int cell) {
  const int state = tree->now.states[cell], mark = tree->now.marks[cell];
  if (cell == tree->first)
    tree->tally->direct_splits = 0;
  if (state & TEGU_IS_LEAF && mark & TEGU_TOO_COARSE) {
    const unsigned long long rank = own_rank(tree, cell);
    if (split_for(tree, cell, rank))
      require_surroundings(tree, cell, rank);
  } else if (is_parent(state) && may_merge(tree, cell, mark))
    tg_or(&tree->now.marks[cell], TEGU_MERGEABLE);
  else if (is_parent(state))
    require_surroundings(tree, cell, 0);
  return 0;
}

TEGU_FUNCTION int merges(int mark) {
  return (mark & (TEGU_MERGEABLE | TEGU_NEEDED)) == TEGU_MERGEABLE;
}

// Item: a cell. It is sorted into the sets of the change.
TEGU_FUNCTION int pick_changes(Tree tree, int cell) {
  const int mark = tree->now.marks[cell];
  if (!mark)
    return 0;
  const int splits = mark & TEGU_NEEDED && tree->now.states[cell] & TEGU_IS_LEAF;
  const int grows = mark & TEGU_GROWS && !tree->now.children[cell];
  if (splits && mark & TEGU_TOO_COARSE && tree->now.ranks[cell] == own_rank(tree, cell))
    tg_add(&tree->tally->direct_splits, 1);
  return splits | merges(mark) << 1 | grows << 2;
}

// Item: an entry of the growing cells.
TEGU_FUNCTION int create(Tree tree, int entry) {
  const int parent = tree->lists[entry], level = level_of(tree, parent) + 1;
  const int later = tree->tally->starts[TEGU_SET_GROWING][level] - entry;
  create_block(tree, parent, tree->bases[level] + tree->tally->used[level] - later);
  return 0;
}

// Item: an entry of any set of the change. A cell that splits stays a leaf while callbacks run.
TEGU_FUNCTION int connect(Tree tree, int entry) {
  const int cell = tree->lists[entry], first = tree->now.children[cell];
  if (entry >= tree->tally->starts[TEGU_SET_GROWING][0])
    connect_block(tree, block_of(first));
  if (entry >= tree->tally->starts[TEGU_SET_MERGES][0])
    return 0;
  count_in_ring(tree, cell, 1);
  for (int child = first; child < first + CHILDREN; child++) {
    tg_or(&tree->now.states[child], TEGU_IS_ACTIVE | TEGU_IS_LEAF);
    tree->now.marks[child] = TEGU_UNTESTED;
  }
  return 0;
}

TEGU_FUNCTION void retire_children(Tree tree, int cell) {
  count_in_ring(tree, cell, -1);
  for (int child = 0; child < CHILDREN; child++)
    tg_and(&tree->now.states[tree->now.children[cell] + child], ~TEGU_FLAGS);
}

// Item: an entry of the splits or the merges.
TEGU_FUNCTION int conclude(Tree tree, int entry) {
  const int cell = tree->lists[entry];
  if (entry < tree->tally->starts[TEGU_SET_MERGES][0]) {
    tg_and(&tree->now.states[cell], ~TEGU_IS_LEAF);
    return 0;
  }
  retire_children(tree, cell);
  if (!merges(tree->now.marks[tree->now.parents[block_of(cell)]]))
    tg_or(&tree->now.states[cell], TEGU_IS_LEAF);
  return 0;
}

// Item: a block, finer than level 0. It goes once its parent has no parent in its ring.
TEGU_FUNCTION int prune(Tree tree, int block) {
  if (place_of(tree->now.states[block * CHILDREN]) != TEGU_ABSENT &&
      !(tree->now.states[tree->now.parents[block]] >> TEGU_RING_SHIFT & 0xff))
    remove_block(tree, block);
  return 0;
}

// Item: a cell. refine() works as if it went through the leaves in Z-order. So within one pass it
// also meets the children of a leaf that an earlier one has forced to split.
TEGU_FUNCTION int reopen(Tree tree, int cell) {
  const int parent = tree->now.parents[block_of(cell)];
  if (tree->now.marks[cell] & TEGU_UNTESTED && tree->now.ranks[parent] > own_rank(tree, parent))
    tree->now.marks[cell] &= ~TEGU_UNTESTED;
  return 0;
}

// ---- Masks --------------------------------------------------------------------------------------

TEGU_FUNCTION void set_place(Tree tree, int cell, int place) {
  tg_and(&tree->now.states[cell], (1 << TEGU_PLACE_SHIFT) - 1);
  tg_or(&tree->now.states[cell], place << TEGU_PLACE_SHIFT);
}

// Whether it is a parent whose children are all masked.
TEGU_FUNCTION int is_wholly_masked(Tree tree, int cell) {
  if (!is_parent(tree->now.states[cell]) || original_of(tree, cell) != cell)
    return 0;
  for (int child = 0; child < CHILDREN; child++)
    if (is_inside(tree, tree->now.children[cell] + child))
      return 0;
  return 1;
}

// Item: a cell. Levels go from fine to coarse. A parent whose children are all masked becomes a
// masked leaf, on the side of the last of them.
TEGU_FUNCTION int mask_level(Tree tree, int cell) {
  const int side = tree->now.marks[cell] >> TEGU_MASK_SHIFT;
  if (side)
    set_place(tree, cell, TEGU_BEYOND_SIDE + side - 1);
  if (side || !is_wholly_masked(tree, cell)) // restore() marks parents too
    return 0;
  set_place(tree, cell, place_of(tree->now.states[tree->now.children[cell] + CHILDREN - 1]));
  retire_children(tree, cell);
  tg_or(&tree->now.states[cell], TEGU_IS_LEAF);
  return 0;
}

// Item: a cell. Levels go from coarse to fine.
TEGU_FUNCTION int inherit_mask(Tree tree, int cell) {
  const int state = tree->now.states[cell];
  if (place_of(state) != TEGU_ABSENT && !(state & TEGU_IS_ACTIVE))
    set_place(tree, cell, place_of(tree->now.states[tree->now.parents[block_of(cell)]]));
  return 0;
}
