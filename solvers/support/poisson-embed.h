/**
# The Poisson operator around a solid

A cut cell also has the flux through the [solid's surface](../embed.h). Several unknowns can be
solved for together, each with its own $\lambda$, so that they share their passes over the grid. */

// The unknowns of a cell share the geometry of the usual flux.
static inline TeguWall tegu_shared_wall (Point point, (const) face vector alpha, TeguWallFlux flux)
{
  TeguWall wall = {0., {0, 1, 0, {0., 0., 0.}, {0., 0., 0.}}};
  if (flux == embed_flux)
    wall = tegu_wall (point, alpha);
  return wall;
}

static inline double tegu_flux_of (Point point, scalar s, (const) face vector alpha,
                                   TeguWallFlux flux, TeguWall wall, double * known)
{
  *known = 0.;
  return flux == embed_flux ? tegu_wall_flux (point, s, wall, known) :
    flux ? flux (point, s, alpha, known) : 0.;
}

static double tegu_poisson_residual (scalar * al, scalar * bl, scalar * resl, void * data)
{
  const struct Poisson * problem = (const struct Poisson *) data;
  (const) face vector alpha = problem->alpha;
  scalar only = problem->lambda, * one = {only};
  scalar * lambdas = problem->tegu_lambdas ? problem->tegu_lambdas : one;
  TeguWallFlux wall_flux = problem->embed_flux;
  foreach() {
    const TeguWall wall = tegu_shared_wall (point, alpha, wall_flux);
    scalar a, b, lambda, res;
    for (a, b, lambda, res in al, bl, lambdas, resl) {
      double known, own = tegu_flux_of (point, a, alpha, wall_flux, wall, &known);
      res[] = b[] - lambda[]*a[] - tegu_net_inflow (point, a, alpha) + known + own*a[];
    }
  }
  return TEGU_UNMEASURED;
}

/**
A *throat* is a face less open than both of its cells. Its resistance does not double with the size
of the cells, as that of other faces does. A coarse level that took it so would move a pocket behind
it twice too far, and the cycle could diverge. So there a narrow throat counts up to twice. This is
what it adds to `alpha`. */

foreach_dimension()
static inline double tegu_throat_x (Point point, (const) face vector alpha, int i)
{
  double room = fmin (cs[i-1], cs[i]);
  return fs.x[i] < room ? alpha.x[i]*(1. - fs.x[i]/room) : 0.;
}

#define tegu_may_have_throats() (tegu_is_cut (cs[]) && !is_leaf (cell))

// Adds the weights of a cell's neighbours in a sweep to `diagonal`, and their part to `pull`.
static inline void tegu_add_neighbours (Point point, scalar e, (const) face vector alpha,
                                        double * pull, double * diagonal)
{
  const bool widens = tegu_may_have_throats();
  foreach_dimension() {
    double low = alpha.x[], high = alpha.x[1];
    if (widens)
      low += tegu_throat_x (point, alpha, 0), high += tegu_throat_x (point, alpha, 1);
    *pull += low*e[-1] + high*e[1], *diagonal += low + high;
  }
}

static inline double tegu_relaxed_value (Point point, scalar e, scalar r, (const) face vector alpha,
                                         (const) scalar lambda, TeguWallFlux wall_flux)
{
  double known = 0., own = wall_flux ? wall_flux (point, e, alpha, &known) : 0.;
  double pull = - sq (Delta)*(r[] + known), diagonal = sq (Delta)*(own - lambda[]);
  tegu_add_neighbours (point, e, alpha, &pull, &diagonal);
  return diagonal != 0. ? pull/diagonal : 0.;
}

/**
The flux through the surface reads cells of both colours. A device loop sees their old values. On
CPU grids the new ones wait in `next`, so that the result is the same in any order. */

static void tegu_plain_half_sweep (scalar * al, scalar * bl, const struct Poisson * problem,
                                   TeguHalfSweep half)
{
  (const) face vector alpha = problem->alpha;
  scalar only = problem->lambda, * one = {only};
  scalar * lambdas = problem->tegu_lambdas ? problem->tegu_lambdas : one;
  TeguWallFlux wall_flux = problem->embed_flux;
#if _GPU
  scalar * next = al;
#else
  scalar * next = list_clone (al);
#endif
  tegu_sweep (half, {
      scalar e, r, lambda, relaxed;
      for (e, r, lambda, relaxed in al, bl, lambdas, next)
        relaxed[] = tegu_relaxed_value (point, e, r, alpha, lambda, wall_flux);
    });
#if !_GPU
  tegu_sweep (half, {
      scalar e, relaxed;
      for (e, relaxed in al, next)
        e[] = relaxed[];
    });
  tegu_delete_clones (next);
#endif
}

/**
## Sweeps of one level

The flux through the surface costs many times the rest, so it has a loop of its own, where it joins
the right-hand side. For each unknown, `pulls` receives that, and `owns` the cell's own weight apart
from its faces. A negative `colour` means both. */

static void tegu_prepare_sweep (scalar * al, scalar * bl, scalar * pulls, scalar * owns,
                                const struct Poisson * problem, int l, int colour)
{
  (const) face vector alpha = problem->alpha;
  scalar only = problem->lambda, * one = {only};
  scalar * lambdas = problem->tegu_lambdas ? problem->tegu_lambdas : one;
  TeguWallFlux wall_flux = problem->embed_flux;
  foreach_level (l)
    if (tegu_parity() != 1 - colour) {
      const TeguWall wall = tegu_shared_wall (point, alpha, wall_flux);
      scalar e, r, lambda, pull, weight;
      for (e, r, lambda, pull, weight in al, bl, lambdas, pulls, owns) {
        double known, own = tegu_flux_of (point, e, alpha, wall_flux, wall, &known);
        pull[] = - sq (Delta)*(r[] + known), weight[] = sq (Delta)*(own - lambda[]);
      }
    }
}

static void tegu_prepared_half_sweep (scalar * al, scalar * pulls, scalar * owns,
                                      (const) face vector alpha, int l, int colour)
{
  foreach_level (l)
    if (tegu_parity() == colour) {
      scalar e, pull, weight;
      for (e, pull, weight in al, pulls, owns) {
        double total = pull[], diagonal = weight[];
        tegu_add_neighbours (point, e, alpha, &total, &diagonal);
        e[] = diagonal != 0. ? total/diagonal : 0.;
      }
    }
}

/**
One flux serves both colours where [the stiffness](support/sweeps.h) of the level is low. Above
that, a flux that lags by half a sweep costs more cycles than it saves. It saves more on a tree,
where its loop is a launch of its own. */

#if TREE
# define TEGU_SHARES_FLUX_BELOW 4.
#else
# define TEGU_SHARES_FLUX_BELOW 0.5
#endif

static void tegu_sweep_around_solid (scalar * al, scalar * bl, const struct Poisson * problem, int l,
                                     int sweeps)
{
  const bool shared = !problem->embed_flux ||
    ldexp (problem->tegu_stiffness, 2*(l - depth())) < TEGU_SHARES_FLUX_BELOW;
  scalar * pulls = list_clone (al), * owns = list_clone (al);
  for (int half = 0; half < 2*sweeps; half++) {
    if (half % 2 == 0 || tegu_has_periodic_ghosts())
      tegu_fill_sides (al, l);
    if (half % 2 == 0 || !shared)
      tegu_prepare_sweep (al, bl, pulls, owns, problem, l, shared ? -1 : half % 2);
    tegu_prepared_half_sweep (al, pulls, owns, problem->alpha, l, half % 2);
  }
  tegu_delete_clones (owns), tegu_delete_clones (pulls);
}
