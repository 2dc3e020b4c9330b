/**
# Heights on a tree

Every level has its own [heights](../heights.h), parents included, since a leaf's stencil may reach
into a finer region. A column that runs into a coarser region continues through the cells that the
coarse ones would split into. */

#include "fractions.h"

/**
## Halos

A halo cell takes a height from a real cell of its column if it can. Otherwise it interpolates the
coarse heights around it, provided that they all belong to one interface. */

foreach_dimension()
static inline double tegu_coarse_row_x (Point point, scalar h, int k)
{
  NOT_UNUSED (k);
  return (quadratic) (height (coarse(h,0,0,k)), height (coarse(h,0,child.y,k)),
                      height (coarse(h,0,- child.y,k)));
}

foreach_dimension()
static inline double tegu_interpolated_height_x (Point point, scalar h)
{
  double coarse_height = tegu_coarse_row_x (point, h, 0);
#if dimension == 3
  coarse_height = (quadratic) (coarse_height, tegu_coarse_row_x (point, h, child.z),
                               tegu_coarse_row_x (point, h, - child.z));
#endif
  return 2.*coarse_height - child.x/2. + HSHIFT*orientation (coarse(h));
}

foreach_dimension()
static void tegu_prolong_heights_x (Point point, scalar h)
{
  bool whole = true;
  for (int j = -1; j <= 1; j++)
    for (int k = 2 - dimension; k <= dimension - 2; k++)
      whole = whole && tegu_same_interface (h[0,j,k], h[]);
  foreach_child() {
    double nearest = h[];
    for (int k = -2; k <= 2; k++)
      if (k != 0 && allocated(k) && !is_prolongation (neighbor(k)) && !is_boundary (neighbor(k)))
        nearest = tegu_nearer_height (nearest, h[k], k);
    h[] = nearest == nodata && whole ? tegu_interpolated_height_x (point, h) : nearest;
  }
}

/**
## Columns

`shifted` is `c` two cells further along x, in the direction `way`. In the children of this leaf
that is what the next coarse cell would give to its own. */

foreach_dimension()
static inline double tegu_next_bilinear_x (Point point, scalar c, int way)
{
  double sum = 0.;
  for (int corner = 0; corner < 1 << dimension; corner++) {
    int i = corner & 1, j = corner >> 1 & 1, k = corner >> 2;
    double weight = (i ? 1 : 3)*(j ? 1 : 3)*(k || dimension < 3 ? 1 : 3);
    sum += weight*coarse(c, way + tegu_outwards (i, j, k));
  }
  return sum/(1 << 2*dimension);
}

foreach_dimension()
static inline void tegu_shift_halos_x (Point point, scalar c, scalar shifted, int way)
{
  // A column enters these children only from a finer region behind them.
  bool reached = is_refined (neighbor(- way));
  if (c.prolongation == refine_bilinear)
    foreach_child()
      shifted[] = reached ? tegu_next_bilinear_x (point, c, way) : 0.;
  else {
    double next = reached ? c[way] : 0.;
    coord n = {0., 0., 0.};
    if (tegu_is_cut (next))
      n = mycs (neighborp(way), c);
    tegu_share_fraction (point, shifted, next, n);
  }
}

static vector tegu_new_shifted_copies (scalar c)
{
  vector copies;
  foreach_dimension() {
    scalar copy = new scalar;
    for (int side = 0; side < nboundary; side++)
      copy.boundary[side] = c.boundary[side];
    copies.x = copy;
  }
  return copies;
}

// Fills `found` and `h` on every level, and their halos with `nodata`.
static void tegu_columns (scalar c, vector found, vector h)
{
  vector below = tegu_new_shifted_copies (c), above = tegu_new_shifted_copies (c);
  scalar * shifted = (scalar *){below, above};
  for (int l = 0; l <= depth(); l++) {
    foreach_level (l)
      foreach_dimension() {
        if (level > 0)
          below.x[] = c[-2], above.x[] = c[2];
        else
          found.x[] = h.x[] = nodata;
      }
    if (l > 0) {
      foreach_halo (prolongation, l - 1)
        foreach_dimension() {
          tegu_shift_halos_x (point, c, below.x, -1);
          tegu_shift_halos_x (point, c, above.x, 1);
          foreach_child()
            found.x[] = h.x[] = nodata;
        }
      tegu_boundary_one_level (shifted, l);
      foreach_level (l)
        foreach_dimension()
          found.x[] = h.x[] = tegu_column_height_x (point, c, below.x, above.x);
    }
    tegu_boundary_one_level ((scalar *){found}, l);
  }
  delete (shifted);
}

void heights (scalar c, vector h)
{
  vector found[];
  restriction ({c});
  tegu_columns (c, found, h);
  foreach (noauto)
    foreach_dimension()
      h.x[] = tegu_spread_height_x (point, found.x);
  foreach_dimension() {
    set_restriction (h.x, no_restriction);
    set_prolongation (h.x, tegu_prolong_heights_x);
  }
}
