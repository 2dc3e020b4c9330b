/**
# The Poisson--Helmholtz equation

$$ \nabla\cdot(\alpha \nabla a) + \lambda a = b $$
is discretised with $\alpha$ on faces and the rest at cell centres, which is second order:
$$ \frac{1}{\Delta^2} \sum_f \alpha_f (a_f - a) + \lambda a = b, $$
$a_f$ being the neighbour across face $f$. It is solved by [multigrid](support/mg.h), with $\alpha$
and $\lambda$ averaged onto the coarse levels, and red-black sweeps on every grid.

It needs a multigrid, $\alpha > 0$ and, to be sure of converging, $\lambda \le 0$. With Neumann or
periodic conditions on all sides and $\lambda = 0$, $b$ must balance the flux through the sides, and
$a$ is known up to a constant. Convergence slows where $\alpha$ jumps by a large factor. */

#include "support/mg.h"

struct Poisson {
  scalar a, b;
  (const) face vector alpha;
  (const) scalar lambda;
  double tolerance;
  int nrelax, minlevel;
  scalar * res;
};

/**
## Relaxation

A cell at a side evaluates the boundary condition itself, so no ghosts are filled between sweeps:
on coarse levels those fills would be most of the work. A homogeneous condition makes the ghost a
multiple of the cell, and applying it to the constant 1 gives that multiple, which belongs in the
diagonal. Periodic sides and components of vectors do use ghosts. */

#define tegu_evaluates(s, side) (s.v.x.i < 0 && s.boundary[side] && s.boundary[side] != periodic_bc)

/**
A cell moves by $\omega$ times its residual over the diagonal, with
$\omega = 1 + \mu \, (\mathrm{over} \cdot \mu - \mathrm{under})$. Here $\mu$, from 0 to 1, is the
neighbours' share of the diagonal, so a cell that hardly depends on them is simply solved for. */

static void tegu_poisson_half_sweep (scalar a, scalar b, const struct Poisson * problem, int l,
                                     int colour, double over, double under)
{
  (const) face vector alpha = problem->alpha;
  (const) scalar lambda = problem->lambda;
  if (tegu_any_side_periodic())
    boundary_level ({a}, l);
  foreach_level (l)
    if (tegu_parity() == colour) {
      coord first = {point.i == GHOSTS, 0., 0.}, last = {point.i == point.n.x + GHOSTS - 1, 0., 0.};
#if dimension > 1
      first.y = point.j == GHOSTS, last.y = point.j == point.n.y + GHOSTS - 1;
#endif
#if dimension > 2
      first.z = point.k == GHOSTS, last.z = point.k == point.n.z + GHOSTS - 1;
#endif
      double inertia = - lambda[]*sq (Delta), excess = - inertia*a[] - b[]*sq (Delta);
      double coupling = 0., reflected = 0.;
      foreach_dimension() {
        double before = a[-1], after = a[1];
        if (tegu_evaluates (a, left) && first.x) {
          before = a.boundary[left] (point, neighborp(-1), a, NULL);
          reflected += alpha.x[]*fmin (a.boundary[left] (point, neighborp(-1), unity, NULL), 1.);
        }
        if (tegu_evaluates (a, right) && last.x) {
          after = a.boundary[right] (point, neighborp(1), a, NULL);
          reflected += alpha.x[1]*fmin (a.boundary[right] (point, neighborp(1), unity, NULL), 1.);
        }
        excess += alpha.x[]*(before - a[]) + alpha.x[1]*(after - a[]);
        coupling += alpha.x[] + alpha.x[1];
      }
      double diagonal = coupling - reflected + inertia;
      if (diagonal != 0.) {
        double share = inertia > 0. ? coupling/(coupling + inertia) : 1.;
        a[] += (1. + share*(over*share - under))*excess/diagonal;
      }
    }
}

static inline bool tegu_is_zero (scalar s)
{
  return is_constant (s) && constant (s) == 0.;
}

/**
Over-relaxing by a quarter damps rough errors faster. A red-black sweep leaves all the residual on
one colour, so the very last half sweep is shortened, which shares it between both. With these
weights three sweeps on the Poisson equation do more than four plain ones, and one in four is left
out. */

static void tegu_poisson_smooth (scalar * da, scalar * res, int l, int nrelax, void * data)
{
  const struct Poisson * problem = (const struct Poisson *) data;
  int half_sweeps = 2*(tegu_is_zero (problem->lambda) ? nrelax - nrelax/4 : nrelax);
  for (int half = 0; half < half_sweeps; half++) {
    bool closing = l == depth() && half == half_sweeps - 1;
    tegu_poisson_half_sweep (da[0], res[0], problem, l, half & 1,
                             closing ? 0. : 0.25, closing ? 0.33 : 0.);
  }
}

static double tegu_poisson_residual (scalar * al, scalar * bl, scalar * resl, void * data)
{
  scalar a = al[0], b = bl[0], res = resl[0];
  (const) face vector alpha = ((const struct Poisson *) data)->alpha;
  (const) scalar lambda = ((const struct Poisson *) data)->lambda;
  foreach() {
    // Differences of neighbours come first: they are almost free of rounding.
    double inflow = 0.;
    foreach_dimension()
      inflow += alpha.x[]*(a[-1] - a[]) + alpha.x[1]*(a[1] - a[]);
    res[] = b[] - lambda[]*a[] - inflow/sq (Delta);
  }
  return TEGU_UNMEASURED;
}

/**
The same operator in the form that `mg_solve()` and `mg_cycle()` take, with a `struct Poisson` as
data. */

static inline void relax (scalar * al, scalar * bl, int l, void * data)
{
  for (int colour = 0; colour < 2; colour++)
    tegu_poisson_half_sweep (al[0], bl[0], (const struct Poisson *) data, l, colour, 0.25, 0.);
}

static inline double residual (scalar * al, scalar * bl, scalar * resl, void * data)
{
  tegu_poisson_residual (al, bl, resl, data);
  return tegu_largest_magnitude (resl);
}

/**
## The solver */

static double tegu_poisson_stiffness ((const) face vector alpha, (const) scalar lambda)
{
  if (is_constant (lambda) && constant (lambda) >= 0.)
    return HUGE;
  double stiffness = 0.;
  if (is_constant (lambda) && is_constant (alpha.x)) {
    foreach_dimension()
      stiffness -= 2.*constant (alpha.x)*sq (N/L0)/constant (lambda);
    return stiffness;
  }
  foreach (reduction(max:stiffness)) {
    double coupling = 0., inertia = - lambda[]*sq (Delta);
    foreach_dimension()
      coupling += alpha.x[] + alpha.x[1];
    stiffness = fmax (stiffness, inertia > 0. ? coupling/inertia : HUGE);
  }
  return stiffness;
}

/**
`a` holds the first guess, and its conditions are those of the problem. $\alpha$ defaults to 1,
$\lambda$ to 0, and the tolerance, which bounds the largest residual, to `TOLERANCE`. */

mgstats poisson (scalar a, scalar b, (const) face vector alpha = {{-1}},
                 (const) scalar lambda = {-1}, double tolerance = 0., int nrelax = 4,
                 int minlevel = 0, scalar * res = NULL)
{
  struct Poisson problem = {.alpha = unityf, .lambda = zeroc};
  if (alpha.x.i >= 0)
    problem.alpha = alpha;
  if (lambda.i >= 0)
    problem.lambda = lambda;

  // Level 0 is left out: between Neumann sides, its one cell has no equation.
  int useful = tegu_coarsest_useful_level (tegu_poisson_stiffness (problem.alpha, problem.lambda));
  int coarsest = max (max (useful, minlevel), 1);
  face vector conductance = problem.alpha;
  scalar decay = problem.lambda;
  tegu_restrict ((scalar *){conductance, decay}, coarsest);

  scalar * unknowns = {a}, * sources = {b};
  TeguMultigrid mg = {.a = unknowns, .b = sources, .res = res, .residual = tegu_poisson_residual,
                      .smooth = tegu_poisson_smooth, .data = &problem, .nrelax = nrelax,
                      .coarsest = coarsest, .tolerance = tolerance ? tolerance : TOLERANCE};
  return tegu_mg_solve (mg);
}

/**
## Projection

Makes $u_f - \Delta t \, \alpha \nabla p$ free of divergence, by solving
$$ \nabla\cdot(\alpha \nabla p) = \nabla\cdot u_f/\Delta t. $$
`TOLERANCE` bounds $|\nabla\cdot u_f| \, \Delta t$ afterwards: the relative change of a cell's
volume in one step. */

mgstats project (face vector uf, scalar p, (const) face vector alpha = unityf, double dt = 1.,
                 int nrelax = 4)
{
  scalar expansion[];
  foreach() {
    double outflow = 0.;
    foreach_dimension()
      outflow += uf.x[1] - uf.x[];
    expansion[] = outflow/(Delta*dt);
  }
  mgstats outcome = poisson (p, expansion, alpha, tolerance = TOLERANCE/sq (dt), nrelax = nrelax);
  foreach_face()
    uf.x[] -= alpha.x[]*(p[] - p[-1])*(dt/Delta);
  return outcome;
}
