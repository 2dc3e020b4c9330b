/**
# Red-black sweeps

What the Poisson and viscous operators share. These names are not part of the public interface.

Cells of one colour share no face, so a half sweep does not depend on their order. */

#include "stencils.h"

#if dimension == 1
# define tegu_parity() (point.i & 1)
#elif dimension == 2
# define tegu_parity() ((point.i + point.j) & 1)
#else
# define tegu_parity() ((point.i + point.j + point.k) & 1)
#endif

static inline bool tegu_has_periodic_ghosts (void)
{
  bool any = false;
#if !TREE
  foreach_dimension()
    any = any || Period.x;
#endif
  return any;
}

/**
A half sweep runs a statement on the cells of one colour of a level. On a tree it may take the
leaves of coarser levels along. */

typedef struct {
  int level, colour;
  bool with_leaves;
} TeguHalfSweep;

#define tegu_sweep_by(loop, half, ...)          \
  loop (half.level)                             \
    if (tegu_parity() == half.colour)           \
      __VA_ARGS__

#if TREE
# define tegu_sweep(half, ...)                                  \
  if (half.with_leaves) {                                       \
    tegu_sweep_by (foreach_level_or_leaf, half, __VA_ARGS__)    \
  }                                                             \
  else                                                          \
    tegu_sweep_by (foreach_level, half, __VA_ARGS__)
#else
# define tegu_sweep(half, ...) tegu_sweep_by (foreach_level, half, __VA_ARGS__)
#endif

/**
In an implicit time step, let `stiffness` be the largest ratio of a cell's coupling with its
neighbours to its own inertia, were it of the finest size. It falls fourfold with each level down.
Once it is below 1, four sweeps divide the error by 100 or more, and coarser levels have nothing to
add. A tree goes on to 1/4, since its coarser leaves get fewer sweeps. */

#if TREE
# define TEGU_LOW_STIFFNESS 0.25
# define tegu_cells_per_length() ((1 << depth())/L0)
# define tegu_finest_delta() (1./tegu_cells_per_length())
#else
# define TEGU_LOW_STIFFNESS 1.
# define tegu_cells_per_length() (N/L0)
# define tegu_finest_delta() Delta
#endif

static inline int tegu_coarsest_useful_level (double stiffness)
{
  int coarsest = depth();
  for (double enough = 0.01; coarsest > 0 && stiffness > enough; enough = TEGU_LOW_STIFFNESS)
    coarsest--, stiffness /= 4.;
  return coarsest;
}

/**
A tree has leaves below that level too, and each level down needs half as many sweeps. On a uniform
grid, so does a coarse level whose stiffness is below 1/2. */

static inline int tegu_useful_sweeps (int nrelax, double stiffness, int l)
{
#if TREE
  int halvings = max (tegu_coarsest_useful_level (stiffness) - l, 0);
#else
  int halvings = l < depth() && ldexp (stiffness, 2*(l - depth())) < 0.5;
#endif
  return max (nrelax >> halvings, 1);
}

/**
## Sides

A homogeneous condition that reads one cell makes the ghost a multiple $c$ of that cell: $-1$ for
Dirichlet, $1$ for Neumann. A sweep converges faster with $c$ in its diagonal. Applying the
condition to the constants 1 and 0 gives $c$. */

#define tegu_has_wall(s, side) (s.boundary[side] && s.boundary[side] != periodic_bc)

#define tegu_reflection(s, side, outside)                       \
  (!tegu_has_wall (s, side) ? 0. :                              \
   fmin (s.boundary[side] (point, outside, unity, NULL) -       \
         s.boundary[side] (point, outside, zeroc, NULL), 1.))

/**
## Weights

Over-relaxing by a quarter damps rough errors faster. A red-black sweep leaves all the residual on
one colour, so the very last half sweep of a cycle is shortened by a third, which spreads it over
both. Both weights tend to 1 with `share`, the neighbours' part of the diagonal on level `l`. Where
that part is large, three such sweeps do more than four plain ones, and one in four is left out. */

typedef struct {
  int half_sweeps;
  double weight, last_weight;
} TeguSweeps;

static inline double tegu_neighbours_share (double stiffness, int l)
{
  double on_level = ldexp (stiffness, 2*(l - depth()));
  return on_level/(1. + on_level);
}

static inline TeguSweeps tegu_plan_sweeps (int nrelax, double stiffness, int l)
{
  double share = tegu_neighbours_share (stiffness, l), weight = 1. + cube (share)/4.;
  nrelax = tegu_useful_sweeps (nrelax, stiffness, l);
  return (TeguSweeps){2*(share > 0.85 ? nrelax - nrelax/4 : nrelax), weight,
                      l == depth() ? 1. - share/3. : weight};
}

static inline double tegu_sweep_weight (TeguSweeps sweeps, int half)
{
  return half == sweeps.half_sweeps - 1 ? sweeps.last_weight : sweeps.weight;
}
