/**
# The correction to a Poisson problem, on one level

On coarse levels, filling ghosts after each sweep would be most of the work. So the ghosts of the
correction stay at zero, and [the multiple $c$](support/sweeps.h) of a cell that its ghost would
hold goes into the weight of that cell.

A fixed ghost value, $c = 0$, holds half a *fine* cell outside the domain. `fixed` is the $c$ that
puts it there on a coarser level too. */

static inline double tegu_on_this_level (double c, double fixed)
{
  return c == 0. ? fixed : c;
}

/**
The inverse of the diagonal. `reflected` receives the sum of the $c$ on the two sides across each
direction. */

static inline double tegu_poisson_gain (Point point, scalar e, (const) face vector alpha,
                                        (const) scalar lambda, double fixed, coord * reflected)
{
  TeguIndex index = tegu_cell_index();
  double diagonal = - lambda[]*sq (Delta);
  foreach_dimension() {
    double low = 0., high = 0.;
    if (tegu_has_wall (e, left) && index.x == 0)
      low = tegu_on_this_level (tegu_reflection (e, left, neighborp(-1)), fixed);
    if (tegu_has_wall (e, right) && index.x == point.n.x - 1)
      high = tegu_on_this_level (tegu_reflection (e, right, neighborp(1)), fixed);
    diagonal += alpha.x[]*(1. - low) + alpha.x[1]*(1. - high);
#if EMBED
    if (tegu_may_have_throats())
      diagonal += tegu_throat_x (point, alpha, 0)*(1. - low) +
        tegu_throat_x (point, alpha, 1)*(1. - high);
#endif
    reflected->x = low + high;
  }
  return diagonal != 0. ? 1./diagonal : 0.;
}

#if TREE
static void tegu_poisson_start (const TeguMultigrid * mg, scalar * da, scalar gain, int l)
{
  struct Poisson * problem = (struct Poisson *) mg->data;
  (const) face vector alpha = problem->alpha;
  (const) scalar lambda = problem->lambda;
  scalar e = da[0];
  if (l > problem->tegu_gained) {
    foreach_level (l) {
      coord reflected;
      gain[] = tegu_poisson_gain (point, e, alpha, lambda, 0., &reflected);
    }
    problem->tegu_gained = l;
  }
  tegu_start_level (mg, da, l);
}

#else
/**
Bilinear interpolation from the coarser level. Along each direction the parent weighs `own`, and its
nearer neighbour `next`: 3 and 1 in a uniform medium. */

#define tegu_line(j, k) (own.x*coarse(s,0,j,k) + next.x*coarse(s,child.x,j,k))
#define tegu_plane(k) (own.y*tegu_line (0, k) + next.y*tegu_line (child.y, k))

static inline double tegu_interpolate_correction (Point point, scalar s, coord own, coord next)
{
#if EMBED
  if (!tegu_has_coarse_fluid (point))
    return coarse(s);
#endif
#if dimension == 1
  return tegu_line (0, 0)/4.;
#elif dimension == 2
  return tegu_plane (0)/16.;
#else
  return (own.z*tegu_plane (0) + next.z*tegu_plane (child.z))/64.;
#endif
}

#undef tegu_line
#undef tegu_plane

/**
The correction changes most where it is conducted least. So a neighbour behind a poor conductor
weighs less, by the resistances on the way to it. Else the slope of the pressure in water would be
continued into the air, where it leaves a thousand times the residual. */

foreach_dimension()
static inline double tegu_neighbour_weight_x (Point point, (const) face vector alpha)
{
  if (is_constant (alpha.x))
    return 1.;
#if EMBED // only the fluid's own conductivity counts: the cycle would underrate a narrow gap
  if (alpha.x.i == fs.x.i || alpha.x.i == fm.x.i)
    return 1.;
  double low = alpha.x[]*fs.x[1], high = alpha.x[1]*fs.x[];
#else
  double low = alpha.x[], high = alpha.x[1];
#endif
  double inner = child.x > 0 ? low : high, outer = child.x > 0 ? high : low;
  return outer < inner ? 4.*outer/(outer + 3.*inner) : 1.;
}

/**
Sets the first guess of the correction, and `gain` unless it is a constant. */

static void tegu_poisson_start (const TeguMultigrid * mg, scalar * da, scalar gain, int l)
{
  (const) face vector alpha = ((const struct Poisson *) mg->data)->alpha;
  (const) scalar lambda = ((const struct Poisson *) mg->data)->lambda;
  scalar e = da[0];
  bool coarsest = l == mg->coarsest;
  double coarsening = 1 << (depth() - l), fixed = (1. - coarsening)/(1. + coarsening);
  if (coarsest)
    reset ({e}, 0.);
  else
    tegu_fill_periodic_sides (e, l - 1);
  foreach_level (l) {
    coord reflected = {0., 0., 0.}, own = {0., 0., 0.}, next = {0., 0., 0.};
    if (!is_constant (gain))
      gain[] = tegu_poisson_gain (point, e, alpha, lambda, fixed, &reflected);
    foreach_dimension() {
      next.x = tegu_neighbour_weight_x (point, alpha);
      own.x = 4. - next.x + next.x*reflected.x;
    }
    e[] = coarsest ? 0. : tegu_interpolate_correction (point, e, own, next);
  }
}

// With constant coefficients and no walls all cells have one diagonal. Otherwise this gives 0.
static double tegu_common_diagonal (const struct Poisson * problem, scalar e, int l)
{
  (const) face vector alpha = problem->alpha;
  (const) scalar lambda = problem->lambda;
  if (!is_constant (alpha.x) || !is_constant (lambda) || nboundary > 2*dimension)
    return 0.;
  for (int side = 0; side < nboundary; side++)
    if (e.boundary[side] != periodic_bc)
      return 0.;
  double diagonal = - constant (lambda)*sq (ldexp (L0/Dimensions.x, - l));
  foreach_dimension()
    diagonal += 2.*constant (alpha.x);
  return diagonal;
}
#endif

static void tegu_poisson_half_sweep (scalar e, scalar r, (const) scalar gain,
                                     (const) face vector alpha, int l, int colour, double weight)
{
  tegu_fill_periodic_sides (e, l);
#if EMBED // the finest level, which is most of the work, need not read the solid
  const bool has_throats = l < depth();
#endif
  foreach_level (l)
    if (tegu_parity() == colour) {
      double pull = - sq (Delta)*r[];
      foreach_dimension()
        pull = pull + alpha.x[]*e[-1] + alpha.x[1]*e[1];
#if EMBED
      if (has_throats && tegu_may_have_throats())
        foreach_dimension()
          pull += tegu_throat_x (point, alpha, 0)*e[-1] + tegu_throat_x (point, alpha, 1)*e[1];
#endif
      e[] += weight*(gain[]*pull - e[]);
    }
}

/**
A masked cell may be the ghost of several cells, and the flux through a solid's surface reads
ghosts. Both need them filled before each sweep. */

static inline bool tegu_needs_real_ghosts (const struct Poisson * problem)
{
  NOT_UNUSED (problem);
  bool needed = false;
#if EMBED
  needed = problem->embed_flux || problem->tegu_lambdas;
#endif
#if TREE
  needed = needed || tegu_has_mask();
#endif
  return needed;
}

static void tegu_poisson_plain_level (const TeguMultigrid * mg, scalar * da, int l)
{
  const struct Poisson * problem = (const struct Poisson *) mg->data;
  tegu_start_level (mg, da, l);
  int sweeps = tegu_useful_sweeps (mg->nrelax, problem->tegu_stiffness, l);
#if EMBED
  tegu_sweep_around_solid (da, mg->res, problem, l, sweeps);
#else
  for (int half = 0; half < 2*sweeps; half++) {
    if (half % 2 == 0 || tegu_has_periodic_ghosts())
      tegu_fill_sides (da, l);
    tegu_plain_half_sweep (da, mg->res, problem, (TeguHalfSweep){l, half & 1, false});
  }
#endif
}

static void tegu_poisson_sweep_level (const TeguMultigrid * mg, scalar * da, scalar gain, int l)
{
  const struct Poisson * problem = (const struct Poisson *) mg->data;
  tegu_poisson_start (mg, da, gain, l);
  TeguSweeps sweeps = tegu_plan_sweeps (mg->nrelax, problem->tegu_stiffness, l);
  for (int half = 0; half < sweeps.half_sweeps; half++)
    tegu_poisson_half_sweep (da[0], mg->res[0], gain, problem->alpha, l, half & 1,
                             tegu_sweep_weight (sweeps, half));
}

static void tegu_poisson_fast_level (const TeguMultigrid * mg, scalar * da, int l)
{
  const struct Poisson * problem = (const struct Poisson *) mg->data;
#if TREE
  tegu_poisson_sweep_level (mg, da, problem->tegu_gain, l);
#else
  double diagonal = tegu_common_diagonal (problem, da[0], l);
  if (diagonal != 0.) {
    const scalar gain[] = 1./diagonal;
    tegu_poisson_sweep_level (mg, da, gain, l);
  }
  else {
    scalar gain[];
    tegu_poisson_sweep_level (mg, da, gain, l);
  }
#endif
}

static void tegu_poisson_level (const TeguMultigrid * mg, scalar * da, int l)
{
#if TREE // a program's `minlevel` may pass over leaves, which then relax with that level
  if (l == mg->coarsest && l > tegu_shallowest_leaf())
    tegu_mg_level (mg, da, l);
  else
#endif
  if (tegu_needs_real_ghosts ((const struct Poisson *) mg->data))
    tegu_poisson_plain_level (mg, da, l);
  else
    tegu_poisson_fast_level (mg, da, l);
}
