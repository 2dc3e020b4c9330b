/**
# The position of an interface

A point of the interface, in cells from the centre: on a column if one meets the
interface within a cell, and else the centroid of the facet. */

static inline coord tegu_interface_offset (Point point, scalar c, vector h)
{
  coord offset = {0., 0., 0.};
  double steepest = -1.;
  foreach_dimension()
    if (fabs (c[1] - c[-1]) > steepest && fabs (height (h.x[])) <= 1.) {
      coord along = {0., 0., 0.};
      along.x = height (h.x[]);
      steepest = fabs (c[1] - c[-1]), offset = along;
    }
  if (steepest < 0.) {
    coord n = mycs (point, c);
    plane_area_center (n, plane_alpha (c[], n), &offset);
  }
  return offset;
}

/**
Sets `pos` to $\mathbf{G}\cdot(\mathbf{x} - \mathbf{Z})$ on the interface, or adds
that to it. */

void position (scalar f, scalar pos, coord G = {0}, coord Z = {0}, bool add = false)
{
  tegu_keep_on_interface (pos);
  vector given = f.height, h = automatic (given);
  if (!given.x.i)
    heights (f, h);
  foreach() {
    double value = nodata;
    if (interfacial (point, f)) {
      coord centre = {x, y, z}, offset = tegu_interface_offset (point, f, h);
      value = add ? pos[] : 0.;
      foreach_dimension()
        value += G.x*(centre.x + offset.x*Delta - Z.x);
    }
    pos[] = value;
  }
}
