// Whatever the signs at a cube's corners, its sheets cross each edge whose ends differ just once,
// and run along its faces.
#include "grid/view/cuts.h"
#include "tests/check.h"

#include <math.h>

static bool share_a_face(const double *a, const double *b) {
  for (int axis = 0; axis < 3; axis++)
    if (fabs(a[axis]) == 0.5 && a[axis] == b[axis])
      return true;
  return false;
}

static void check_pattern(int positive) {
  double corners[8];
  int crossed = 0, points = 0;
  for (int corner = 0; corner < 8; corner++) {
    corners[corner] = (positive >> corner & 1 ? 1 : -1) * (1. + corner);
    for (int bit = 1; bit < 8; bit *= 2)
      crossed += corner & bit && (positive >> corner ^ positive >> (corner ^ bit)) & 1;
  }
  TeguOutline sheets[TEGU_MOST_SHEETS];
  const int count = tegu_cut_cube(corners, sheets);
  for (const TeguOutline *sheet = sheets; sheet < sheets + count; sheet++) {
    CHECK(sheet->count >= 3);
    points += sheet->count;
    for (int at = 0; at < sheet->count; at++) {
      CHECK(fabs(tegu_blend_corners(corners, 3, sheet->points[at])) < 1e-12);
      CHECK(share_a_face(sheet->points[at], sheet->points[(at + 1) % sheet->count]));
    }
  }
  CHECK(points == crossed);
}

int main(void) {
  for (int positive = 0; positive < 256; positive++)
    check_pattern(positive);
}
