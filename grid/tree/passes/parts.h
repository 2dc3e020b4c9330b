// The passes of a tree that is cut into parts: grid/parts/parts.h explains them. Unless a pass says
// otherwise, tree->from is this rank's TeguTreePart and tree->to is a TeguCensus.

TEGU_FUNCTION int zone_of(Tree tree, int cell) {
  return tree->now.notes[cell] >> TEGU_ZONE_SHIFT;
}

TEGU_FUNCTION int is_stored(Tree tree, int cell) {
  return place_of(tree->now.states[cell]) != TEGU_ABSENT;
}

TEGU_FUNCTION int is_within(Tree tree, int cell, int depth) {
  return zone_of(tree, cell) <= TEGU_SEAM + depth ||
         level_of(tree, cell) <= ((const TeguTreePart *)tree->from)->shared_level;
}

TEGU_FUNCTION TeguSpot spot_of(Tree tree, int cell) {
  const TeguSpot spot = {
      {index_of(tree, cell, 0), index_of(tree, cell, 1), index_of(tree, cell, 2)},
      level_of(tree, cell)};
  return spot;
}

// 0 if it is not stored.
TEGU_FUNCTION int cell_at_spot(Tree tree, const TeguSpot *spot) {
  const int root[3] = {spot->at[0] >> spot->level, spot->at[1] >> spot->level,
                       spot->at[2] >> spot->level};
  int cell = root_cell(tree, root);
  for (int bit = spot->level - 1; bit >= 0; bit--) {
    if (!tree->now.children[cell])
      return 0;
    int child = 0;
    for (int axis = 0; axis < TG_DIMENSION; axis++)
      child = 2 * child + (spot->at[axis] >> bit & 1);
    cell = tree->now.children[cell] + child;
  }
  return cell;
}

// ---- Zones --------------------------------------------------------------------------------------

TEGU_FUNCTION int zone_at(const TeguTreePart *part, const TeguSpot *spot) {
  if (is_in_part(part, spot))
    return steps_to_boxes(part, spot, part->own_count, part->box_count) > TEGU_SEAM_WIDTH
               ? TEGU_INTERIOR
               : TEGU_SEAM;
  const int steps = steps_to_part(part, spot);
  return TEGU_SEAM + (steps > 0 ? steps : 1);
}

TEGU_FUNCTION void give_zone(Tree tree, int cell) {
  const TeguSpot spot = spot_of(tree, cell);
  const int note = tree->now.notes[cell];
  tree->now.notes[cell] = (note & ~TEGU_ZONE_BITS) | TEGU_HAS_ZONE |
                          (note & TEGU_HAS_ZONE && is_own(tree, cell) ? TEGU_WAS_OWN : 0) |
                          zone_at((const TeguTreePart *)tree->from, &spot) << TEGU_ZONE_SHIFT;
}

// Item: a cell, after the cuts have moved.
TEGU_FUNCTION int rezone(Tree tree, int cell) {
  if (is_stored(tree, cell))
    give_zone(tree, cell);
  return 0;
}

// Item: a cell, after the mesh has changed.
TEGU_FUNCTION int survey(Tree tree, int cell) {
  TeguCensus *census = (TeguCensus *)tree->to;
  if (!is_stored(tree, cell))
    return 0;
  if (!(tree->now.notes[cell] & TEGU_HAS_ZONE))
    give_zone(tree, cell);
  const TeguSpot spot = spot_of(tree, cell);
  if (tree->now.notes[cell] & member_of(TEGU_SET_LEAVES)) {
    if (!is_own(tree, cell))
      tg_add(&census->foreign_leaves, 1);
    else if (!(census->leaf_levels >> spot.level & 1))
      tg_or(&census->leaf_levels, 1 << spot.level);
  }
  if (zone_of(tree, cell) == TEGU_SEAM + 1 && tree->now.states[cell] & TEGU_IS_LEAF &&
      steps_to_part((const TeguTreePart *)tree->from, &spot) == 0)
    census->cut_leaf = 1 + spot.level;
  return 0;
}

// Item: a cell.
TEGU_FUNCTION int pick_copies(Tree tree, int cell) {
  return is_stored(tree, cell) && !is_own(tree, cell) && is_within(tree, cell, TEGU_COPIED_DEPTH);
}

// Item: a cell.
TEGU_FUNCTION int pick_arrivals(Tree tree, int cell) {
  return is_stored(tree, cell) && is_own(tree, cell) && !(tree->now.notes[cell] & TEGU_WAS_OWN);
}

// Item: one of the TeguSeamCells in tree->to.
TEGU_FUNCTION int find_seam_cells(Tree tree, int item) {
  TeguSeamCell *entry = (TeguSeamCell *)tree->to + item;
  entry->cell = cell_at_spot(tree, &entry->spot);
  return 0;
}

// ---- Changes ------------------------------------------------------------------------------------

// Item: a cell.
TEGU_FUNCTION int decide_own(Tree tree, int cell) {
  return is_own(tree, cell) ? decide(tree, cell) : 0;
}

// Item: a cell. A copy that has its owner's marks does to the cells around it what it did there.
TEGU_FUNCTION int follow_copies(Tree tree, int cell) {
  if (is_own(tree, cell) || !is_within(tree, cell, TEGU_KEPT_DEPTH) ||
      block_of(cell) < tree->bases[1] || !is_stored(tree, cell))
    return 0;
  const unsigned long long rank = tree->now.ranks[cell];
  if (!rank && (!is_parent(tree->now.states[cell]) || merges(tree->now.marks[cell])))
    return 0;
  for (int n = 0; n < CHILDREN; n++) {
    const int other = coarse_neighbour(tree, cell, n);
    if (require_parent(tree, other, rank)) {
      require_surroundings(tree, other, rank);
      ((TeguCensus *)tree->to)->news = 1;
    }
  }
  return 0;
}

// Item: a cell. Only the kept ones change here, and each rank counts its own. A leaf that is
// forced to split gets the flag in tree->level.
TEGU_FUNCTION int confine_change(Tree tree, int cell) {
  TeguCensus *census = (TeguCensus *)tree->to;
  const int mark = tree->now.marks[cell];
  if (!mark)
    return 0;
  if (!is_within(tree, cell, TEGU_KEPT_DEPTH))
    return clear_marks(tree, cell);
  tree->now.marks[cell] = mark & ~TEGU_GROWS;
  const int splits = mark & TEGU_NEEDED && tree->now.states[cell] & TEGU_IS_LEAF;
  if (splits && !(mark & TEGU_TOO_COARSE))
    tree->now.states[cell] |= tree->level;
  if (!is_own(tree, cell))
    return 0;
  if (merges(mark))
    tg_add(&census->merges, 1);
  if (merges(mark) && merges(tree->now.marks[tree->now.parents[block_of(cell)]]))
    census->nested_merges = 1;
  if (!splits)
    return 0;
  tg_add(&census->splits, 1);
  if (mark & TEGU_TOO_COARSE && tree->now.ranks[cell] == own_rank(tree, cell))
    tg_add(&census->direct_splits, 1);
  return 0;
}

// Item: a cell.
TEGU_FUNCTION int surround_splits(Tree tree, int cell) {
  if (tree->now.marks[cell] & TEGU_NEEDED && tree->now.states[cell] & TEGU_IS_LEAF)
    grow_ring(tree, cell);
  return 0;
}

// Item: one of the TeguShapes in tree->from.
TEGU_FUNCTION int take_shapes(Tree tree, int item) {
  const TeguShape *shape = (const TeguShape *)tree->from + item;
  const int cell = cell_at_spot(tree, &shape->spot);
  set_place(tree, cell, shape->place);
  if (shape->is_parent && tree->now.states[cell] & TEGU_IS_LEAF) {
    tree->now.marks[cell] = TEGU_NEEDED;
    ((TeguCensus *)tree->to)->news = 1;
  }
  return 0;
}

// Item: a cell.
TEGU_FUNCTION int shed(Tree tree, int cell) {
  if (is_parent(tree->now.states[cell]) && !is_within(tree, cell, TEGU_KEPT_DEPTH))
    tree->now.marks[cell] = TEGU_MERGEABLE;
  return 0;
}

// Item: a cell. These two do the work of mask_level(), with an exchange of marks between them.
TEGU_FUNCTION int find_masked_parents(Tree tree, int cell) {
  if (is_own(tree, cell) && !(tree->now.marks[cell] >> TEGU_MASK_SHIFT) &&
      is_wholly_masked(tree, cell)) {
    const int last = tree->now.states[tree->now.children[cell] + CHILDREN - 1];
    tree->now.marks[cell] =
        (place_of(last) - TEGU_BEYOND_SIDE + 1) << TEGU_MASK_SHIFT | TEGU_MERGEABLE;
  }
  return 0;
}

TEGU_FUNCTION int take_masks(Tree tree, int cell) {
  const int mark = tree->now.marks[cell];
  if (mark >> TEGU_MASK_SHIFT)
    set_place(tree, cell, TEGU_BEYOND_SIDE + (mark >> TEGU_MASK_SHIFT) - 1);
  if (mark & TEGU_MERGEABLE && is_parent(tree->now.states[cell])) {
    retire_children(tree, cell);
    tg_or(&tree->now.states[cell], TEGU_IS_LEAF);
  }
  return 0;
}
