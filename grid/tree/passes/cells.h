// Moving between the cells of a tree, and adding and removing blocks. Like the other texts in this
// folder it is compiled for the host and for devices, with TG_DIMENSION, `real`, TEGU_FUNCTION and
// the atomic operations already defined.

enum { CHILDREN = 1 << TG_DIMENSION, RING = TG_DIMENSION == 1 ? 3 : TG_DIMENSION == 2 ? 9 : 27 };
typedef const TeguPassArguments *Tree;

TEGU_FUNCTION int block_of(int cell) {
  return cell >> TG_DIMENSION;
}

// 1 if the cell is on the high side of its block.
TEGU_FUNCTION int half_of(int cell, int axis) {
  return axis < TG_DIMENSION ? cell >> (TG_DIMENSION - 1 - axis) & 1 : 0;
}

TEGU_FUNCTION int level_of(Tree tree, int cell) {
  return tree->now.homes[4LL * block_of(cell) + 3];
}

TEGU_FUNCTION int index_of(Tree tree, int cell, int axis) {
  return 2 * tree->now.homes[4LL * block_of(cell) + axis] + half_of(cell, axis);
}

TEGU_FUNCTION int place_of(int state) {
  return state >> TEGU_PLACE_SHIFT;
}

TEGU_FUNCTION int is_parent(int state) {
  return (state & (TEGU_IS_ACTIVE | TEGU_IS_LEAF)) == TEGU_IS_ACTIVE;
}

TEGU_FUNCTION int is_inner_leaf(int state) {
  return state & TEGU_IS_LEAF && place_of(state) == TEGU_INSIDE;
}

TEGU_FUNCTION int is_own(Tree tree, int cell) {
  return tree->now.notes[cell] >> TEGU_ZONE_SHIFT <= TEGU_SEAM;
}

// Level 0 is a dense box of blocks, with two rows of cells around the roots.
TEGU_FUNCTION int root_blocks(Tree tree, int axis) {
  return axis < TG_DIMENSION ? (tree->roots[axis] + 5) / 2 : 1;
}

TEGU_FUNCTION int root_cell(Tree tree, const int index[3]) {
  int block = 0, child = 0;
  for (int axis = 0; axis < TG_DIMENSION; axis++) {
    block = block * root_blocks(tree, axis) + (index[axis] + 2) / 2;
    child = 2 * child + (index[axis] & 1);
  }
  return (tree->bases[0] + block) * CHILDREN + child;
}

// On finer levels, the table of neighbours leads across a periodic side. A root may be its own
// neighbour, which no table of blocks can say, so the cells there are images: copies of a root.
TEGU_FUNCTION int original_of(Tree tree, int cell) {
  if (block_of(cell) < tree->bases[0] || block_of(cell) >= tree->bases[1])
    return cell;
  int index[3] = {0, 0, 0};
  for (int axis = 0; axis < TG_DIMENSION; axis++) {
    index[axis] = index_of(tree, cell, axis);
    if (tree->period[axis])
      index[axis] = (index[axis] + 2 * tree->roots[axis]) % tree->roots[axis];
  }
  return root_cell(tree, index);
}

// The cell at an offset of at most 2.
TEGU_FUNCTION int near(Tree tree, int cell, const int offset[3]) {
  int entry = 0, child = 0;
  for (int axis = 0; axis < TG_DIMENSION; axis++) {
    const int place = half_of(cell, axis) + offset[axis] + 2;
    entry = 3 * entry + (place >> 1);
    child = 2 * child + (place & 1);
  }
  const int found = tree->now.neighbours[(long long)RING * block_of(cell) + entry] + child;
  return block_of(cell) < tree->bases[1] ? original_of(tree, found) : found;
}

TEGU_FUNCTION int along(Tree tree, int cell, int axis, int distance) {
  const int offset[3] = {axis == 0 ? distance : 0, axis == 1 ? distance : 0,
                         axis == 2 ? distance : 0};
  return near(tree, cell, offset);
}

// Cell number `n` of the cube of that `side` whose lowest corner is at the offset `low`.
TEGU_FUNCTION int in_cube(Tree tree, int cell, int low, int side, int n) {
  int offset[3] = {0, 0, 0};
  for (int axis = TG_DIMENSION - 1; axis >= 0; axis--, n /= side)
    offset[axis] = low + n % side;
  return near(tree, cell, offset);
}

TEGU_FUNCTION int in_ring(Tree tree, int cell, int n) {
  return in_cube(tree, cell, -1, 3, n);
}

// One of the 2^d cells of the coarser level that the cell's ring lies in. Number 0 is its parent.
TEGU_FUNCTION int coarse_neighbour(Tree tree, int cell, int n) {
  int offset[3] = {0, 0, 0};
  for (int axis = 0; axis < TG_DIMENSION; axis++)
    offset[axis] = half_of(n, axis) * (2 * half_of(cell, axis) - 1);
  return near(tree, tree->now.parents[block_of(cell)], offset);
}

// ---- Blocks -------------------------------------------------------------------------------------

// The new cells are halos, or lie beyond the same side as their parent.
TEGU_FUNCTION void create_block(Tree tree, int parent, int block) {
  for (int axis = 0; axis < 3; axis++)
    tree->now.homes[4LL * block + axis] = index_of(tree, parent, axis);
  tree->now.homes[4LL * block + 3] = level_of(tree, parent) + 1;
  tree->now.parents[block] = parent;
  tree->now.children[parent] = block * CHILDREN;
  for (int child = 0; child < CHILDREN; child++)
    tree->now.states[block * CHILDREN + child] = place_of(tree->now.states[parent])
                                                 << TEGU_PLACE_SHIFT;
}

// Two new blocks that are neighbours both write the same two entries.
TEGU_FUNCTION void connect_block(Tree tree, int block) {
  for (int n = 0; n < RING; n++) {
    const int other = tree->now.children[in_ring(tree, tree->now.parents[block], n)];
    tree->now.neighbours[(long long)RING * block + n] = other;
    if (other)
      tree->now.neighbours[(long long)RING * block_of(other) + RING - 1 - n] = block * CHILDREN;
  }
}

TEGU_FUNCTION void remove_block(Tree tree, int block) {
  for (int n = 0; n < RING; n++) {
    const int other = tree->now.neighbours[(long long)RING * block + n];
    if (other && block_of(other) != block)
      tree->now.neighbours[(long long)RING * block_of(other) + RING - 1 - n] = 0;
  }
  tree->now.children[tree->now.parents[block]] = 0;
  for (int child = 0; child < CHILDREN; child++)
    tree->now.states[block * CHILDREN + child] = 0;
  tg_add(&tree->tally->live[level_of(tree, block * CHILDREN)], -1);
}

// After the cell has become a parent (1), or has ceased to be one (-1).
TEGU_FUNCTION void count_in_ring(Tree tree, int cell, int change) {
  for (int n = 0; n < RING; n++) {
    const int other = in_ring(tree, cell, n);
    if (block_of(other))
      tg_add(&tree->now.states[other], change * (1 << TEGU_RING_SHIFT));
  }
}

// Item: a cell of level 0.
TEGU_FUNCTION int copy_images(Tree tree, int cell) {
  const int original = place_of(tree->now.states[cell]) ? original_of(tree, cell) : cell;
  if (original != cell) {
    tree->now.states[cell] = tree->now.states[original];
    tree->now.children[cell] = tree->now.children[original];
  }
  return 0;
}
