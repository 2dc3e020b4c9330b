/**
# Values at a position */

#if !TEGU_TREE
/**
The index, in a Point, of this rank's cell along `axis` at a distance from the origin; or -1. On
`cartesian1D`, half a cell beyond each end still counts, and falls in the ghost. */

static inline int tegu_index_at (double distance, int axis)
{
  double margin = GHOSTS == 1 && dimension == 1 && tegu_rank_count == 1 ? 0.5 : 0.;
  double place = distance/L0*tegu_finest.n.x + GHOSTS;
  return place >= tegu_owned.low[axis] + GHOSTS - margin &&
    place < tegu_owned.high[axis] + GHOSTS + margin ? (int) place : -1;
}
#endif

/**
The cell that holds a position. Its `level` is negative if this rank has none. */

static Point locate (double xp = 0., double yp = 0., double zp = 0.)
{
#if TEGU_TREE
  return tegu_locate (xp, yp, zp);
#else
  Point cell = tegu_finest;
  cell.i = tegu_index_at (xp - X0, 0);
  cell.j = dimension > 1 ? tegu_index_at (yp - Y0, 1) : 0;
  cell.k = dimension > 2 ? tegu_index_at (zp - Z0, 2) : 0;
  cell.level = cell.i < 0 || cell.j < 0 || cell.k < 0 ? -1 : cell.level;
  return cell;
#endif
}

static inline double tegu_blend (double near, double far, double distance)
{
  return near*(1. - fabs (distance)) + far*fabs (distance);
}

/**
Linear interpolation between the $2^d$ values of `s` that surround a position in this cell. */

static inline double interpolate_linear (Point point, scalar s,
                                         double xp = 0., double yp = 0., double zp = 0.)
{
  coord offset = {xp - x, yp - y, zp - z};
  foreach_dimension()
    offset.x = offset.x/Delta - s.d.x/2.;
  int i = sign (offset.x);
  double value = tegu_blend (s[], s[i], offset.x);
#if dimension > 1
  int j = sign (offset.y);
  value = tegu_blend (value, tegu_blend (s[0,j], s[i,j], offset.x), offset.y);
#endif
#if dimension > 2
  int k = sign (offset.z);
  value = tegu_blend (value,
                      tegu_blend (tegu_blend (s[0,0,k], s[i,0,k], offset.x),
                                  tegu_blend (s[0,j,k], s[i,j,k], offset.x), offset.y),
                      offset.z);
#endif
  return value;
}

static inline double tegu_probe (scalar s, double xp, double yp, double zp, bool linear)
{
  if (tegu_loop_depth > 0)
    tegu_fatal ("interpolate() is called within a loop or a condition, which needs a single rank. "
                "Call it outside, or use locate() and interpolate_linear() for a rank's own cells");
  double found = nodata;
#if _GPU
  tegu_count_single_probe();
#endif
#if TEGU_TREE // the device finds the leaf, so that the tree need not come to the host
  foreach_point (xp, yp, zp, reduction(min:found))
#else
  foreach_point (xp, yp, zp, cpu, reduction(min:found))
#endif
    found = linear ? interpolate_linear (point, s, xp, yp, zp) : s[];
  return found;
}

/**
The value of `s` at a position, on all ranks; `nodata` outside the domain. Within a loop it is one
more read by that loop, and so runs on the device. A loop over items reads only this rank's cells. */

static inline double interpolate (scalar s, double xp = 0., double yp = 0., double zp = 0.,
                                  bool linear = true)
{
  if (tegu_loop_depth > 0 && (tegu_rank_count == 1 || tegu_in_item_loop)) {
    Point point = locate (xp, yp, zp);
    return point.level < 0 ? nodata : linear ? interpolate_linear (point, s, xp, yp, zp) : s[];
  }
  return tegu_probe (s, xp, yp, zp, linear);
}

static inline double tegu_probed_value (Point point, scalar s, coord at, bool linear)
{
  return linear ? interpolate_linear (point, s, at.x, at.y, at.z) : s[];
}

static inline void tegu_probe_places (scalar * list, const coord * places, int count,
                                      double * values, bool linear)
{
  if (count < 1)
    return;
  double * value = values;
  tegu_begin_probes (list, places, count, linear);
  for (int n = 0; n < count; n++) {
    Point cell = tegu_go_to_probe (n);
    for (scalar s in list)
      *value++ = cell.level < 0 ? nodata : tegu_probed_value (cell, s, places[n], linear);
  }
  tegu_end_probes();
  tegu_ranks_all_reduce (values, value - values, TEGU_HOST_DOUBLE, TEGU_MIN);
}

/**
`values` gets all the fields of the list at the first place, then at the second, and so on. On a device
one kernel gathers the cells of all places, and with MPI one reduction shares the values. */

static inline void interpolate_array (scalar * list, coord * places, int count, double * values,
                                      bool linear = false)
{
  if (tegu_loop_depth == 0)
    tegu_probe_places (list, places, count, values, linear);
  else
    for (coord * at = places; at < places + count; at++)
      for (scalar s in list)
        *values++ = interpolate (s, at->x, at->y, at->z, linear);
}
