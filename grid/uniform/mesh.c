// A uniform grid as a mesh.
#include "grid/checks.h"
#include "grid/ranks.h"
#include "grid/uniform/conditions.h"
#include "grid/uniform/runs.h"
#include "grid/uniform/selection.h"
#include "grid/uniform/storage.h"

static Point locate(double x, double y, double z) {
  return tegu_program.locate(x, y, z);
}

static bool is_leaf(Point point) {
  return point.level == tegu_grid.depth;
}

static bool stores(Point point) {
  const TeguBox *stored = &tegu_levels[point.level].layout->stored;
  const int indices[3] = {point.i, point.j, point.k};
  for (int axis = 0; axis < 3; axis++) {
    const int cell = indices[axis] - tegu_first_index(axis);
    if (axis < tegu_program.dimensions && (cell < stored->low[axis] || cell >= stored->high[axis]))
      return false;
  }
  return true;
}

static void field_changed(int field) {
  tegu_changes++;
  for (int level = 0; tegu_rank_count > 1 && level <= tegu_grid.depth; level++)
    if (tegu_levels[level].buffers[field])
      tegu_ranks_changed(tegu_levels[level].buffers[field]);
}

static void join_faces(const scalar *components) {
  for (const scalar *s = components; s->i >= 0; s++)
    if (tegu_wraps(s->i, tegu_component_of(s->i)))
      tegu_wrap(s->i, tegu_grid.depth, tegu_component_of(s->i));
}

const TeguMesh tegu_uniform_mesh = {.start = tegu_storage_start,
                                    .make = tegu_levels_make,
                                    .release = tegu_levels_release,
                                    .locate = locate,
                                    .walk = tegu_levels_walk,
                                    .is_leaf = is_leaf,
                                    .add_field = tegu_storage_add,
                                    .discard_field = tegu_storage_discard,
                                    .set_field = tegu_storage_set,
                                    .set_constant = tegu_storage_set_constant,
                                    .field_changed = field_changed,
                                    .stores = stores,
                                    .read = tegu_uniform_read,
                                    .address = tegu_uniform_address,
                                    .select = tegu_select_in_box,
                                    .join_faces = join_faces,
                                    .fill = tegu_fill,
                                    .choose_points = tegu_choose_box,
                                    .queue = tegu_queue_box,
                                    .before_host_run = tegu_before_host_box,
                                    .after_host_run = tegu_after_host_run,
                                    .open_to_items = tegu_open_level_to_items,
                                    .check_written = tegu_check_written};
