// Which cells a picture can show.
#include "grid/program.h"
#include "grid/view/complaints.h"
#include "grid/view/easel.h"
#include "grid/view/figure.h"

#include <math.h>

static double length_of(const double *vector) {
  return hypot(hypot(vector[0], vector[1]), vector[2]);
}

// Where a `map` sends a cell is only known on the host, so then all are taken to be in view.
static TeguSight sight_without_merging(void) {
  TeguLayer look;
  tegu_easel_dress(&look);
  TeguSight sight = {.maxlevel = -1};
  tegu_easel_light(sight.light);
  for (int column = 0; column < 4; column++)
    sight.distance[column] = look.to_clip.at[3][column];
  for (int side = 0; side < 6 && !tegu_camera()->map; side++) {
    double bound[4];
    for (int column = 0; column < 4; column++)
      bound[column] =
          sight.distance[column] + (side % 2 ? -1 : 1) * look.to_clip.at[side / 2][column];
    for (int column = 0; column < 4 && length_of(bound) > 0; column++)
      sight.bounds[side][column] = bound[column] / length_of(bound);
  }
  return sight;
}

// Of a unit length at a unit distance from the eye, in samples.
static double magnification(void) {
  return tegu_canvas_matrix(TEGU_PROJECTION)->at[0][0] * tegu_camera()->width / 2;
}

static double merged_width(double diagonal_in_samples) {
  return fmax(diagonal_in_samples, tegu_camera()->res) / (1.42 * magnification());
}

TeguSight tegu_sight_for_areas(void) {
  const bview *camera = tegu_camera();
  tegu_view_hold_traps();
  TeguSight sight = sight_without_merging();
  const double(*placement)[4] = tegu_canvas_matrix(TEGU_PLACEMENT)->at;
  double stretch = 0;
  for (int axis = 0; axis < 2; axis++)
    stretch = fmax(
        stretch, length_of((double[]){placement[0][axis], placement[1][axis], placement[2][axis]}));
  sight.finest = camera->map ? 0 : merged_width(1.42 * camera->samples) / stretch;
  sight.maxlevel = camera->maxlevel;
  tegu_view_release_traps();
  return sight;
}

// As in Basilisk, the spacing of marks takes no notice of the camera's stretch.
TeguSight tegu_sight_for_marks(double pixels, int maxlevel) {
  tegu_view_hold_traps();
  TeguSight sight = sight_without_merging();
  sight.finest = merged_width(pixels * tegu_camera()->samples) * *tegu_program.size;
  sight.maxlevel = maxlevel;
  tegu_view_release_traps();
  return sight;
}

// On a face, the cell nearer to the origin is shown, or else the lower one, or the one that exists.
TeguSlice tegu_slice(coord n, double alpha) {
  const double length = length_of((double[]){n.x, n.y, n.z});
  if (length == 0)
    n.z = 1;
  else
    n = (coord){n.x / length, n.y / length, n.z / length}, alpha /= length;
  const double normal[3] = {n.x, n.y, n.z}, size = *tegu_program.size, nudge = 1e-9 * size;
  double low = 0, high = 0;
  for (int axis = 0; axis < (tegu_program.dimensions == 3 ? 3 : 2); axis++) {
    const double start = normal[axis] * *tegu_program.origin[axis];
    const double span = normal[axis] * size * tegu_program.roots[axis] / tegu_program.roots[0];
    low += start + fmin(span, 0), high += start + fmax(span, 0);
  }
  const double moved = alpha - (alpha < 0 ? -nudge : nudge);
  const bool meets_domain = alpha > low - 1e3 * nudge && alpha < high + 1e3 * nudge;
  return (TeguSlice){n, meets_domain ? fmin(fmax(moved, low + nudge), high - nudge) : moved};
}
