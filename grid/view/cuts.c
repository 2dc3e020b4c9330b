#include "grid/view/cuts.h"

#include <pthread.h>

static void add_point(TeguOutline *outline, int from, int to, double share) {
  for (int axis = 0; axis < 3; axis++) {
    const double start = tegu_corner_place(from, axis);
    outline->points[outline->count][axis] = start + share * (tegu_corner_place(to, axis) - start);
  }
  outline->on_edge[outline->count++] = from != to;
}

static void add_crossing(TeguOutline *outline, const double *corners, int from, int to) {
  add_point(outline, from, to, corners[from] / (corners[from] - corners[to]));
}

static const int around_square[4] = {0, 1, 3, 2};

void tegu_cut_square(const double corners[4], TeguOutline *positive) {
  positive->count = 0;
  for (int side = 0; side < 4; side++) {
    const int from = around_square[side], to = around_square[(side + 1) % 4];
    if (corners[from] > 0)
      add_point(positive, from, from, 0);
    if ((corners[from] > 0) != (corners[to] > 0))
      add_crossing(positive, corners, from, to);
  }
  for (int at = 0; at < positive->count; at++)
    positive->points[at][2] = 0;
}

// ---- Cubes --------------------------------------------------------------------------------------

// An edge's number is three times its lower corner, plus its axis.
enum { EDGE_NUMBERS = 24 };

static int edge_between(int from, int to) {
  return 3 * (from & to) + (from ^ to) / 2;
}

// For each set of positive corners: a bit for each edge that is crossed, and the edge after it.
static struct {
  unsigned crossed;
  unsigned char next[EDGE_NUMBERS];
} patterns[256];

// Going round a face as seen from outside, a rim runs from each edge that leads into positive
// corners to the next that leads out of them. An edge's two faces take it in opposite directions.
static void link_edges_of_face(int positive, int axis, bool high) {
  int ring[4];
  for (int at = 0; at < 4; at++) {
    const int place = around_square[high ? at : 3 - at];
    ring[at] = high << axis | (place & 1) << (axis + 1) % 3 | (place >> 1) << (axis + 2) % 3;
  }
  for (int at = 0; at < 4; at++) {
    int last = (at + 1) % 4;
    if (positive >> ring[at] & 1 || !(positive >> ring[last] & 1))
      continue;
    const int entry = edge_between(ring[at], ring[last]);
    while (positive >> ring[(last + 1) % 4] & 1)
      last = (last + 1) % 4;
    patterns[positive].crossed |= 1U << entry;
    patterns[positive].next[entry] = (unsigned char)edge_between(ring[last], ring[(last + 1) % 4]);
  }
}

static void find_patterns(void) {
  for (int positive = 0; positive < 256; positive++)
    for (int face = 0; face < 6; face++)
      link_edges_of_face(positive, face / 2, face % 2);
}

int tegu_cut_cube(const double corners[8], TeguOutline sheets[TEGU_MOST_SHEETS]) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, find_patterns);
  int positive = 0, count = 0;
  for (int corner = 0; corner < 8; corner++)
    positive |= (corners[corner] > 0) << corner;
  for (unsigned left = patterns[positive].crossed; left; count++) {
    sheets[count].count = 0;
    for (unsigned edge = __builtin_ctz(left); left >> edge & 1;
         edge = patterns[positive].next[edge]) {
      left &= ~(1U << edge);
      add_crossing(&sheets[count], corners, (int)edge / 3, (int)edge / 3 | 1 << edge % 3);
    }
  }
  return count;
}

// ---- Interpolation ------------------------------------------------------------------------------

// Along the axis `differenced`, if there is one, the difference takes the place of the blend.
static double reduce_corners(const double *corners, int dimensions, const double at[3],
                             int differenced) {
  double left[4] = {0};
  for (int axis = 0; axis < dimensions; axis++, corners = left)
    for (int pair = 0; pair < 1 << (dimensions - 1 - axis); pair++) {
      const double low = corners[2 * pair], rise = corners[2 * pair + 1] - low;
      left[pair] = axis == differenced ? rise : low + (at[axis] + 0.5) * rise;
    }
  return left[0];
}

double tegu_blend_corners(const double *corners, int dimensions, const double at[3]) {
  return reduce_corners(corners, dimensions, at, -1);
}

double tegu_slope_of_corners(const double *corners, int dimensions, const double at[3], int axis) {
  return reduce_corners(corners, dimensions, at, axis);
}
