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
#include "support/sweeps.h"

struct Poisson {
  scalar a, b;
  (const) face vector alpha;
  (const) scalar lambda;
  double tolerance;
  int nrelax, minlevel;
  scalar * res;
  double tegu_stiffness;
};

/**
## The correction on one level

On coarse levels, filling ghosts after each sweep would be most of the work. So the ghosts of the
correction stay at zero, and [the multiple $c$](support/sweeps.h) of a cell that its ghost would
hold goes into the weight of that cell.

A fixed ghost value, $c = 0$, holds half a *fine* cell outside the domain. `fixed` is the $c$ that
puts it there on a coarser level too. */

static inline double tegu_on_this_level (double c, double fixed)
{
  return c == 0. ? fixed : c;
}

static void tegu_fill_periodic_sides (scalar s, int l)
{
  if (!tegu_any_side_periodic())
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
Bilinear interpolation from the coarser level. Along each direction the parent weighs `own`, which
is $3 + c$, and its nearer neighbour 1. */

#define tegu_line(j, k) (own.x*coarse(s,0,j,k) + coarse(s,child.x,j,k))
#define tegu_plane(k) (own.y*tegu_line (0, k) + tegu_line (child.y, k))

static inline double tegu_interpolate_correction (Point point, scalar s, coord own)
{
#if dimension == 1
  return tegu_line (0, 0)/4.;
#elif dimension == 2
  return tegu_plane (0)/16.;
#else
  return (own.z*tegu_plane (0) + tegu_plane (child.z))/64.;
#endif
}

#undef tegu_line
#undef tegu_plane

/**
Sets the first guess of the correction `e`, and `gain`, the inverse of the diagonal. */

static void tegu_poisson_start (scalar e, scalar gain, const struct Poisson * problem, int l,
                                bool coarsest)
{
  (const) face vector alpha = problem->alpha;
  (const) scalar lambda = problem->lambda;
  double coarsening = 1 << (depth() - l), fixed = (1. - coarsening)/(1. + coarsening);
  if (!coarsest)
    tegu_fill_periodic_sides (e, l - 1);
  foreach_level (l) {
    coord own = {3., 3., 3.};
    TeguIndex index = tegu_cell_index();
    double diagonal = - lambda[]*sq (Delta);
    foreach_dimension() {
      double low = 0., high = 0.;
      if (tegu_has_wall (e, left) && index.x == 0)
        low = tegu_on_this_level (tegu_reflection (e, left, neighborp(-1)), fixed);
      if (tegu_has_wall (e, right) && index.x == point.n.x - 1)
        high = tegu_on_this_level (tegu_reflection (e, right, neighborp(1)), fixed);
      diagonal += alpha.x[]*(1. - low) + alpha.x[1]*(1. - high);
      own.x += low + high;
    }
    gain[] = diagonal != 0. ? 1./diagonal : 0.;
    e[] = coarsest ? 0. : tegu_interpolate_correction (point, e, own);
  }
}

static void tegu_poisson_half_sweep (scalar e, scalar r, scalar gain, (const) face vector alpha,
                                     int l, int colour, double weight)
{
  tegu_fill_periodic_sides (e, l);
  foreach_level (l)
    if (tegu_parity() == colour) {
      double pull = - sq (Delta)*r[];
      foreach_dimension()
        pull = pull + alpha.x[]*e[-1] + alpha.x[1]*e[1];
      e[] += weight*(gain[]*pull - e[]);
    }
}

static void tegu_poisson_level (const TeguMultigrid * mg, scalar * da, int l)
{
  const struct Poisson * problem = (const struct Poisson *) mg->data;
  scalar e = da[0], gain[];
  if (l == mg->coarsest)
    reset ({e}, 0.);
  tegu_poisson_start (e, gain, problem, l, l == mg->coarsest);
  TeguSweeps sweeps = tegu_plan_sweeps (mg->nrelax, problem->tegu_stiffness, l);
  for (int half = 0; half < sweeps.half_sweeps; half++)
    tegu_poisson_half_sweep (e, mg->res[0], gain, problem->alpha, l, half & 1,
                             tegu_sweep_weight (sweeps, half));
}

/**
## The residual */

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
The same operator, with a plain sweep, in the form that `mg_solve()` and `mg_cycle()` take, with a
`struct Poisson` as data. */

static inline void relax (scalar * al, scalar * bl, int l, void * data)
{
  scalar e = al[0], r = bl[0];
  (const) face vector alpha = ((const struct Poisson *) data)->alpha;
  (const) scalar lambda = ((const struct Poisson *) data)->lambda;
  for (int colour = 0; colour < 2; colour++)
    foreach_level (l)
      if (tegu_parity() == colour) {
        double pull = - sq (Delta)*r[], diagonal = - sq (Delta)*lambda[];
        foreach_dimension()
          pull += alpha.x[]*e[-1] + alpha.x[1]*e[1], diagonal += alpha.x[] + alpha.x[1];
        e[] = pull/diagonal;
      }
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
  problem.tegu_stiffness = tegu_poisson_stiffness (problem.alpha, problem.lambda);

  // Level 0 is left out: between Neumann sides, its one cell has no equation.
  int useful = tegu_coarsest_useful_level (problem.tegu_stiffness);
  int coarsest = max (max (useful, minlevel), 1);
  face vector conductance = problem.alpha;
  scalar decay = problem.lambda;
  tegu_restrict ((scalar *){conductance, decay}, coarsest);

  scalar * unknowns = {a}, * sources = {b};
  TeguMultigrid mg = {.a = unknowns, .b = sources, .res = res, .residual = tegu_poisson_residual,
                      .relax = relax, .solve_level = tegu_poisson_level, .data = &problem,
                      .nrelax = nrelax, .coarsest = coarsest,
                      .tolerance = tolerance ? tolerance : TOLERANCE};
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
