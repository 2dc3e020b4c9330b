// What each cell is to the loops: its sets, its faces and vertex, and the source of a ghost.

TEGU_FUNCTION int is_inside(Tree tree, int cell) {
  return place_of(tree->now.states[cell]) == TEGU_INSIDE;
}

TEGU_FUNCTION int is_refined(int state) {
  return is_parent(state) && place_of(state) == TEGU_INSIDE;
}

// A face between two levels is visited on the finer one.
TEGU_FUNCTION int faces_of(Tree tree, int cell, int state) {
  int faces = 0;
  for (int axis = 0; axis < TG_DIMENSION; axis++) {
    const int before = tree->now.states[along(tree, cell, axis, -1)];
    if (is_inner_leaf(state) ? !is_refined(before) : !is_refined(state) && is_inner_leaf(before))
      faces |= TEGU_HAS_FACE << axis;
  }
  return faces;
}

TEGU_FUNCTION int is_corner_of_leaf(Tree tree, int cell) {
  int found = 0;
  for (int n = 0; n < CHILDREN - 1; n++)
    found |= is_inner_leaf(tree->now.states[in_cube(tree, cell, -1, 2, n)]);
  return found;
}

TEGU_FUNCTION int is_near_active_cell(Tree tree, int cell) {
  const int side = 2 * tree->ghost_rows + 1;
  const int count = side * (TG_DIMENSION > 1 ? side : 1) * (TG_DIMENSION > 2 ? side : 1);
  for (int n = 0; n < count; n++) {
    const int state = tree->now.states[in_cube(tree, cell, -tree->ghost_rows, side, n)];
    if (state & TEGU_IS_ACTIVE && place_of(state) == TEGU_INSIDE)
      return 1;
  }
  return 0;
}

// Whether the cell at `offset` is inside, and a step back from it along any one axis is not.
TEGU_FUNCTION int is_source(Tree tree, int cell, const int offset[3]) {
  if (!is_inside(tree, near(tree, cell, offset)))
    return 0;
  for (int axis = 0; axis < TG_DIMENSION; axis++) {
    int back[3] = {offset[0], offset[1], offset[2]};
    back[axis] = 0;
    if (offset[axis] && place_of(tree->now.states[near(tree, cell, back)]) < TEGU_BEYOND_SIDE)
      return 0;
  }
  return 1;
}

TEGU_FUNCTION int source_bits(const int offset[3]) {
  return ((offset[0] + 2) | (offset[1] + 2) << 3 | (offset[2] + 2) << 6) << TEGU_SOURCE_SHIFT;
}

TEGU_FUNCTION int no_source(void) {
  const int none[3] = {0, 0, 0};
  return source_bits(none);
}

// The first source along an axis; else on the diagonal of a plane; else on that of space. Each kind
// is tried nearest first, then by its first axis, then minus before plus.
TEGU_FUNCTION int source_of(Tree tree, int cell) {
  for (int axes = 1; axes <= TG_DIMENSION; axes++)
    for (int distance = 1; distance <= tree->ghost_rows; distance++)
      for (int first = 0; first == 0 || (axes < TG_DIMENSION && first < TG_DIMENSION); first++)
        for (int signs = 0; signs < 1 << axes; signs++) {
          int offset[3] = {0, 0, 0};
          for (int n = 0; n < axes; n++)
            offset[(first + n) % TG_DIMENSION] = signs >> (axes - 1 - n) & 1 ? distance : -distance;
          if (is_source(tree, cell, offset))
            return source_bits(offset);
        }
  return no_source();
}

TEGU_FUNCTION int member_of(int set) {
  return 1 << (TEGU_MEMBER_SHIFT + set);
}

TEGU_FUNCTION int note_of(Tree tree, int cell, int state) {
  int note = 0;
  if (is_inner_leaf(state))
    note = TEGU_HAS_VERTEX | member_of(TEGU_SET_LEAVES) |
           (state >> TEGU_RING_SHIFT & 0xff ? member_of(TEGU_SET_BORDERING) : 0);
  else if (is_corner_of_leaf(tree, cell))
    note = TEGU_HAS_VERTEX | member_of(TEGU_SET_OUTER);
  if (note)
    note |= faces_of(tree, cell, state);
  if (is_refined(state))
    note |= member_of(TEGU_SET_PARENTS);
  if (place_of(state) >= TEGU_BEYOND_SIDE && is_near_active_cell(tree, cell))
    note |= member_of(TEGU_SET_GHOSTS) | source_of(tree, cell);
  return note;
}

// Item: a cell.
TEGU_FUNCTION int clear_marks(Tree tree, int cell) {
  if (tree->now.marks[cell]) {
    tree->now.marks[cell] = 0;
    tree->now.ranks[cell] = 0;
  }
  return 0;
}

// Item: a cell. It is sorted into the sets of the mesh.
TEGU_FUNCTION int classify(Tree tree, int cell) {
  if (!tree->keeps_marks && !tree->tally->overflows)
    clear_marks(tree, cell);
  const int state = tree->now.states[cell];
  if (place_of(state) == TEGU_ABSENT)
    return 0;
  int note = member_of(TEGU_SET_GHOSTS) | no_source(); // the core fills images as it does ghosts
  if (original_of(tree, cell) == cell)
    note = note_of(tree, cell, state);
  else
    copy_images(tree, cell);
  tree->now.notes[cell] = note | (tree->keeps_zones ? tree->now.notes[cell] & TEGU_ZONE_BITS : 0);
  return note >> TEGU_MEMBER_SHIFT;
}
