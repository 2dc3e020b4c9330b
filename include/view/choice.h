/**
# Choosing cells, and taking their values

`grid/view/figure.h` says what `chosen` holds. */

static inline double tegu_height_above (const double * plane, coord p)
{
  return plane[0]*p.x + plane[1]*p.y + plane[2]*p.z + plane[3];
}

static inline bool tegu_is_in_view (const TeguSight * sight, coord centre, double width)
{
  bool seen = true;
  for (int side = 0; side < 6; side++)
    seen = seen && tegu_height_above (sight->bounds[side], centre) >= - width;
  return seen;
}

static inline bool tegu_is_seen (Point point, const TeguSight * sight)
{
  coord centre = {x, y, z};
  return tegu_is_in_view (sight, centre, Delta);
}

/**
The host decides in double precision which of these cells the plane really cuts. */

static inline bool tegu_is_near_slice (Point point, const TeguSlice * slice)
{
  double gap = slice->n.x*x + slice->n.y*y + slice->n.z*z - slice->alpha;
  return fabs (gap) <= 0.52*Delta*(fabs (slice->n.x) + fabs (slice->n.y) + fabs (slice->n.z));
}

/**
## Cells that are too small to see

In two dimensions they are merged, as the children of one parent. The leaf just above and to the
right of the merged cell's centre stands for it. */

static inline coord tegu_ancestor_centre (Point point, int up)
{
  double width = Delta*(1 << up);
  coord centre = {X0 + (((point.i - GHOSTS) >> up) + 0.5)*width,
                  Y0 + (((point.j - GHOSTS) >> up) + 0.5)*width, 0.};
  return centre;
}

static inline bool tegu_merges_into (Point point, const TeguSight * sight, int up)
{
  if (dimension != 2 || ((point.n.x | point.n.y) & ((1 << up) - 1)) != 0)
    return false;
  double distance = tegu_height_above (sight->distance, tegu_ancestor_centre (point, up));
  return Delta*(1 << up) < sight->finest*distance ||
    (sight->maxlevel >= 0 && point.level - up >= sight->maxlevel);
}

// What `chosen` is in a leaf of a plane, or of a slice in three dimensions.
static inline int tegu_choice (Point point, const TeguSight * sight, const TeguSlice * slice)
{
  if (dimension == 3)
    return tegu_is_near_slice (point, slice) && tegu_is_seen (point, sight);
  int up = 0;
  while (tegu_merges_into (point, sight, up + 1))
    up++;
  int mask = (1 << up) - 1, middle = (1 << up)/2;
  bool stands_for_it = ((point.i - GHOSTS) & mask) == middle && ((point.j - GHOSTS) & mask) == middle;
  return stands_for_it && tegu_is_in_view (sight, tegu_ancestor_centre (point, up), Delta*(1 << up)) ?
    1 + up : 0;
}

/**
Gives each leaf the mean of `s` over the cell that it is merged into. */

static inline void tegu_take_means (scalar s, scalar mean, TeguSight sight)
{
  foreach()
    mean[] = s[];
#if MULTIGRID && dimension == 2
  restriction ({mean});
  for (int fine = 1; fine <= depth(); fine++)
    foreach_level (fine)
      if (tegu_merges_into (point, &sight, 1))
        mean[] = coarse (mean, 0, 0);
#endif
}

/**
## Values at corners

A corner takes the mean of the cells around it that have data. */

#if dimension == 3
# define TEGU_AROUND(s, i, j, k) s[i,j,k]
#elif dimension == 2 // where a third offset would be a layer's
# define TEGU_AROUND(s, i, j, k) s[i,(j) + 0*(k)]
#else
# define TEGU_AROUND(s, i, j, k) s[(i) + 0*(j)*(k)]
#endif

static inline double tegu_corner_value (Point point, scalar s, bool at_vertices, int corner)
{
  int i = corner & 1, j = corner >> 1 & 1, k = corner >> 2;
  if (at_vertices)
    return TEGU_AROUND (s, i, j, k);
  double total = 0., count = 0.;
  for (int back = 0; back < 1 << dimension; back++) {
    double value = TEGU_AROUND (s, i - (back & 1), j - (back >> 1 & 1), k - (back >> 2));
    total += tegu_is_data (value) ? value : 0., count += tegu_is_data (value);
  }
  return count > 0. ? total/count : nodata;
}

static inline scalar * tegu_new_corners (void)
{
  scalar * corners = NULL;
  for (int corner = 0; corner < 1 << dimension; corner++)
    corners = list_append (corners, new_scalar ("tegu_corner"));
  return corners;
}

static inline void tegu_take_corners (TeguFigure * figure, TeguFigurePart part, scalar chosen, scalar s)
{
  scalar * corners = tegu_new_corners();
  bool at_vertices = is_vertex_scalar (s);
  foreach()
    for (int corner = 0; corner < 1 << dimension; corner++) {
      scalar value = corners[corner];
      value[] = chosen[] ? tegu_corner_value (point, s, at_vertices, corner) : 0.;
    }
  tegu_figure_take (figure, part, chosen, corners);
  delete (corners), free (corners);
}

/**
A bend is a second difference, smoothed across its axis as the values at the corners are. */

static inline void tegu_take_bends (TeguFigure * figure, scalar chosen, scalar s)
{
  vector bend[];
  foreach()
    foreach_dimension() {
      double total = 0.;
      if (chosen[])
        for (int j = -1; j <= 1; j++)
          for (int k = 2 - dimension; k <= dimension - 2; k++)
            total += (2 - abs (j))*(2 - abs (k))*
              (TEGU_AROUND (s, 1, j, k) - 2.*TEGU_AROUND (s, 0, j, k) + TEGU_AROUND (s, -1, j, k));
      bend.x[] = tegu_is_data (total) ? total/(1 << (dimension + 1)) : 0.;
    }
  tegu_figure_take (figure, TEGU_BENDS, chosen, (scalar *){bend});
}

static inline void tegu_take_paint (TeguFigure * figure, scalar chosen, const TeguPaint * paint)
{
  scalar s = paint->quantity.field;
  if (s.i >= 0 && paint->linear)
    tegu_take_corners (figure, TEGU_PAINT, chosen, s);
  else if (s.i >= 0)
    tegu_figure_take (figure, TEGU_PAINT, chosen, (scalar *){s});
}

/**
## Calls that draw the grid

Values that are not numbers do not trap between these two, since a picture must not end a run. */

static inline bool tegu_start_drawing (void)
{
  if (dimension == 1)
    return tegu_view_complain ("a grid of one dimension cannot be drawn");
  if (!grid)
    return tegu_view_complain ("there is no grid: call init_grid() first, or draw in an event");
  tegu_view_hold_traps();
  return true;
}

static inline bool tegu_stop_drawing (bool drawn)
{
  tegu_view_release_traps();
  return drawn;
}
