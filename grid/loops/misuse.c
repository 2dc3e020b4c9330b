// Uses of a field that have no meaning, refused with the user's line.
#include "grid/checks.h"
#include "grid/parts.h"
#include "grid/values.h"

static void require_usable(const char *file, int line, int field, bool written) {
  if (tegu_is_live(field) || (field < 0 && !written))
    return;
  if (field < 0 || field >= TEGU_MAX_FIELDS)
    tegu_fatal_at(file, line, "this writes to a field that is %s: allocate it first, with `new`",
                  field < 0 ? "not defined" : "constant");
  tegu_fatal_at(file, line,
                "this uses a deleted field (number %d). A local field ends with its block: make "
                "it global, or allocate it with `new`",
                field);
}

void tegu_require_live_fields(const TeguBinding *binding) {
  for (int n = 0; n < binding->access_count; n++)
    require_usable(binding->file, binding->line, binding->fields[n], binding->accesses[n].written);
}

static void require_stored(const char *file, int line, Point point) {
  if (point.level > tegu_grid.depth)
    tegu_fatal_at(file, line,
                  "this point is on level %d, but the grid has levels 0 to %d: locate() it again",
                  point.level, tegu_grid.depth);
  if (tegu_mesh->stores(point))
    return;
  const int indices[3] = {point.i, point.j, point.k}, counts[3] = {point.n.x, point.n.y, point.n.z};
  int axis = 0;
  while (axis < 2 && axis + 1 < tegu_program.dimensions && indices[axis] >= 0 &&
         indices[axis] < counts[axis] + 2 * tegu_program.ghosts)
    axis++;
  tegu_fatal_at(file, line, "this reaches beyond the ghost cells, to index %d along %c",
                indices[axis] - tegu_first_index(axis), 'x' + axis);
}

void tegu_require_cell(const char *file, int line, scalar s, Point point, bool written) {
  if (!written && (s.i < 0 || tegu_is_constant(s)))
    return;
  require_usable(file, line, s.i, written);
  if (!*tegu_program.grid)
    tegu_fatal_at(file, line,
                  "this uses a field while there is no grid: call init_grid() or run() first");
  if (written && !tegu_host_loop && tegu_tree_is_cut())
    tegu_ranks_wrote_alone = true;
  if (point.level >= 0)
    require_stored(file, line, point);
  else if (written)
    tegu_fatal_at(file, line,
                  "this writes at a point outside the domain, or on another rank: test "
                  "point.level >= 0 first");
}
