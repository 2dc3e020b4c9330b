#include "grid/surface/element.h"

#include <math.h>
#include <stdbool.h>

static coord cross(coord a, coord b) {
  return (coord){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static coord with_length(coord v, double length) {
  return tegu_along((coord){0, 0, 0}, length / sqrt(tegu_dot(v, v)), v);
}

coord tegu_element_normal(const coord *corners, int size) {
  const coord side = tegu_between(corners[0], corners[1]);
  return size == 2 ? (coord){-side.y, side.x, 0}
                   : cross(side, tegu_between(corners[0], corners[2]));
}

// `part` receives how far along the side it is, from 0 to 1.
static coord nearest_on_side(coord start, coord end, coord from, double *part) {
  const coord side = tegu_between(start, end);
  *part = fmin(fmax(tegu_dot(tegu_between(start, from), side) / tegu_dot(side, side), 0), 1);
  return *part == 1 ? end : tegu_along(start, *part, side);
}

static TeguFoot segment_foot(const coord *corners, coord from) {
  double part = 0;
  const coord where = nearest_on_side(corners[0], corners[1], from, &part);
  const double cover = part > 0 && part < 1 ? 1 : 0.5;
  return (TeguFoot){where, with_length(tegu_element_normal(corners, 2), cover), cover};
}

static double angle_at(const coord *corners, int k) {
  const coord a = tegu_between(corners[k], corners[(k + 1) % 3]);
  const coord b = tegu_between(corners[k], corners[(k + 2) % 3]);
  return atan2(sqrt(tegu_dot(cross(a, b), cross(a, b))), tegu_dot(a, b));
}

static TeguFoot outline_foot(const coord *corners, coord normal, coord from) {
  coord best = corners[0];
  int corner = 0; // or -1 within a side
  for (int k = 0; k < 3; k++) {
    double part = 0;
    const coord where = nearest_on_side(corners[k], corners[(k + 1) % 3], from, &part);
    if (tegu_gap_squared(from, where) < tegu_gap_squared(from, best)) {
      best = where;
      corner = part > 0 && part < 1 ? -1 : (k + (int)part) % 3;
    }
  }
  if (corner < 0)
    return (TeguFoot){best, with_length(normal, M_PI), 0.5};
  return (TeguFoot){best, with_length(normal, angle_at(corners, corner)), 1. / 3};
}

static TeguFoot triangle_foot(const coord *corners, coord from) {
  const coord normal = tegu_element_normal(corners, 3);
  for (int k = 0; k < 3; k++) {
    const coord side = tegu_between(corners[k], corners[(k + 1) % 3]);
    if (tegu_dot(cross(side, tegu_between(corners[k], from)), normal) <= 0)
      return outline_foot(corners, normal, from);
  }
  const double height = tegu_dot(tegu_between(corners[0], from), normal) / tegu_dot(normal, normal);
  return (TeguFoot){tegu_along(from, -height, normal), with_length(normal, 2 * M_PI), 1};
}

TeguFoot tegu_element_foot(const coord *corners, int size, coord from) {
  return size == 2 ? segment_foot(corners, from) : triangle_foot(corners, from);
}
