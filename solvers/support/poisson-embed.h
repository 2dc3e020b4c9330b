/**
# The Poisson operator around a solid

A cut cell also has the flux through the [solid's surface](../embed.h). Several unknowns can be
solved for together, each with its own $\lambda$, so that they share their passes over the grid. */

static double tegu_poisson_residual (scalar * al, scalar * bl, scalar * resl, void * data)
{
  const struct Poisson * problem = (const struct Poisson *) data;
  (const) face vector alpha = problem->alpha;
  scalar only = problem->lambda, * one = {only};
  scalar * lambdas = problem->tegu_lambdas ? problem->tegu_lambdas : one;
  TeguWallFlux wall_flux = problem->embed_flux;
  foreach() {
    scalar a, b, lambda, res;
    for (a, b, lambda, res in al, bl, lambdas, resl) {
      double known = 0., own = wall_flux ? wall_flux (point, a, alpha, &known) : 0.;
      res[] = b[] - lambda[]*a[] - tegu_net_inflow (point, a, alpha) + known + own*a[];
    }
  }
  return TEGU_UNMEASURED;
}

static inline double tegu_relaxed_value (Point point, scalar e, scalar r, (const) face vector alpha,
                                         (const) scalar lambda, TeguWallFlux wall_flux)
{
  double known = 0., own = wall_flux ? wall_flux (point, e, alpha, &known) : 0.;
  double pull = - sq (Delta)*(r[] + known), diagonal = sq (Delta)*(own - lambda[]);
  foreach_dimension()
    pull += alpha.x[]*e[-1] + alpha.x[1]*e[1], diagonal += alpha.x[] + alpha.x[1];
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
