#include "grid/io/hierarchy.h"

#include "base/report.h"
#include "grid/trees.h"
#include "grid/uniform/levels.h"

TeguHierarchy tegu_hierarchy(const scalar *fields, int count, TeguIntent intent) {
  const int dimensions = tegu_program.dimensions;
  const int *coarsest = tegu_levels[0].cells;
  TeguHierarchy tree = {.roots = {1, 1, 1}, .field_count = count};
  if (tegu_mesh->is_tree) {
    tegu_settle_tree();
    memcpy(tree.roots, tegu_cells.roots, sizeof tree.roots);
    tree.depth = tegu_grid.depth;
    return tree;
  }
  if (!tegu_program.multigrid)
    tree.first_level = __builtin_ctz(coarsest[0] | (dimensions > 1 ? coarsest[1] : 0));
  tree.depth = tree.first_level + tegu_grid.depth;
  for (int axis = 0; axis < dimensions; axis++)
    tree.roots[axis] = coarsest[axis] >> tree.first_level;
  tree.values = tegu_allocate((size_t)(tree.depth + 1) * count + 1, sizeof *tree.values);
  for (int level = 0; level <= tree.depth; level++) {
    TeguBox all = {{0}, {1, 1, 1}};
    for (int axis = 0; axis < dimensions; axis++)
      all.high[axis] = tree.roots[axis] << level;
    const int stored = level - tree.first_level;
    tree.boxes[level] = stored < 0 ? all : tegu_levels[stored].own;
    tree.whole[level] = tegu_box_points(&tree.boxes[level]) == tegu_box_points(&all);
    for (int field = 0; field < count && stored >= 0; field++)
      if (fields[field].i >= 0)
        tree.values[(size_t)level * count + field] =
            tegu_field_values(fields[field], stored, intent);
  }
  return tree;
}

static bool is_stored(scalar s) {
  return s.i >= 0 && !tegu_is_constant(s);
}

scalar *tegu_snapshot_fields(const char *what, const scalar *list, int *count) {
  int length = 0;
  while (list && list[length].i >= 0)
    length++;
  scalar *fields = tegu_allocate(length + 1, sizeof *fields);
  *count = 0;
  if (is_stored(*tegu_program.cm))
    fields[(*count)++] = *tegu_program.cm;
  for (int at = 0; at < length; at++) {
    const scalar s = list[at];
    if (is_stored(s) && !tegu_fields[s.i].name)
      tegu_fatal("%s: field %d was deleted, or never made", what, s.i);
    bool listed = false;
    for (int earlier = 0; earlier < *count; earlier++)
      listed = listed || fields[earlier].i == s.i;
    if (is_stored(s) && !listed && !tegu_fields[s.i].face && !tegu_fields[s.i].nodump)
      fields[(*count)++] = s;
  }
  return fields;
}
