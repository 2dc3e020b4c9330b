// How far a cell lies from a rank's part of a tree. It depends on positions alone, and so holds
// whatever the mesh. This text is also compiled into kernels, so it includes nothing.

// A ghost counts as the nearest cell of the box, and an image as its original.
TEGU_FUNCTION int index_in_box(const TeguTreePart *part, const TeguSpot *spot, int axis) {
  const long long count = (long long)part->roots[axis] << spot->level, index = spot->at[axis];
  if (part->period[axis])
    return (int)((index + 2 * count) % count);
  return (int)(index < 0 ? 0 : index < count ? index : count - 1);
}

// The index on level `to` of the lowest cell that overlaps one of level `from`.
TEGU_FUNCTION long long lowest_on(long long index, int from, int to) {
  return to < from ? index >> (from - to) : index << (to - from);
}

TEGU_FUNCTION long long highest_on(long long index, int from, int to) {
  return to < from ? index >> (from - to) : ((index + 1) << (to - from)) - 1;
}

TEGU_FUNCTION const TeguPartBox *boxes_of(const TeguTreePart *part) {
  return (const TeguPartBox *)(part + 1);
}

TEGU_FUNCTION int is_in_part(const TeguTreePart *part, const TeguSpot *spot) {
  long long corner[3];
  for (int axis = 0; axis < 3; axis++)
    corner[axis] = lowest_on(index_in_box(part, spot, axis), spot->level, part->key_level);
  for (const TeguPartBox *box = boxes_of(part); box < boxes_of(part) + part->own_count; box++) {
    int inside = 1;
    for (int axis = 0; axis < 3; axis++)
      inside &= corner[axis] >= box->low[axis] && corner[axis] <= box->high[axis];
    if (inside)
      return 1;
  }
  return 0;
}

// The steps, diagonal ones included, to the nearest cell of the spot's level that overlaps one of
// the boxes `first` to `end`; or TEGU_COPIED_DEPTH + 1 if they are more.
TEGU_FUNCTION int steps_to_boxes(const TeguTreePart *part, const TeguSpot *spot, int first,
                                 int end) {
  long long nearest = TEGU_COPIED_DEPTH + 1, index[3];
  for (int axis = 0; axis < 3; axis++)
    index[axis] = index_in_box(part, spot, axis);
  for (int n = first; n < end && nearest > 0; n++) {
    long long steps = 0;
    for (int axis = 0; axis < 3 && steps < nearest; axis++) {
      const long long low = lowest_on(boxes_of(part)[n].low[axis], part->key_level, spot->level);
      const long long high = highest_on(boxes_of(part)[n].high[axis], part->key_level, spot->level);
      long long gap = index[axis] < low ? low - index[axis] : index[axis] - high;
      const long long around = ((long long)part->roots[axis] << spot->level) - (high - low) - gap;
      gap = part->period[axis] && around < gap ? around : gap;
      steps = gap > steps ? gap : steps;
    }
    nearest = steps < nearest ? steps : nearest;
  }
  return (int)nearest;
}

TEGU_FUNCTION int steps_to_part(const TeguTreePart *part, const TeguSpot *spot) {
  return steps_to_boxes(part, spot, 0, part->own_count);
}
