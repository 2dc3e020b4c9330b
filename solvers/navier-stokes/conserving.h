/**
# Momentum-conserving advection for two fluids

Included after [two-phase.h](../two-phase.h), this replaces the advection of the
velocity in [centered.h](centered.h). The momenta of the two fluids,
$$ \mathbf{q}_1 = f\rho_1\mathbf{u}, \qquad \mathbf{q}_2 = (1 - f)\rho_2\mathbf{u}, $$
travel as [tracers](../vof.h) of the fraction, and then
$\mathbf{u} = (\mathbf{q}_1 + \mathbf{q}_2)/\rho(f)$. Mass and momentum share their
fluxes, so a heavy drop keeps its speed through a light gas. The sweeps conserve
momentum exactly with `NO_1D_COMPRESSION`, and otherwise to the order of the
scheme. Slopes are limited by `u.x.gradient`.

Reference: Rudman, Int. J. Numer. Methods Fluids 28 (1998). */

/**
On a tree, cells split and merge without changing their momentum. */

#if TREE
// The velocity at which this cell has the momentum of its children.
static inline double tegu_merged_velocity (Point point, scalar s)
{
  double momentum = 0.;
  foreach_child()
    momentum += cm[]*rho (f[])*s[];
  return momentum/(1 << dimension)/((cm[] + SEPS)*rho (f[]));
}

static void momentum_restriction (Point point, scalar s)
{
  s[] = tegu_merged_velocity (point, s);
}

static void momentum_refine (Point point, scalar s)
{
  refine_bilinear (point, s);
  double missing = s[] - tegu_merged_velocity (point, s);
  foreach_child()
    s[] += missing;
}
#endif

event defaults (i = 0)
{
  stokes = true;
#if TREE
  scalar first_declared = {0};
  tegu_refine_before (f, first_declared);
  for (scalar s in (scalar *){u}) {
    s.depends = list_add (s.depends, f);
    s.prolongation = s.refine = momentum_refine;
    s.restriction = momentum_restriction;
  }
#endif
}

// With `stokes`, the solver no longer limits the step by itself.
event stability (i++)
  dtmax = timestep (uf, dtmax);

static inline double tegu_phase_density (double fraction, bool second)
{
  double share = clamp (fraction, 0., 1.);
  return second ? (1. - share)*rho2 : share*rho1;
}

// The condition on a momentum, from the ghosts of f and u. `point` is the ghost cell.
foreach_dimension()
static double tegu_ghost_momentum_x (Point inner, Point point, scalar s, bool * data)
{
  NOT_UNUSED (inner);
  NOT_UNUSED (data);
  return tegu_phase_density (f[], s.inverse)*u.x[];
}

foreach_dimension()
static scalar tegu_new_momentum_x (bool second)
{
  scalar q = new scalar;
  q.inverse = second;
#if TREE
  q.depends = list_add (q.depends, f);
#endif
  q.gradient = u.x.gradient;
  for (int side = 0; side < nboundary; side++)
    if (q.boundary[side] != periodic_bc)
      q.boundary[side] = tegu_ghost_momentum_x;
  return q;
}

static void tegu_advect_momentum (int step)
{
  vector q1, q2;
  foreach_dimension()
    q1.x = tegu_new_momentum_x (false), q2.x = tegu_new_momentum_x (true);
  boundary ((scalar *){u});
  foreach()
    foreach_dimension() {
      q1.x[] = tegu_phase_density (f[], false)*u.x[];
      q2.x[] = tegu_phase_density (f[], true)*u.x[];
    }

  scalar * momenta = (scalar *){q1, q2}, * others = f.tracers;
  f.tracers = list_concat (others, momenta);
  vof_advection ({f}, step);
  free (f.tracers);
  f.tracers = others;

  foreach()
    foreach_dimension()
      u.x[] = (q1.x[] + q2.x[])/rho (f[]);
  delete (momenta);
}

/**
This event runs before that of [vof.h](../vof.h), which must not move `f` again: the
list is hidden until the next event. */

static scalar * tegu_hidden_interfaces = NULL;

event vof (i++)
{
  tegu_advect_momentum (i);
  for (scalar c in interfaces)
    if (c.i != f.i)
      vof_advection ({c}, i);
#ifdef contact_angle
  tegu_renew_heights();
#endif
  tegu_hidden_interfaces = interfaces;
  interfaces = NULL;
}

event tracer_advection (i++)
  interfaces = tegu_hidden_interfaces;
