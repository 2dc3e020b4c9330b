// Samples of a field on a plane, for pictures and tables.

// The value at an offset from the cell, as far as each axis's bit of `corner` asks for it.
TEGU_FUNCTION double at_corner(Tree tree, int cell, const int towards[3], int corner) {
  int offset[3] = {0, 0, 0};
  for (int axis = 0; axis < TG_DIMENSION; axis++)
    offset[axis] = (corner >> axis & 1) * towards[axis];
  return tg_real(tree->from, near(tree, cell, offset));
}

// Linear along x first, then along y and z, as on a uniform grid. A cell of no weight is not read.
TEGU_FUNCTION double interpolate_in(Tree tree, int cell, const double position[3]) {
  int towards[3] = {0, 0, 0};
  double weights[3] = {0, 0, 0}, values[CHILDREN];
  for (int axis = 0; axis < TG_DIMENSION; axis++) {
    const double distance = position[axis] * (1 << level_of(tree, cell)) -
                            (index_of(tree, cell, axis) + tree->plane[TEGU_PLANE_STORED + axis]);
    towards[axis] = (distance > 0) - (distance < 0);
    weights[axis] = distance * towards[axis];
  }
  for (int corner = 0; corner < CHILDREN; corner++)
    values[corner] = at_corner(tree, cell, towards, corner);
  for (int axis = 0; axis < TG_DIMENSION; axis++)
    for (int n = 0; n < CHILDREN >> (axis + 1); n++)
      values[n] = towards[axis]
                      ? values[n + n] * (1 - weights[axis]) + values[n + n + 1] * weights[axis]
                      : values[n + n];
  return values[0];
}

// Item: a point of the plane, rows fastest.
TEGU_FUNCTION int sample_plane(Tree tree, int point) {
  const double *plane = tree->plane, *rows = plane + TEGU_PLANE_POSITIONS;
  const int row_count = (int)plane[TEGU_PLANE_ROWS];
  const double position[3] = {rows[row_count + point / row_count], rows[point % row_count],
                              plane[TEGU_PLANE_Z]};
  const int cell = leaf_at(tree, position);
  tg_set_real(tree->to, point,
              !cell                           ? (double)1e30F
              : !tree->from                   ? tree->numbers[0]
              : plane[TEGU_PLANE_LINEAR] != 0 ? interpolate_in(tree, cell, position)
                                              : (double)tg_real(tree->from, cell));
  return 0;
}
