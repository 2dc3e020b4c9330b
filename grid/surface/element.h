// The nearest point of one segment or triangle.
#ifndef TEGU_GRID_SURFACE_ELEMENT_H
#define TEGU_GRID_SURFACE_ELEMENT_H

#include "grid/handles.h"

typedef struct {
  coord where;
  // The unit normal, times the angle that the element fills around that point. The sum over all
  // elements that hold the point tells the two sides apart (Baerentzen and Aanaes, IEEE Trans. Vis.
  // Comput. Graph. 11, 2005).
  coord normal;
  // The element's part of the fewest that can surround such a point: 1 inside it, 1/2 at an edge or
  // at the end of a segment, and 1/3 at a triangle's corner.
  double cover;
} TeguFoot;

// Points to the left of a segment, or to where a triangle is seen anticlockwise. It has no length
// if the element is degenerate. `size` is the number of corners.
coord tegu_element_normal(const coord *corners, int size);
TeguFoot tegu_element_foot(const coord *corners, int size, coord from);

static inline coord tegu_along(coord start, double factor, coord step) {
  return (coord){start.x + factor * step.x, start.y + factor * step.y, start.z + factor * step.z};
}

static inline coord tegu_between(coord from, coord to) {
  return tegu_along(to, -1, from);
}

static inline double tegu_dot(coord a, coord b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double tegu_gap_squared(coord a, coord b) {
  return tegu_dot(tegu_between(a, b), tegu_between(a, b));
}

#endif
