/**
# The Poisson--Helmholtz equation

$$ \nabla\cdot(\alpha \nabla a) + \lambda a = b $$
is discretised with $\alpha$ on faces and the rest at cell centres, which is second order:
$$ \frac{1}{\Delta^2} \sum_f \alpha_f (a_f - a) + \lambda a = b, $$
$a_f$ being the neighbour across face $f$. It is solved by [multigrid](support/mg.h), with $\alpha$
and $\lambda$ averaged onto the coarse levels, and red-black sweeps on every grid. Where
a leaf of a tree meets finer ones, its flux is the sum of theirs. A [solid](embed.h) adds the flux
through its surface.

It needs a multigrid, $\alpha > 0$ and, to be sure of converging, $\lambda \le 0$. With Neumann or
periodic conditions on all sides and $\lambda = 0$, $b$ must balance the flux through the sides, and
$a$ is known up to a constant. Convergence slows where $\alpha$ jumps by a large factor. */

#include "support/composite.h"
#if EMBED
# include "support/embed-cells.h"
#endif

struct Poisson {
  scalar a, b;
  (const) face vector alpha;
  (const) scalar lambda;
  double tolerance;
  int nrelax, minlevel;
  scalar * res;
#if EMBED
  TeguWallFlux embed_flux;
  scalar * tegu_lambdas; // for several unknowns at once, the `lambda` of each
#endif
  double tegu_stiffness;
  scalar tegu_gain; // on a tree, the inverse of the diagonal, known up to the level `tegu_gained`
  int tegu_gained;
};

/**
## The operator */

#if TREE || EMBED
// The flux into a cell through its faces, over its volume.
static inline double tegu_net_inflow (Point point, scalar a, (const) face vector alpha)
{
  double inflow = 0.;
  foreach_dimension() {
    tegu_on_face (0, inflow -= share*alpha.x[]*face_gradient_x (a, 0));
    tegu_on_face (1, inflow += share*alpha.x[1]*face_gradient_x (a, 1));
  }
  return inflow/Delta;
}
#endif

#if EMBED
# include "support/poisson-embed.h"
#else
static double tegu_poisson_residual (scalar * al, scalar * bl, scalar * resl, void * data)
{
  scalar a = al[0], b = bl[0], res = resl[0];
  (const) face vector alpha = ((const struct Poisson *) data)->alpha;
  (const) scalar lambda = ((const struct Poisson *) data)->lambda;
  foreach() {
#if TREE
    res[] = b[] - lambda[]*a[] - tegu_net_inflow (point, a, alpha);
#else
    // Differences of neighbours come first: they are almost free of rounding.
    double inflow = 0.;
    foreach_dimension()
      inflow += alpha.x[]*(a[-1] - a[]) + alpha.x[1]*(a[1] - a[]);
    res[] = b[] - lambda[]*a[] - inflow/sq (Delta);
#endif
  }
  return TEGU_UNMEASURED;
}

static inline void tegu_plain_half_sweep (scalar * al, scalar * bl, const struct Poisson * problem,
                                          TeguHalfSweep half)
{
  scalar e = al[0], r = bl[0];
  (const) face vector alpha = problem->alpha;
  (const) scalar lambda = problem->lambda;
  tegu_sweep (half, {
      double pull = - sq (Delta)*r[], diagonal = - sq (Delta)*lambda[];
      foreach_dimension()
        pull += alpha.x[]*e[-1] + alpha.x[1]*e[1], diagonal += alpha.x[] + alpha.x[1];
      e[] = pull/diagonal;
    });
}
#endif

#include "support/poisson-level.h"

/**
The same operator, with a plain sweep, in the form that `mg_solve()` and `mg_cycle()` take, with a
`struct Poisson` as data. */

static inline void relax (scalar * al, scalar * bl, int l, void * data)
{
  for (int colour = 0; colour < 2; colour++)
    tegu_plain_half_sweep (al, bl, (const struct Poisson *) data, (TeguHalfSweep){l, colour, true});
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
      stiffness -= 2.*constant (alpha.x)*sq (tegu_cells_per_length())/constant (lambda);
    return stiffness;
  }
  foreach (reduction(max:stiffness)) {
    double coupling = 0., inertia = - lambda[]*sq (tegu_finest_delta());
    foreach_dimension()
      coupling += alpha.x[] + alpha.x[1];
#if EMBED // a sliver follows its neighbours, however small its inertia
    if (cs[] > 0.5)
#endif
      stiffness = fmax (stiffness, inertia > 0. ? coupling/inertia : HUGE);
  }
  return stiffness;
}

// Solves for the `unknowns`, with the coefficients and the settings in `problem`.
static mgstats tegu_poisson_solve (scalar * unknowns, scalar * sources, struct Poisson problem)
{
  problem.tegu_stiffness = tegu_poisson_stiffness (problem.alpha, problem.lambda);
  // Level 0 is left out: between Neumann sides, its one cell has no equation.
  int coarsest = max (max (tegu_first_level (problem.tegu_stiffness), problem.minlevel), 1);
  face vector conductance = problem.alpha;
  scalar decay = problem.lambda;
  tegu_restrict_coefficients ((scalar *){conductance, decay}, coarsest);
#if EMBED
  if (problem.tegu_lambdas)
    tegu_restrict_coefficients (problem.tegu_lambdas + 1, coarsest);
#endif
#if TREE
  scalar gain[];
  problem.tegu_gain = gain, problem.tegu_gained = -1;
#endif
  TeguMultigrid mg = {.a = unknowns, .b = sources, .res = problem.res,
                      .residual = tegu_poisson_residual, .relax = relax,
                      .solve_level = tegu_poisson_level, .data = &problem, .nrelax = problem.nrelax,
                      .coarsest = coarsest, .tolerance = problem.tolerance};
  return tegu_mg_solve (mg);
}

/**
`a` holds the first guess, and its conditions are those of the problem. $\alpha$ defaults to 1,
$\lambda$ to 0, and the tolerance, which bounds the largest residual, to `TOLERANCE`. `flux`
replaces `embed_flux()` on the surface of a solid. */

mgstats poisson (scalar a, scalar b, (const) face vector alpha = {{-1}},
                 (const) scalar lambda = {-1}, double tolerance = 0., int nrelax = 4,
                 int minlevel = 0, scalar * res = NULL,
                 double (* flux) (Point, scalar, vector, double *) = NULL)
{
  struct Poisson problem = {.a = a, .b = b, .alpha = unityf, .lambda = zeroc, .res = res,
                            .tolerance = tolerance ? tolerance : TOLERANCE, .nrelax = nrelax,
                            .minlevel = minlevel};
  if (alpha.x.i >= 0)
    problem.alpha = alpha;
  if (lambda.i >= 0)
    problem.lambda = lambda;
#if EMBED
  problem.embed_flux = flux;
  if (!flux && a.boundary[embed] != symmetry)
    problem.embed_flux = embed_flux;
#else
  NOT_UNUSED (flux);
#endif
  return tegu_poisson_solve ({a}, {b}, problem);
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
#if EMBED
    uf.x[] -= alpha.x[]*face_gradient_x (p, 0)*dt;
#else
    uf.x[] -= alpha.x[]*(p[] - p[-1])*(dt/Delta);
#endif
  return outcome;
}
