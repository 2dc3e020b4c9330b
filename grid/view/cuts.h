// Where a quantity that is known at the corners of a cell is zero. Positions run from -1/2 to 1/2,
// and bits 0, 1 and 2 of a corner's number tell whether it is on the high side in x, y and z.
#ifndef TEGU_GRID_VIEW_CUTS_H
#define TEGU_GRID_VIEW_CUTS_H

#include <stdbool.h>

// A closed line.
typedef struct {
  int count;
  double points[12][3];
  bool on_edge[12]; // the point is where the sign changes, and no corner
} TeguOutline;

static inline double tegu_corner_place(int corner, int axis) {
  return (corner >> axis & 1) - 0.5;
}

// The part of a square where the quantity is positive. It is convex.
void tegu_cut_square(const double corners[4], TeguOutline *positive);

enum { TEGU_MOST_SHEETS = 4 };
// The rims of the sheets that cross a cube, and their number. The sheets of two cubes meet along
// their common face. A linear quantity gives at most one, which is flat and convex.
int tegu_cut_cube(const double corners[8], TeguOutline sheets[TEGU_MOST_SHEETS]);

// Multilinear interpolation between the 2^dimensions corners, and its derivative along an axis.
double tegu_blend_corners(const double *corners, int dimensions, const double at[3]);
double tegu_slope_of_corners(const double *corners, int dimensions, const double at[3], int axis);

#endif
