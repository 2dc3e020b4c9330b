/**
# The cycle of our own operators, on every grid

On a tree this is the *fast adaptive composite* method. Each level smooths its own cells alone,
leaves and parents, while its halos keep the values that the coarser level gave them. No sweep
touches another level, so a cycle is a number of passes proportional to the depth, where refreshing
all halos before each sweep would take its square. These names are not part of the public interface.

Reference: McCormick and Thomas (1986), Math. Comp. 46, 439--456. */

#include "mg.h"
#include "sweeps.h"

#if TREE
# define tegu_fill_sides(list, l) tegu_boundary_one_level (list, l)
#else
# define tegu_fill_sides(list, l) boundary_level (list, l)
#endif

/**
Ghosts across a periodic side hold cells of both colours. A tree has none. */

static inline void tegu_fill_periodic_sides (scalar s, int l)
{
  if (!tegu_has_periodic_ghosts())
    return;
  TeguCondition conditions[2*dimension];
  for (int side = 0; side < 2*dimension; side++)
    if ((conditions[side] = s.boundary[side]) != periodic_bc)
      s.boundary[side] = NULL;
  boundary_level ({s}, l);
  for (int side = 0; side < 2*dimension; side++)
    s.boundary[side] = conditions[side];
}

/**
Starts level `l` from the coarser one, and leaves its ghosts alone. */

static inline void tegu_start_level (const TeguMultigrid * mg, scalar * da, int l)
{
#if TREE
  if (l == mg->coarsest) {
    reset (da, 0.);
    return;
  }
  tegu_fill_sides (da, l - 1);
  foreach_level (l - 1)
    for (scalar s in da) {
      if (!is_leaf (cell))
        foreach_child()
          s[] = bilinear (point, s);
      else if (is_coarse())
        s.prolongation (point, s);
    }
#else
  tegu_mg_first_guess (mg, da, l);
#endif
}

#if TREE
/**
These give `to` what `from` has around the cells of level `l`. */

static inline void tegu_copy_halos (vector to, vector from, int l)
{
  foreach_level (l - 1)
    if (is_leaf (cell) && is_coarse())
      foreach_child()
        foreach_dimension()
          to.x[] = from.x[];
}

static inline void tegu_copy_ghosts (vector to, vector from, int l)
{
  if (tegu_has_ghosts() || l == 0)
    tegu_foreach_in (TEGU_SET_GHOSTS, l, l)
      foreach_dimension()
        to.x[] = from.x[];
}
#endif

/**
Coefficients are averaged onto coarse levels once for each solve. */

static void tegu_restrict_coefficients (scalar * list, int coarsest)
{
#if TREE
  NOT_UNUSED (coarsest);
  restriction (list);
#else
  tegu_restrict (list, coarsest);
#endif
#if EMBED
  restriction ({cs, fs, fm});
#endif
}

/**
The level at which a cycle starts. On a tree it must not pass over any leaf. */

static inline int tegu_first_level (double stiffness)
{
  int useful = tegu_coarsest_useful_level (stiffness);
#if TREE
  return min (useful, tegu_shallowest_leaf());
#else
  return useful;
#endif
}
