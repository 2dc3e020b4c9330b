/**
# Viscous diffusion of momentum

`viscosity()` takes one backward Euler step of
$$ \rho \, \partial_t u = \nabla\cdot(2 \mu D), \qquad D = (\nabla u + \nabla u^T)/2, $$
solving for all components together by [multigrid](support/mg.h). Stresses lie on faces. A
derivative along a face is the mean of the centred differences in its two cells. In
[axisymmetric coordinates](axi.h) the radial equation gains the hoop stress $- 2 \mu u_y/y^2$.

The scheme is second order in space and first order in time, and stable for any step. `mu` includes
the metric `fm` and `rho` includes `cm`; either may be constant. `TOLERANCE` bounds the residual,
which is a velocity. */

#include "poisson.h"

struct Viscosity {
  (const) face vector mu;
  (const) scalar rho;
  double dt, tegu_stiffness;
  bool tegu_has_jumps; // of density: see `tegu_weigh_viscosity()`
  vector tegu_gain; // on a tree, the inverse of the diagonal, known up to the level `tegu_gained`
  int tegu_gained;
};

/**
The net viscous force on a cell along x, times $\Delta^2$, without the hoop stress. With a constant
viscosity the cell's own `turn` cancels between its two faces. */

foreach_dimension()
static inline double tegu_viscous_force_x (Point point, vector u, (const) face vector mu)
{
  double force = 2.*(mu.x[1]*(u.x[1] - u.x[]) + mu.x[]*(u.x[-1] - u.x[]));
#if dimension > 1
  double turn_y = is_constant (mu.x) ? 0. : u.y[1] - u.y[-1];
  force += mu.y[0,1]*(u.x[0,1] - u.x[] + (turn_y + (u.y[1,1] - u.y[-1,1]))/4.);
  force += mu.y[]*(u.x[0,-1] - u.x[] - (turn_y + (u.y[1,-1] - u.y[-1,-1]))/4.);
#endif
#if dimension > 2
  double turn_z = is_constant (mu.x) ? 0. : u.z[1] - u.z[-1];
  force += mu.z[0,0,1]*(u.x[0,0,1] - u.x[] + (turn_z + (u.z[1,0,1] - u.z[-1,0,1]))/4.);
  force += mu.z[]*(u.x[0,0,-1] - u.x[] - (turn_z + (u.z[1,0,-1] - u.z[-1,0,-1]))/4.);
#endif
  return force;
}

/**
On a tree the residual sums the stresses face by face, since a face may be made of finer ones. This
adds `weight` times the stress on the low (0) or the high (1) face across x to `force`. */

#if TREE
foreach_dimension()
static inline void tegu_add_stress_x (Point point, vector u, (const) face vector mu, int i,
                                      double weight, coord * force)
{
  double scale = weight*mu.x[i]/Delta;
  force->x += scale*2.*(u.x[i] - u.x[i-1]);
#if dimension > 1
  force->y += scale*(u.y[i] - u.y[i-1] + (u.x[i,1] - u.x[i,-1] + u.x[i-1,1] - u.x[i-1,-1])/4.);
#endif
#if dimension > 2
  force->z += scale*(u.z[i] - u.z[i-1] +
                     (u.x[i,0,1] - u.x[i,0,-1] + u.x[i-1,0,1] - u.x[i-1,0,-1])/4.);
#endif
}
#endif

static inline coord tegu_viscous_force (Point point, vector u, (const) face vector mu)
{
  coord force = {0., 0., 0.};
#if TREE
  double width = Delta;
  foreach_dimension() {
    tegu_on_face (0, tegu_add_stress_x (point, u, mu, 0, - share*width, &force));
    tegu_on_face (1, tegu_add_stress_x (point, u, mu, 1, share*width, &force));
  }
#else
  foreach_dimension()
    force.x = tegu_viscous_force_x (point, u, mu);
#endif
  return force;
}

/**
The hoop stress on each component, per unit of velocity and times $\Delta^2$. */

static inline coord tegu_hoop_stress (Point point, (const) face vector mu)
{
  coord hoop = {0., 0., 0.};
#if AXI
  hoop.y = (mu.x[] + mu.x[1] + mu.y[] + mu.y[0,1])/2.*sq (Delta/y);
#elif SPHERISYM
  hoop.x = 2.*(mu.x[] + mu.x[1])*sq (Delta/x);
#else
  NOT_UNUSED (mu);
#endif
  return hoop;
}

/**
## Relaxation

The weight in the diagonal of a cell's two faces across x. With `implicit_sides` it includes what
is [reflected](support/sweeps.h) by the conditions that `keeper` holds. */

foreach_dimension()
static inline double tegu_viscous_pair_x (Point point, (const) face vector mu, scalar keeper,
                                          bool implicit_sides)
{
  TeguIndex index = tegu_cell_index();
  double low = 0., high = 0.;
  if (implicit_sides && index.x == 0)
    low = tegu_reflection (keeper, left, neighborp(-1));
  if (implicit_sides && index.x == point.n.x - 1)
    high = tegu_reflection (keeper, right, neighborp(1));
  return mu.x[]*(1. - low) + mu.x[1]*(1. - high);
}

/**
`gain` is the inverse of the diagonal. A component is normal to the sides across its own direction,
the last tangent on the sides across the next one, and in 3D the first tangent on the others. */

static inline coord tegu_viscous_gain (Point point, scalar * keepers, (const) face vector mu,
                                       (const) scalar rho, double dt, bool implicit_sides)
{
  coord hoop = tegu_hoop_stress (point, mu), gain = {0., 0., 0.};
  foreach_dimension() {
    double coupling = hoop.x + 2.*tegu_viscous_pair_x (point, mu, keepers[0], implicit_sides);
#if dimension > 1
    coupling += tegu_viscous_pair_y (point, mu, keepers[dimension - 1], implicit_sides);
#endif
#if dimension > 2
    coupling += tegu_viscous_pair_z (point, mu, keepers[1], implicit_sides);
#endif
    gain.x = 1./(1. + coupling*dt/(rho[]*sq (Delta)));
  }
  return gain;
}

static inline void tegu_viscous_gains (vector gain, vector u, const struct Viscosity * problem, int l)
{
  (const) face vector mu = problem->mu;
  (const) scalar rho = problem->rho;
  double dt = problem->dt;
  scalar * keepers = (scalar *){u};
  foreach_level (l) {
    coord inverse = tegu_viscous_gain (point, keepers, mu, rho, dt, true);
    foreach_dimension()
      gain.x[] = inverse.x;
  }
}

// What the equation of a cell lacks, with the stencil of one level.
static inline coord tegu_viscous_defect (Point point, vector u, vector r, (const) face vector mu,
                                         (const) scalar rho, double dt)
{
  double mobility = dt/(rho[]*sq (Delta));
  coord hoop = tegu_hoop_stress (point, mu), defect = {0., 0., 0.};
  foreach_dimension()
    defect.x = r.x[] - u.x[] + mobility*(tegu_viscous_force_x (point, u, mu) - hoop.x*u.x[]);
  return defect;
}

/**
Each component reads the others at diagonal neighbours, which have its own colour. A device loop
sees their old values. On CPU grids the new ones wait in `next`, so that the result is the same, in
any order and on any number of ranks. Without a field `gain`, it is worked out here. The sides are
implicit only for a sweep of one level. */

static void tegu_viscous_half_sweep (vector u, vector r, vector gain,
                                     const struct Viscosity * problem, TeguHalfSweep half,
                                     double weight)
{
  (const) face vector mu = problem->mu;
  (const) scalar rho = problem->rho;
  double dt = problem->dt;
  const bool implicit_sides = !half.with_leaves;
  scalar * keepers = (scalar *){u};
#if _GPU
  vector next = u;
#else
  vector next[];
#endif
  if (half.colour == 1 && tegu_has_periodic_ghosts())
    boundary_level (keepers, half.level);
  tegu_sweep (half, {
      coord defect = tegu_viscous_defect (point, u, r, mu, rho, dt), inverse;
      if (gain.x.i < 0)
        inverse = tegu_viscous_gain (point, keepers, mu, rho, dt, implicit_sides);
      else
        foreach_dimension()
          inverse.x = gain.x[];
      foreach_dimension()
        next.x[] = u.x[] + weight*inverse.x*defect.x;
    });
#if !_GPU
  tegu_sweep (half, {
      foreach_dimension()
        u.x[] = next.x[];
    });
#endif
}

/**
A light cell beside heavy ones takes its value from them in one plain update. A weight leaves a part
of its error, which is the largest residual of all. So with jumps of density the weight is nearer 1,
and the last half sweep is not shortened. */

static TeguSweeps tegu_viscous_sweeps (const TeguMultigrid * mg, int l)
{
  const struct Viscosity * problem = (const struct Viscosity *) mg->data;
  if (!problem->tegu_has_jumps)
    return tegu_plan_sweeps (mg->nrelax, problem->tegu_stiffness, l);
  double weight = 1. + cube (tegu_neighbours_share (problem->tegu_stiffness, l))/7.;
  return (TeguSweeps){2*tegu_useful_sweeps (mg->nrelax, problem->tegu_stiffness, l), weight, weight};
}

#if TREE
/**
On a tree, copying the new values back would be a pass of its own after each half sweep. Instead each
half sweep writes all the cells of another field, and the next one writes back. */

static void tegu_viscous_half_sweep_into (vector next, vector u, vector r,
                                          const struct Viscosity * problem, TeguHalfSweep half,
                                          double weight)
{
  (const) face vector mu = problem->mu;
  (const) scalar rho = problem->rho;
  vector gain = problem->tegu_gain;
  double dt = problem->dt;
  foreach_level (half.level) {
    coord change = {0., 0., 0.};
    if (tegu_parity() == half.colour) {
      coord defect = tegu_viscous_defect (point, u, r, mu, rho, dt);
      foreach_dimension()
        change.x = weight*gain.x[]*defect.x;
    }
    foreach_dimension()
      next.x[] = u.x[] + change.x;
  }
}

static void tegu_viscous_level (const TeguMultigrid * mg, scalar * da, int l)
{
  struct Viscosity * problem = (struct Viscosity *) mg->data;
  vector du = tegu_vector_of (da), r = tegu_vector_of (mg->res), other[];
  if (l > problem->tegu_gained)
    tegu_viscous_gains (problem->tegu_gain, du, problem, problem->tegu_gained = l);
  tegu_start_level (mg, da, l);
  if (l > 0)
    tegu_copy_halos (other, du, l);
  TeguSweeps sweeps = tegu_viscous_sweeps (mg, l);
  for (int half = 0; half < sweeps.half_sweeps; half += 2) {
    tegu_fill_sides (da, l);
    tegu_copy_ghosts (other, du, l);
    tegu_viscous_half_sweep_into (other, du, r, problem, (TeguHalfSweep){l, 0, false},
                                  tegu_sweep_weight (sweeps, half));
    tegu_viscous_half_sweep_into (du, other, r, problem, (TeguHalfSweep){l, 1, false},
                                  tegu_sweep_weight (sweeps, half + 1));
  }
}

#define tegu_is_mild(problem) false

#else
/**
In a *mild* step, of stiffness below 1/4, the residual itself is nearly the correction, and the more
so the smoother it is. From there two sweeps leave an error a hundred times below that of the time
scheme, with no coarser level. */

#define tegu_is_mild(problem) ((problem)->tegu_stiffness < 0.25 && !(problem)->tegu_has_jumps)

static void tegu_viscous_level (const TeguMultigrid * mg, scalar * da, int l)
{
  struct Viscosity * problem = (struct Viscosity *) mg->data;
  vector du = tegu_vector_of (da), r = tegu_vector_of (mg->res);
  TeguSweeps sweeps = tegu_viscous_sweeps (mg, l);
  if (tegu_is_mild (problem)) {
    sweeps = tegu_plan_sweeps (min (mg->nrelax, 2), problem->tegu_stiffness, l);
    foreach_level (l)
      foreach_dimension()
        du.x[] = r.x[];
  }
  else
    tegu_start_level (mg, da, l);
#if dimension < 3
  vector gain[];
  tegu_viscous_gains (gain, du, problem, l);
#else // few sweeps share a kernel, and each would have to read the gains from memory
  vector gain = {{-1}};
#endif
  for (int half = 0; half < sweeps.half_sweeps; half++) {
    if (half % 2 == 0)
      tegu_fill_sides (da, l);
    tegu_viscous_half_sweep (du, r, gain, problem, (TeguHalfSweep){l, half & 1, false},
                             tegu_sweep_weight (sweeps, half));
  }
}
#endif

static void tegu_viscous_relax (scalar * da, scalar * res, int l, void * data)
{
  vector no_gain = {{-1}};
  for (int colour = 0; colour < 2; colour++)
    tegu_viscous_half_sweep (tegu_vector_of (da), tegu_vector_of (res), no_gain,
                             (const struct Viscosity *) data, (TeguHalfSweep){l, colour, true}, 1.);
}

static double tegu_viscous_residual (scalar * a, scalar * b, scalar * resl, void * data)
{
  const struct Viscosity * problem = (const struct Viscosity *) data;
  (const) face vector mu = problem->mu;
  (const) scalar rho = problem->rho;
  double dt = problem->dt;
  vector u = tegu_vector_of (a), before = tegu_vector_of (b), res = tegu_vector_of (resl);
  foreach() {
    double mobility = dt/(rho[]*sq (Delta));
    coord hoop = tegu_hoop_stress (point, mu), force = tegu_viscous_force (point, u, mu);
    foreach_dimension()
      res.x[] = before.x[] - u.x[] + mobility*(force.x - hoop.x*u.x[]);
  }
  return TEGU_UNMEASURED;
}

/**
## The solver

Smooth errors move light and heavy cells together. So the [stiffness](support/sweeps.h) that decides
how many levels they need weighs each face against the heavier of its cells. Where the density
jumps, a light cell by itself is far stiffer than that. */

static void tegu_weigh_viscosity (struct Viscosity * problem)
{
  (const) face vector mu = problem->mu;
  (const) scalar rho = problem->rho;
  double together = 0., alone = 0.;
  if (is_constant (mu.x) && is_constant (rho))
    foreach_dimension()
      together = fmax (together, 2.*constant (mu.x)/constant (rho));
  else
    foreach (reduction(max:together) reduction(max:alone))
      foreach_dimension() {
        together = fmax (together, mu.x[]/fmax (rho[], rho[-1]) + mu.x[1]/fmax (rho[], rho[1]));
        alone = fmax (alone, (mu.x[] + mu.x[1])/rho[]);
      }
  problem->tegu_stiffness = (dimension + 1)*together*problem->dt*sq (tegu_cells_per_length());
  problem->tegu_has_jumps = alone > 2.*together;
}

mgstats viscosity (vector u, (const) face vector mu, (const) scalar rho, double dt, int nrelax = 4,
                   scalar * res = NULL)
{
  struct Viscosity problem = {.mu = mu, .rho = rho, .dt = dt};
  tegu_weigh_viscosity (&problem);
  int coarsest = tegu_is_mild (&problem) ? depth() : tegu_first_level (problem.tegu_stiffness);
  tegu_restrict_coefficients ((scalar *){mu, rho}, coarsest);

  vector before[];
  foreach()
    foreach_dimension()
      before.x[] = u.x[];

#if TREE
  vector gain[];
  problem.tegu_gain = gain, problem.tegu_gained = -1;
#endif
  scalar * unknowns = (scalar *){u}, * sources = (scalar *){before};
  TeguMultigrid mg = {.a = unknowns, .b = sources, .res = res, .residual = tegu_viscous_residual,
                      .relax = tegu_viscous_relax, .solve_level = tegu_viscous_level,
                      .data = &problem, .nrelax = nrelax, .coarsest = coarsest,
                      .tolerance = TOLERANCE, .mass = is_constant (rho) ? NULL : &problem.rho};
  return tegu_mg_solve (mg);
}

/**
A forward Euler step instead, stable for $\Delta t \le \rho \Delta^2/(4 d \mu)$ in $d$ dimensions.
The residual of the implicit step, at the old velocity, is just the explicit change. */

mgstats viscosity_explicit (vector u, (const) face vector mu, (const) scalar rho, double dt)
{
  vector gain[];
  struct Viscosity problem = {.mu = mu, .rho = rho, .dt = dt};
  tegu_viscous_residual ((scalar *){u}, (scalar *){u}, (scalar *){gain}, &problem);
  tegu_mg_add ((scalar *){u}, (scalar *){gain});
  return (mgstats){0};
}
