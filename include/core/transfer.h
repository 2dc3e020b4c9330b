/**
# Between the levels of a multigrid

A field's `restriction` sets a coarse cell from its children, and its `prolongation` sets the
children from the coarse cell and its neighbours. */

#if MULTIGRID

/**
## Restriction */

static void no_restriction (Point point, scalar s)
{
  NOT_UNUSED (point), NOT_UNUSED (s);
}

static void restriction_average (Point point, scalar s)
{
  foreach_blockf (s) {
    double total = 0.;
    foreach_child()
      total += s[];
    s[] = total*(1./(1 << dimension));
  }
}

static inline void restriction_volume_average (Point point, scalar s)
{
  foreach_blockf (s) {
    double content = 0.;
    foreach_child()
      content += s[]*cm[];
    s[] = content*(1./(1 << dimension))/(cm[] + 1e-30);
  }
}

/**
The mean of the fine faces that make up the low (0) or the high (1) face of a cell. */

foreach_dimension()
static inline double tegu_face_mean_x (Point point, scalar s, int side)
{
#if dimension == 1
  return fine(s,2*side);
#elif dimension == 2
  return (fine(s,2*side,0) + fine(s,2*side,1))/2.;
#else
  return (fine(s,2*side,0,0) + fine(s,2*side,1,0) + fine(s,2*side,0,1) + fine(s,2*side,1,1))/4.;
#endif
}

static inline void face_average (Point point, vector v)
{
  foreach_dimension()
    foreach_blockf (v.x) {
      v.x[] = tegu_face_mean_x (point, v.x, 0);
      v.x[1] = tegu_face_mean_x (point, v.x, 1);
    }
}

static void restriction_face (Point point, scalar s)
{
  face_average (point, s.v);
}

static void restriction_vertex (Point point, scalar s)
{
  foreach_blockf (s)
    for (int corner = 0; corner < 1 << dimension; corner++) {
      int i = corner & 1, j = corner >> 1 & 1, k = corner >> 2;
      s[i,j,k] = fine(s,2*i,2*j,2*k);
      NOT_UNUSED (j), NOT_UNUSED (k);
    }
}

/**
Sets level `l` of one field from the next. On a uniform grid, faces and vertices get loops of their
own kind, so that each point writes only its own value. */

#if TEGU_TREE
static inline void tegu_restrict_field (scalar s, int l)
{
  if (s.restriction == restriction_average)
    tegu_foreach_in (TEGU_SET_PARENTS, l, l)
      restriction_average (point, s);
  else if (s.restriction && s.restriction != no_restriction)
    tegu_foreach_in (TEGU_SET_PARENTS, l, l)
      s.restriction (point, s);
}
#else
static inline void tegu_restrict_field (scalar s, int l)
{
  if (s.restriction == restriction_average)
    foreach_level (l)
      restriction_average (point, s);
  else if (s.restriction == restriction_face) {
    vector v = s.v;
    foreach_face (noauto, level = l)
      foreach_blockf (v.x)
        v.x[] = tegu_face_mean_x (point, v.x, 0);
  }
  else if (s.restriction == restriction_vertex)
    foreach_vertex (noauto, level = l)
      foreach_blockf (s)
        s[] = fine(s,0,0,0);
  else if (s.restriction && s.restriction != no_restriction)
    foreach_level (l)
      s.restriction (point, s);
}
#endif

/**
Plain averages go first, since the others may be weighted by one, such as the metric. */

static inline void tegu_restrict_level (scalar * list, int l)
{
  for (int plain = 1; plain >= 0; plain--)
    for (scalar s in list)
      if (!is_constant (s) && s.block > 0 && (s.restriction == restriction_average) == plain)
        tegu_restrict_field (s, l);
}

/**
For solvers that read no ghosts on coarse levels: it always acts, and applies no conditions. */

static inline void tegu_restrict (scalar * list, int coarsest = 0)
{
  tegu_each_level (l, depth() - 1, coarsest, -1)
    tegu_restrict_level (list, l);
}

static inline void tegu_restrict_changed (scalar * list)
{
  int length = list_len (list), count = 0, filled = 0;
  scalar changed[length + 1], components[dimension*length + 1];
  for (scalar s in list)
    if (tegu_needs_restriction (s) && s.restriction != no_restriction) {
      changed[count++] = s;
      for (int axis = 0; axis < (s.face == 1 ? dimension : 1); axis++) {
        scalar component = s.face == 1 ? s.tegu_v[axis] : s;
        component.stencil.bc |= s_restriction;
        components[filled++] = component;
      }
    }
  changed[count].i = components[filled].i = -1;
  for (int l = depth() - 1; l >= 0 && count > 0; l--) {
    tegu_restrict_level (changed, l);
    boundary_level (components, l);
  }
}

#if !TEGU_TREE
static inline void restriction (scalar * list)
{
  tegu_restrict_changed (list);
}
#endif

/**
## Prolongation

These two give the value at a fine cell from the coarse cells around it. */

static inline double bilinear (Point point, scalar s)
{
#if dimension == 1
  return (3.*coarse(s) + coarse(s,child.x))/4.;
#elif dimension == 2
  double sides = coarse(s,child.x) + coarse(s,0,child.y);
  return (9.*coarse(s) + 3.*sides + coarse(s,child.x,child.y))/16.;
#else
  int i = child.x, j = child.y, k = child.z;
  double sides = coarse(s,i) + coarse(s,0,j) + coarse(s,0,0,k);
  double edges = coarse(s,i,j) + coarse(s,i,0,k) + coarse(s,0,j,k);
  return (27.*coarse(s) + 9.*sides + 3.*edges + coarse(s,i,j,k))/64.;
#endif
}

/**
The parabola through three cell centres, a quarter of a cell from `own` towards `near`. */

static inline double quadratic (double own, double near, double far)
{
  return (30.*own + 5.*near - 3.*far)/32.;
}

static inline double tegu_quadratic_line (Point point, scalar s, int j, int k)
{
  NOT_UNUSED (j), NOT_UNUSED (k);
  return quadratic (coarse(s,0,j,k), coarse(s,child.x,j,k), coarse(s,- child.x,j,k));
}

#if dimension > 1
static inline double tegu_quadratic_plane (Point point, scalar s, int k)
{
  return quadratic (tegu_quadratic_line (point, s, 0, k),
                    tegu_quadratic_line (point, s, child.y, k),
                    tegu_quadratic_line (point, s, - child.y, k));
}
#endif

static inline double biquadratic (Point point, scalar s)
{
#if dimension == 1
  return tegu_quadratic_line (point, s, 0, 0);
#elif dimension == 2
  return tegu_quadratic_plane (point, s, 0);
#else
  return quadratic (tegu_quadratic_plane (point, s, 0),
                    tegu_quadratic_plane (point, s, child.z),
                    tegu_quadratic_plane (point, s, - child.z));
#endif
}

#define TEGU_PROLONGATION(name, value)                 \
  static inline void name (Point point, scalar s) {    \
    foreach_blockf (s)                                 \
      foreach_child()                                  \
        s[] = value;                                   \
  }
TEGU_PROLONGATION (refine_bilinear, bilinear (point, s))
TEGU_PROLONGATION (refine_biquadratic, biquadratic (point, s))
TEGU_PROLONGATION (refine_injection, coarse(s))
TEGU_PROLONGATION (refine_reset, 0.)
TEGU_PROLONGATION (no_data, nodata)

/**
A linear profile, limited by the field's `gradient`, that conserves the content of the cell. */

static inline void refine_linear (Point point, scalar s)
{
  foreach_blockf (s) {
    double mean = s[], volume = cm[];
    coord slope;
    foreach_dimension()
      slope.x = s.gradient ? s.gradient (s[-1], mean, s[1]) : (s[1] - s[-1])/2.;
    foreach_child() {
      double value = mean;
      foreach_dimension()
        value += child.x*slope.x*cm[- child.x]/(4.*volume);
      s[] = value;
    }
  }
}

static inline void set_prolongation (scalar s, void (* method) (Point, scalar))
{
  set_dirty_stencil (s);
  s.prolongation = method;
}

static inline void set_restriction (scalar s, void (* method) (Point, scalar))
{
  set_dirty_stencil (s);
  s.restriction = method;
}

#if TEGU_TREE
static void tegu_copy_images (const scalar * list);
# include "include/core/tree/staggered.h"
# include "include/core/tree/ghosts.h"
# include "include/core/tree/refresh.h"
#endif

/**
## Wavelets

On each level `w` is what `s` adds to the prolongation of the coarser level. On level 0 it is
`s`. */

static inline void tegu_prolong (scalar s, int l)
{
  foreach_coarse_level (l - 1)
    s.prolongation (point, s);
}

static inline void wavelet (scalar s, scalar w)
{
  restriction ({s});
  for (int l = depth(); l >= 0; l--) {
    foreach_level (l)
      w[] = s[];
    if (l > 0) {
      tegu_prolong (s, l);
      foreach_level (l) {
        double predicted = s[];
        s[] = w[];
        w[] = s[] - predicted;
      }
    }
    boundary_level ({w}, l);
  }
}

static inline void inverse_wavelet (scalar s, scalar w)
{
  for (int l = 0; l <= depth(); l++) {
    if (l > 0)
      tegu_prolong (s, l);
    foreach_level (l)
      s[] = l > 0 ? s[] + w[] : w[];
    boundary_level ({s}, l);
  }
}

#endif
