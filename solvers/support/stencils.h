/**
# Pieces that several solvers share

These names are not part of the public interface. */

/**
The index of a cell, in a form that `foreach_dimension()` can turn. */

typedef struct {
  int x, y, z;
} TeguIndex;

#define tegu_cell_index() {point.i - GHOSTS, point.j - GHOSTS, point.k - GHOSTS}

/**
The change of `s` across one cell, from three values in a row: limited by `s.gradient` if the field
has one, and centred otherwise. */

static inline double tegu_slope (scalar s, double before, double here, double after)
{
  return s.gradient ? s.gradient (before, here, after) : (after - before)/2.;
}

/**
A field of slopes holds the change over this many cells. On a tree that is a unit of length, so that
slopes can be interpolated between levels. */

#if TREE
# define tegu_slope_span() (1./Delta)
#else
# define tegu_slope_span() 1.
#endif

/**
What such a field holds for `s` along x. There is no slope beside a face that a solid closes. */

foreach_dimension()
static inline double tegu_stored_slope_x (Point point, scalar s)
{
#if EMBED
  if (fs.x[] == 0. || fs.x[1] == 0.)
    return 0.;
#endif
  return tegu_slope (s, s[-1], s[], s[1])*tegu_slope_span();
}

/**
In a face loop, the value of `s` in the cell that the flow comes from, shifted along the face by the
remaining arguments. Choosing between two fixed offsets keeps the values in registers, where an
offset computed from the velocity would send each read to memory. */

#define tegu_upwind(forward, s, ...) ((forward) ? s[-1,__VA_ARGS__] : s[0,__VA_ARGS__])

/**
In a face loop, the change of `s` across the cell that the flow comes from. Beyond a wall that is
`mirror` times the change inside. Usually it is read from a field of slopes, whose conditions say the
same. In a uniform 3D box that field would not stay within a kernel, and costs more than its values
do to compute again. */

#if dimension < 3 || TREE || EMBED
# define TEGU_STORES_SLOPES 1
# define tegu_upwind_slope(ahead, s, slope, mirror) (tegu_upwind (ahead, slope, 0)/tegu_slope_span())
#else
# define tegu_upwind_slope(ahead, s, slope, mirror) tegu_slope_from_x (point, s, ahead, mirror)

foreach_dimension()
static inline double tegu_slope_from_x (Point point, scalar s, bool ahead, double mirror)
{
  TeguIndex index = tegu_cell_index();
  bool outside = !Period.x && index.x == (ahead ? 0 : point.n.x), low = ahead != outside;
  double slope = tegu_slope (s, low ? s[-2] : s[-1], low ? s[-1] : s[], low ? s[] : s[1]);
  return outside ? mirror*slope : slope;
}
#endif

/**
Ghost values that nobody reads still cost a fill each. This removes the conditions of temporaries
that are read inside the domain only. */

static inline void tegu_no_conditions (scalar * list)
{
  for (scalar s in list)
    for (int side = 0; side < 2*dimension; side++)
      s.boundary[side] = s.boundary_homogeneous[side] = NULL;
}

/**
This does the same for a vector whose x component is read at offsets along x only, and so on. On
every side, `v.x` keeps the condition of the normal component and the others the tangential ones.
A tree needs them all, to interpolate its halos. */

static inline void tegu_normal_conditions_only (vector v)
{
#if TREE
  NOT_UNUSED (v);
#else
  for (scalar keeper in (scalar *){v})
    for (int side = 0; side < 2*dimension; side++)
      if (keeper.i != v.x.i && keeper.boundary[side] != periodic_bc)
        keeper.boundary[side] = keeper.boundary_homogeneous[side] = NULL;
#endif
}

/**
The same for the slopes $(\partial_x u_x, \partial_y u_y, \partial_z u_z)$ of a velocity. The normal
velocity is odd at a wall, so its slope is even. */

static inline void tegu_slope_of_normal_conditions (vector slope)
{
  tegu_normal_conditions_only (slope);
  for (int side = 0; side < nboundary; side++)
    if (slope.x.boundary[side] != periodic_bc)
      slope.x.boundary[side] = symmetry;
}

/**
In a cell loop, runs a statement on the low (0) or the high (1) face across x. Where the neighbour
is finer, it runs on each of the fine faces there instead, from the halo cell on this side, with a
`share` of the face. Both cells then see the same flux, so a divergence is conservative. */

#define tegu_on_whole_face(...) { double share = 1.; __VA_ARGS__; }

#if TREE
# define tegu_on_face(high, ...)                        \
  if (is_refined (neighbor(2*high - 1))) {              \
    double share = 2./(1 << dimension);                 \
    foreach_child()                                     \
      if (child.x == 2*high - 1)                        \
        __VA_ARGS__;                                    \
  }                                                     \
  else                                                  \
    tegu_on_whole_face (__VA_ARGS__)
#else
# define tegu_on_face(high, ...) tegu_on_whole_face (__VA_ARGS__)
#endif

/**
The offsets of a child's neighbour, or of its parent's, that lies so many steps away from the centre
of the parent. */

#if dimension == 1
# define tegu_outwards(i, j, k) (i)*child.x
#elif dimension == 2
# define tegu_outwards(i, j, k) (i)*child.x, (j)*child.y
#else
# define tegu_outwards(i, j, k) (i)*child.x, (j)*child.y, (k)*child.z
#endif

/**
The vector whose components are the first fields of a list. */

static inline vector tegu_vector_of (const scalar * list)
{
  vector v;
  foreach_dimension()
    v.x = *list++;
  return v;
}

/**
Deletes fields that came from `list_clone()`, and their list. */

static inline void tegu_delete_clones (scalar * list)
{
  delete (list);
  free (list);
}

/**
Makes a field keep its integral when cells split and merge, and in the halos of coarse cells. */

#if TREE
static inline void tegu_conserve_across_levels (scalar s)
{
  set_restriction (s, restriction_volume_average);
  set_prolongation (s, refine_linear);
  s.refine = refine_linear;
}
#endif

/**
Fields are refined in the order of `all`. This puts `s` just before `later`, if it was after. */

static inline void tegu_refine_before (scalar s, scalar later)
{
  int from = 0, to = 0;
  while (all[from].i != s.i)
    from++;
  while (to < from && all[to].i != later.i)
    to++;
  memmove (all + to + 1, all + to, (from - to)*sizeof (scalar));
  all[to] = s;
}

/**
Two cells that fill their children at the same time share the fine faces between them. This says
whether the present one sets those on its low (-1) or its high (1) side. If both split, it is the
one that a serial loop meets first. If both make halos, it is the other one. */

#if TREE
foreach_dimension()
static inline bool tegu_sets_fine_faces_x (Point point, int way)
{
  if (is_refined (neighbor(way)) || !neighbor(way).neighbors)
    return false;
  if (is_boundary (neighbor(way)))
    return true;
  bool splits = false, neighbour_splits = false;
  foreach_child()
    if (child.x == way)
      splits = is_active (cell), neighbour_splits = is_active (neighbor(way));
  TeguIndex index = tegu_cell_index();
  bool wraps = index.x == (way < 0 ? 0 : (1 << level) - 1), first = (way > 0) != wraps;
  return splits ? first || !neighbour_splits : !first;
}
#endif
