/**
# Systems of conservation laws

Solves
$$ \partial_t q + \nabla\cdot F(q) = 0 $$
for the fields in the lists `scalars` and `vectors`, which the program defines. It also defines
`flux()`, for a face across x. Its `state` holds the scalars and then the components of each vector,
the normal one first. It stores $F_x$ in `flux`, in the same order, and the speeds of the slowest and
the fastest wave in `eigenvalue[0]` and `eigenvalue[1]`. Other faces call it with turned vectors.

The states $q^-$ and $q^+$ on the two sides of a face come from limited slopes. With the fastest
speeds $a^+ \ge 0$ forwards and $a^- \le 0$ backwards, the central-upwind flux is
$$ F = \frac{a^+ F(q^-) - a^- F(q^+) + a^+ a^- (q^+ - q^-)}{a^+ - a^-}. $$
With the [midpoint rule](predictor-corrector.h) this is second order where the solution is smooth.
The limiter is the strict minmod (`theta` is 1), and `CFL` is at most 1/`dimension`.

A ghost cell takes the opposite of each normal slope of its neighbour. That is no mirror image for
the normal component of a vector, so a wave that meets a wall leaks by the order of the scheme. A
metric weighs areas and volumes, and adds no source terms.

Reference: Kurganov, Noelle and Petrova (2001), SIAM J. Sci. Comput. 23, 707--740. */

#include "predictor-corrector.h"

extern scalar * scalars;
extern vector * vectors;
void flux (const double * state, double * flux, double * eigenvalue);

scalar * evolving = NULL;

/**
For the faces across each direction, one field for each unknown, in the order that `flux()` has
there. */

typedef struct {
  scalar * x, * y, * z;
} TeguTurnedLists;

static scalar * tegu_turned_list (scalar * list, int axis)
{
  int plain = list_len (scalars), count = list_len (list);
  scalar * turned = list_copy (list);
  for (int k = plain; k < count; k++) {
    int component = (k - plain) % dimension;
    turned[k] = list[k - component + (component + axis) % dimension];
  }
  return turned;
}

static TeguTurnedLists tegu_turn_fields (scalar * list)
{
  TeguTurnedLists turned = {0};
  int axis = 0;
  foreach_dimension()
    turned.x = tegu_turned_list (list, axis++);
  return turned;
}

static TeguTurnedLists tegu_turn_components (vector * list)
{
  TeguTurnedLists turned = {0};
  int axis = 0;
  foreach_dimension() {
    scalar * components = NULL;
    for (vector v in list)
      components = list_append (components, v.x);
    turned.x = tegu_turned_list (components, axis++);
    free (components);
  }
  return turned;
}

static void tegu_free_turned (TeguTurnedLists turned)
{
  foreach_dimension()
    free (turned.x);
}

/**
Stores the central-upwind flux, and returns the speed of the fastest wave. */

static inline double tegu_central_upwind (int count, const double * behind, const double * ahead,
                                          double * result)
{
  double flux_behind[count], flux_ahead[count], speeds_behind[2], speeds_ahead[2];
  flux (behind, flux_behind, speeds_behind);
  flux (ahead, flux_ahead, speeds_ahead);
  double forwards = fmax (fmax (speeds_behind[1], speeds_ahead[1]), 0.);
  double backwards = fmin (fmin (speeds_behind[0], speeds_ahead[0]), 0.);
  double per_spread = forwards > backwards ? 1./(forwards - backwards) : 0.;
  for (int k = 0; k < count; k++)
    result[k] = per_spread*(forwards*flux_behind[k] - backwards*flux_ahead[k] +
                            forwards*backwards*(ahead[k] - behind[k]));
  return fmax (forwards, - backwards);
}

/**
`pace` receives the cells that the fastest wave crosses in unit time. */

static void tegu_conserved_fluxes (scalar * conserved, vector * slopes, vector * fluxes,
                                   face vector pace)
{
  int count = list_len (conserved);
  TeguTurnedLists states = tegu_turn_fields (conserved);
  TeguTurnedLists rises = tegu_turn_components (slopes), flows = tegu_turn_components (fluxes);
  foreach_face() {
    double behind[count], ahead[count], through[count];
    scalar * values = states.x, * changes = rises.x, * results = flows.x, s, slope;
    int k = 0;
    for (s, slope in values, changes) {
      behind[k] = s[-1] + slope[-1]*(Delta/2.);
      ahead[k++] = s[] - slope[]*(Delta/2.);
    }
    pace.x[] = tegu_central_upwind (count, behind, ahead, through)*(fm.x[]/(cm[]*Delta));
    k = 0;
    for (scalar result in results)
      result[] = fm.x[]*through[k++];
  }
  tegu_free_turned (states), tegu_free_turned (rises), tegu_free_turned (flows);
}

static void tegu_conserved_rates (scalar * conserved, scalar * updates, face vector pace)
{
  vector * slopes = NULL, * fluxes = NULL;
  for (int k = list_len (conserved); k > 0; k--) {
    vector slope = new vector;
    face vector through = new face vector;
    tegu_normal_conditions_only (slope);
    tegu_no_conditions ((scalar *){through});
#if TREE
    // A halo takes the slope of the coarse cell that it lies in.
    foreach_dimension()
      slope.x.gradient = zero, slope.x.prolongation = refine_linear;
#endif
    slopes = vectors_append (slopes, slope), fluxes = vectors_append (fluxes, through);
  }
  gradients (conserved, slopes);
  tegu_conserved_fluxes (conserved, slopes, fluxes, pace);
  foreach() {
    scalar rate;
    vector through;
    for (rate, through in updates, fluxes) {
      double inflow = 0.;
      foreach_dimension()
        inflow += through.x[] - through.x[1];
      rate[] = inflow/(cm[]*Delta);
    }
  }
  tegu_delete_clones ((scalar *) slopes), tegu_delete_clones ((scalar *) fluxes);
}

double update_conservation (scalar * conserved, scalar * updates, double dtmax)
{
  face vector pace[];
  tegu_no_conditions ((scalar *){pace});
  tegu_conserved_rates (conserved, updates, pace);
  if (tegu_step_is_chosen)
    return dtmax;
  double fastest = 0.;
  foreach_face (reduction(max:fastest))
    fastest = fmax (fastest, pace.x[]);
  return fastest*dtmax <= CFL ? dtmax : CFL/fastest;
}

event defaults (i = 0)
{
  update = update_conservation;
  evolving = list_concat (scalars, (scalar *) vectors);
  CFL = fmin (CFL, 1./dimension);
  theta = 1.;
#if TREE
  for (scalar s in evolving)
    tegu_conserve_across_levels (s);
#endif
}

event init (i = 0);

event cleanup (i = end, last)
{
  free (evolving);
  evolving = NULL;
}
