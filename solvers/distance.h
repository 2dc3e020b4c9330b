/**
# The signed distance to a curve or a surface

`distance (d, p)` fills `d` from the segments (2D) or triangles (3D) in the array `p`, as
[`input_xy()` and `input_stl()`](../include/core/surfaces.h) give them. The distance is positive to the
right of a segment, and inside a surface whose triangles are anticlockwise from outside. `d` takes over
the array, and frees it when it is deleted or filled again.

The levels are filled from the coarsest. A cell within 1.5 cells of the surface gets the exact
distance, and any other is interpolated from the level below. The far field is thus rough, and free of
the ridges that `adapt_wavelet()` would refine. On a tree, new cells get their values the same way.

The elements need not be connected. Beside the rim of a hole, a cell takes its sign from the level
below. Where the surface cannot pass between the children of a cell, they all take the sign of their
majority, which mends a few turned elements. All this runs on the host.

Reference: Bærentzen and Aanæs (2005), IEEE Trans. Vis. Comput. Graph. 11, 243--253. */

#if dimension == 1
# error "distance.h needs a grid of two or three dimensions"
#endif

#include "include/core/surfaces.h"
#include "PointTriangle.h"

// A clone copies these, and `tegu_owner` tells it from the field that must free them.
attribute {
  TeguSurface * tegu_surface;
  coord * tegu_corners;
  int tegu_owner;
}

static TeguNearest tegu_near_cell (Point point, scalar d)
{
  return tegu_surface_nearest (d.tegu_surface, (coord){x, y, dimension > 2 ? z : 0.}, 1.5*Delta);
}

static void refine_distance (Point point, scalar d)
{
  bool near = tegu_near_cell (point, d).found;
  int votes = 0;
  foreach_child() {
    double value = bilinear (point, d);
    TeguNearest exact = near ? tegu_near_cell (point, d) : (TeguNearest){0};
    if (exact.found)
      value = exact.sided ? exact.distance : sign (value)*fabs (exact.distance);
    d[] = value;
    votes += sign (value);
  }
  if (near && fabs (d[]) > sqrt (dimension)*Delta/4.) {
    int side = sign (votes != 0 ? votes : d[]);
    foreach_child()
      d[] = side*fabs (d[]);
  }
}

// A parent's own distance is better than the mean of its children. With `no_restriction` in its place,
// a tree would not refine the field at all.
static void tegu_keep_distance (Point point, scalar d)
{
  NOT_UNUSED (d);
}

static void tegu_forget_surface (scalar d)
{
  if (d.tegu_owner == d.i) {
    tegu_surface_free (d.tegu_surface);
    free (d.tegu_corners);
  }
  d.tegu_surface = NULL, d.tegu_corners = NULL;
}

void distance (scalar d, coord * p)
{
  if (d.tegu_corners == p)
    d.tegu_corners = NULL;
  tegu_forget_surface (d);
  d.tegu_corners = p, d.tegu_owner = d.i, d.delete = tegu_forget_surface;
  if (!(d.tegu_surface = tegu_surface_new (p, dimension)))
    tegu_fatal ("distance() needs whole %s, and at least one that is not degenerate",
                dimension == 2 ? "segments" : "triangles");

  foreach_level (0, cpu)
    d[] = tegu_surface_nearest (d.tegu_surface, (coord){x, y, dimension > 2 ? z : 0.}, HUGE).distance;
  for (int l = 0; l < depth(); l++) {
    boundary_level ({d}, l);
    foreach_coarse_level (l, cpu)
      refine_distance (point, d);
  }
  d.refine = refine_distance;
  set_restriction (d, tegu_keep_distance);
  set_prolongation (d, refine_bilinear);
}
