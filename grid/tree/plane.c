// A field is sampled where it lives, so only the samples cross to the host.
#include "grid/tree/tree.h"

#include <math.h>

// In roots from the origin. It is rounded as in Basilisk's locate(), which decides for a point that
// lies on a face.
static double scaled(int axis, double position) {
  const double roots = tegu_cells.roots[0], cells = 1 << tegu_grid.depth;
  const double along = (position - *tegu_program.origin[axis]) / *tegu_program.size * roots * cells;
  return fmax(along, floor(along + tegu_program.ghosts) - tegu_program.ghosts) / cells;
}

static TeguArray *describe(const TeguTreePlane *plane, scalar s) {
  const size_t length = (size_t)TEGU_PLANE_POSITIONS + plane->count[0] + plane->count[1];
  TeguArray *array = tegu_array_new(length * sizeof(double), "an image");
  double *table = tegu_array_host(array, TEGU_WRITE), *next = table + TEGU_PLANE_POSITIONS;
  table[TEGU_PLANE_ROWS] = plane->count[1];
  table[TEGU_PLANE_LINEAR] = plane->linear;
  table[TEGU_PLANE_Z] = scaled(2, plane->z);
  for (int axis = 0; axis < 3; axis++)
    table[TEGU_PLANE_STORED + axis] = (1 + tegu_fields[s.i].tegu_d[axis]) / 2.;
  for (int axis = 1; axis >= 0; axis--)
    for (int index = 0; index < plane->count[axis]; index++)
      *next++ = scaled(axis, plane->positions[axis][index]);
  return array;
}

void tegu_sample_tree(const TeguTreePlane *plane, scalar s, void *reals) {
  tegu_settle_tree();
  if (plane->linear)
    tegu_share_fields((scalar[]){s, {-1}});
  const int points = plane->count[0] * plane->count[1];
  TeguArray *table = describe(plane, s);
  TeguArray *samples = tegu_array_new((size_t)points * tegu_program.real_size, "an image");
  TeguPassArguments tree = tegu_pass_arguments(TEGU_READ);
  tree.plane = tegu_array_device(table, TEGU_READ);
  tree.to = tegu_array_device(samples, TEGU_WRITE);
  if (tegu_is_constant(s)) {
    tree.numbers[0] = tegu_constants[s.i - TEGU_MAX_FIELDS];
  } else {
    const int layer = tegu_layer_of(s);
    tree.from = (const char *)tegu_array_device(tegu_field_array(s.i - layer), TEGU_READ) +
                (size_t)layer * (size_t)tegu_cell_capacity() * tegu_program.real_size;
  }
  tegu_pass_over(TEGU_PASS_sample_plane, &tree, 0, points);
  tegu_array_read(samples, 0, samples->bytes, reals);
  tegu_array_release(samples);
  tegu_array_release(table);
}
