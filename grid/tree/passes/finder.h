// How a loop over items finds cells: see TeguCellFinder. This text is only compiled into kernels.

typedef struct {
  TeguPassArguments tree;
  double origin[3], size;
} tg_mesh;

TEGU_FUNCTION int tg_mesh_leaf(const tg_mesh *mesh, double x, double y, double z) {
  double position[3] = {x, y, z};
  for (int axis = 0; axis < TG_DIMENSION; axis++)
    position[axis] = (position[axis] - mesh->origin[axis]) / mesh->size * mesh->tree.roots[0];
  return leaf_at(&mesh->tree, position);
}

TEGU_FUNCTION int tg_mesh_index(const tg_mesh *mesh, int cell, int axis) {
  return axis < 3 ? index_of(&mesh->tree, cell, axis) : level_of(&mesh->tree, cell);
}

// A search from the root. It is seldom needed, and a copy at each read would be slow to compile.
TG_APART int search_cell(Tree tree, int level, int i, int j, int k) {
  int index[3] = {i, j, k}, root[3] = {0, 0, 0};
  if (level < 0 || level >= TEGU_TREE_LEVELS)
    return 0;
  for (int axis = 0; axis < TG_DIMENSION; axis++) {
    const long long count = (long long)tree->roots[axis] << level;
    if (tree->period[axis])
      index[axis] = (int)((index[axis] % count + count) % count);
    root[axis] = index[axis] >> level;
    if (root[axis] < -2 || root[axis] >= tree->roots[axis] + 2)
      return 0;
  }
  int cell = root_cell(tree, root);
  while (level-- > 0 && tree->now.children[cell]) {
    int child = 0;
    for (int axis = 0; axis < TG_DIMENSION; axis++)
      child = 2 * child + (index[axis] >> level & 1);
    cell = tree->now.children[cell] + child;
  }
  return level < 0 ? cell : 0;
}

TEGU_FUNCTION int tg_mesh_cell(const tg_mesh *mesh, int hint, int level, int i, int j, int k) {
  Tree tree = &mesh->tree;
  int offset[3] = {i, j, k}, is_near = level > 0 && level == level_of(tree, hint);
  for (int axis = 0; axis < TG_DIMENSION; axis++) {
    offset[axis] -= index_of(tree, hint, axis);
    is_near &= (unsigned)offset[axis] + 2 <= 4;
  }
  return is_near ? near(tree, hint, offset) : search_cell(tree, level, i, j, k);
}
