/**
# Boundary conditions on a tree

Each ghost has a *source*: the nearest inner cell along an axis, or else on a diagonal. Its value is
the condition evaluated there. On a diagonal, the changes that the two or three sides make to the
source's value are added up. */

static inline int tegu_source_offset (Point point, int axis)
{
  int bits = tegu_word (point, TEGU_NOTE) >> (TEGU_SOURCE_SHIFT + 3*axis) & 7;
  return axis < dimension ? bits % 5 - 2 : 0; // the remainder shows compilers how near it is
}

/**
A vector's conditions are held by its components in the order normal, tangent, second tangent. */

static inline scalar tegu_condition_holder (scalar s, int axis)
{
  if (s.v.x.i < 0)
    return s;
  int component = s.i == s.tegu_v[0].i ? 0 : s.i == s.tegu_v[1].i ? 1 : 2;
  return s.tegu_v[(component - axis + dimension) % dimension];
}

static inline bool tegu_has_condition (scalar s, int side, int axis)
{
  const int * period = (int *) &Period;
  bool occurs = (side/2 == axis && !period[axis]) || (tegu_mask_sides >> side & 1);
  return occurs && side < nboundary && tegu_condition_holder (s, axis).boundary[side] != NULL;
}

/**
The condition of a side, for a ghost that lies along `axis` from `point`; or `otherwise`. A kernel
holds the conditions of all the sides that can occur there. So does a loop on several ranks, which
must know what they read. */

static inline double tegu_condition (Point point, Point ghost, scalar s, int side, int axis,
                                     double otherwise)
{
#if !_GPU
# if _MPI
  if (tegu_rank_count == 1)
# endif
  {
    TeguCondition condition = side < 0 ? NULL : tegu_condition_holder (s, axis).boundary[side];
    return condition ? condition (point, ghost, s, NULL) : otherwise;
  }
#endif
#if _GPU || _MPI
  for (int known = 0; known < nboundary; known++)
    if (tegu_has_condition (s, known, axis) && side == known)
      otherwise = tegu_condition_holder (s, axis).boundary[known] (point, ghost, s, NULL);
  return otherwise;
#endif
}

static inline void tegu_fill_ghost (Point point, scalar s)
{
  const int i = tegu_source_offset (point, 0), j = tegu_source_offset (point, 1);
  const int k = tegu_source_offset (point, 2);
  if (i || j || k)
    foreach_blockf (s) {
      double sum = 0.;
      int terms = 0;
      for (int axis = 0; axis < dimension; axis++)
        if (axis == 0 ? i : axis == 1 ? j : k) {
          Point ghost = neighborp(axis == 0 ? 0 : i, axis == 1 ? 0 : j, axis == 2 ? 0 : k);
          double term = tegu_condition (neighborp(i,j,k), ghost, s, bid (ghost), axis, s[]);
          sum = terms++ ? sum + term : term;
        }
      s[] = terms > 1 ? sum - (terms - 1)*s[i,j,k] : sum;
    }
}

/**
## Faces

A face between a ghost and an inner cell takes the normal condition, if there is one. */

foreach_dimension()
static inline void tegu_fill_normal_faces_x (Point point, scalar s, int axis)
{
  for (int side = 0; side < 2; side++)
    if (is_boundary (cell) && tegu_inner (neighbor(2*side - 1)))
      foreach_blockf (s)
        s[side] = tegu_condition (neighborp(2*side - 1), point, s, bid (cell), axis, s[side]);
}

/**
Any other face of a ghost takes the tangential condition from the nearest face of an inner cell along
a tangent, or 0. */

foreach_dimension()
static inline void tegu_fill_tangent_face_x (Point point, scalar s, int axis)
{
  if (!is_boundary (cell) || tegu_inner (neighbor(-1)))
    return;
  int offset = 0, tangent = 0;
  NOT_UNUSED (offset); // in 1D
  for (int n = 2*(dimension - 1)*BGHOSTS - 1; n >= 0; n--) { // so the nearest is found last
    const int along = 1 + n/2 % max (dimension - 1, 1);
    const int distance = (n % 2 ? 1 : -1)*(1 + n/(2*max (dimension - 1, 1)));
    const int j = along == 1 ? distance : 0, k = along == 2 ? distance : 0;
    NOT_UNUSED (j), NOT_UNUSED (k);
    if (tegu_inner (neighbor(0,j,k)) || tegu_inner (neighbor(-1,j,k)))
      offset = distance, tangent = along;
  }
  foreach_blockf (s) {
    double value = 0.;
    for (int along = 1; along < dimension; along++)
      if (tangent == along) {
        Point source = neighborp(0, along == 1 ? offset : 0, along == 2 ? offset : 0);
        value = tegu_condition (source, point, s, is_boundary (source) ? bid (neighbor(-1)) : bid (cell),
                                (axis + along) % dimension, s[]);
      }
    s[] = value;
  }
}

/**
## One level */

static inline bool tegu_has_conditions_along (scalar s, int axis)
{
  for (int side = 0; side < nboundary; side++)
    if (tegu_has_condition (s, side, axis))
      return true;
  return false;
}

static void tegu_fill_centred (scalar s, int l)
{
  bool needed = false;
  for (int axis = 0; axis < dimension; axis++)
    needed = needed || tegu_has_conditions_along (s, axis);
  if (needed)
    tegu_foreach_in (TEGU_SET_GHOSTS, l, l)
      tegu_fill_ghost (point, s);
}

static void tegu_fill_faces (vector v, int l, bool normal)
{
  const ivec axis = avector (0, 1, 2);
  foreach_dimension() {
    scalar s = v.x;
    if (normal && tegu_has_conditions_along (s, axis.x))
      tegu_foreach_in (TEGU_SET_GHOSTS, l, l) {
        const ivec axis = avector (0, 1, 2);
        tegu_fill_normal_faces_x (point, s, axis.x);
      }
    else if (!normal && dimension > 1)
      tegu_foreach_in (TEGU_SET_GHOSTS, l, l) {
        const ivec axis = avector (0, 1, 2);
        tegu_fill_tangent_face_x (point, s, axis.x);
      }
  }
}

static inline bool tegu_has_ghosts (void)
{
  bool walled = tegu_has_mask();
  foreach_dimension()
    walled = walled || !Period.x;
  return walled;
}

/**
A vector's conditions are applied, to all its components, if its first one is listed. */

static void tegu_fill_ghosts (const scalar * list, int l)
{
  if (!tegu_has_ghosts())
    return;
  int traps = tegu_traps_suspend(); // a source may be a halo that holds no data
  for (scalar s in list)
    if (tegu_is_live (s.i) && s.block > 0 && s.face != 2) {
      if (s.v.x.i < 0)
        tegu_fill_centred (s, l);
      else if (s.v.x.i == s.i && s.face)
        tegu_fill_faces (s.v, l, true);
      else if (s.v.x.i == s.i)
        foreach_dimension()
          tegu_fill_centred (s.v.x, l);
    }
  for (scalar s in list)
    if (tegu_is_live (s.i) && s.block > 0 && s.face == 1 && s.v.x.i == s.i)
      tegu_fill_faces (s.v, l, false);
  tegu_traps_resume (traps);
}

/**
Across a periodic side, level 0 holds *images*: copies of the cells that it leads to. */

static void tegu_copy_images (const scalar * list)
{
  if (Period.x || Period.y || Period.z)
    for (scalar s in list)
      if (tegu_is_live (s.i) && s.block > 0)
        tegu_foreach_in (TEGU_SET_GHOSTS, 0, 0) {
          const int index[3] = {point.i - GHOSTS, point.j - GHOSTS, point.k - GHOSTS};
          const int i = Period.x ? (index[0] + 2*point.n.x) % point.n.x - index[0] : 0;
          const int j = Period.y ? (index[1] + 2*point.n.y) % point.n.y - index[1] : 0;
          const int k = Period.z ? (index[2] + 2*point.n.z) % point.n.z - index[2] : 0;
          if (i || j || k)
            foreach_blockf (s)
              s[] = s[i,j,k];
        }
}

/**
Applies the conditions of level `l`, and leaves its halos and the other levels as they are. */

static inline void tegu_boundary_one_level (const scalar * list, int l)
{
  tegu_fill_ghosts (list, l);
  if (l == 0) {
    tegu_copy_images (list);
    tegu_cancel_repeats();
  }
}
