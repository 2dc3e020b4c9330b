/**
# The Poisson operator around a solid

A cut cell also has the flux through the [solid's surface](../embed.h). Several unknowns can be
solved for together, each with its own $\lambda$, so that they share their passes over the grid. */

#if TEGU_EMBED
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
#else
// The program has its own embed.h, whose flux is of one piece.
typedef int TeguWall;

# define tegu_shared_wall(point, alpha, flux) 0

static inline double tegu_flux_of (Point point, scalar s, (const) face vector alpha,
                                   TeguWallFlux flux, TeguWall wall, double * known)
{
  NOT_UNUSED (wall);
  *known = 0.;
  return flux ? flux (point, s, alpha, known) : 0.;
}
#endif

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
                                        bool has_throats, double * pull, double * diagonal)
{
  const bool widens = has_throats && tegu_may_have_throats();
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
  tegu_add_neighbours (point, e, alpha, true, &pull, &diagonal);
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

The flux through the surface costs many times the rest, so it has a loop of its own, which reads
nothing but `cs` outside cut cells. For each unknown, `walls` receives the part that comes from
other cells. A negative `colour` means both. If `gains` is not NULL, it receives the inverse of the
diagonal, which holds for all the sweeps of the level. */

static void tegu_prepare_sweep (scalar * al, scalar * walls, scalar * gains,
                                const struct Poisson * problem, int l, int colour)
{
  (const) face vector alpha = problem->alpha;
  scalar only = problem->lambda, * one = {only};
  scalar * lambdas = problem->tegu_lambdas ? problem->tegu_lambdas : one;
  TeguWallFlux wall_flux = problem->embed_flux;
  scalar * kept = gains ? gains : walls;
  foreach_level (l)
    if (tegu_parity() != 1 - colour) {
      const TeguWall wall = tegu_shared_wall (point, alpha, wall_flux);
      scalar e, lambda, through_wall, gain;
      for (e, lambda, through_wall, gain in al, lambdas, walls, kept) {
        double known, own = tegu_flux_of (point, e, alpha, wall_flux, wall, &known);
        through_wall[] = known;
        if (gains) {
          double pull = 0., diagonal = sq (Delta)*(own - lambda[]);
          tegu_add_neighbours (point, e, alpha, true, &pull, &diagonal);
          gain[] = diagonal != 0. ? 1./diagonal : 0.;
        }
      }
    }
}

static void tegu_prepared_half_sweep (scalar * al, scalar * bl, scalar * walls, scalar * gains,
                                      (const) face vector alpha, int l, int colour)
{
  const bool has_throats = l < depth();
  foreach_level (l)
    if (tegu_parity() == colour) {
      scalar e, r, through_wall, gain;
      for (e, r, through_wall, gain in al, bl, walls, gains) {
        double pull = - sq (Delta)*(r[] + through_wall[]), diagonal = 0.;
        tegu_add_neighbours (point, e, alpha, has_throats, &pull, &diagonal);
        e[] = gain[]*pull;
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
# define TEGU_SHARES_FLUX_BELOW 0.125
#endif

static void tegu_sweep_around_solid (scalar * al, scalar * bl, const struct Poisson * problem, int l,
                                     int sweeps)
{
  const bool shared = !problem->embed_flux ||
    ldexp (problem->tegu_stiffness, 2*(l - depth())) < TEGU_SHARES_FLUX_BELOW;
  scalar * walls = list_clone (al), * gains = list_clone (al);
  for (int half = 0; half < 2*sweeps; half++) {
    if (half % 2 == 0 || tegu_has_periodic_ghosts())
      tegu_fill_sides (al, l);
    if (half == 0)
      tegu_prepare_sweep (al, walls, gains, problem, l, -1);
    else if (problem->embed_flux && (half % 2 == 0 || !shared))
      tegu_prepare_sweep (al, walls, NULL, problem, l, shared ? -1 : half % 2);
    tegu_prepared_half_sweep (al, bl, walls, gains, problem->alpha, l, half % 2);
  }
  tegu_delete_clones (gains), tegu_delete_clones (walls);
}
