/**
# Bell--Colella--Glaz advection

A tracer $f$ carried by face velocities $u_f$ obeys
$$ \partial_t f + \nabla\cdot(u_f f) = 0. $$
The flux through a face takes $f$ at the half step, from a Taylor expansion about the centre of the
upwind cell. Along x, with the Courant number $c = u \Delta t/\Delta$,
$$ f^{n+1/2} = f + \frac{\Delta}{2} (\pm 1 - c) \, \partial_x f
   - \frac{\Delta t}{2} (v \, \partial_y f + w \, \partial_z f) + \frac{\Delta t}{2} s. $$
The normal slope is centred, or limited by `f.gradient`. The transverse slopes are upwind. A source
$s$ enters this prediction only: adding it to $f$ is left to the caller.

The scheme is conservative, second order in space and time, and stable up to a Courant number of
about 1. Without a limiter it overshoots at sharp fronts.

Reference: Bell, Colella and Glaz (1989), J. Comput. Phys. 85, 257--283. */

#include "support/stencils.h"

/**
$v \Delta \, \partial_y f$, from the velocity and three values in a row. */

static inline double tegu_upwind_change (double speed, double before, double here, double after)
{
  return speed*(speed < 0. ? after - here : here - before);
}

/**
The mean velocity in a cell, from the fluxes and the areas of two opposite faces. */

static inline double tegu_mean_speed (double flux0, double flux1, double area0, double area1)
{
  return area0 != 0. && area1 != 0. ? (flux0 + flux1)/(area0 + area1) : 0.;
}

void tracer_fluxes (scalar f, face vector uf, face vector flux, double dt, (const) scalar src)
{
#if TEGU_STORES_SLOPES
  vector slope[];
  tegu_normal_conditions_only (slope);
  foreach()
    foreach_dimension()
      slope.x[] = tegu_stored_slope_x (point, f);
#endif

  foreach_face() {
    double courant = dt*uf.x[]/(fm.x[]*Delta + SEPS);
    bool ahead = courant > 0.;
    double centre = tegu_upwind (ahead, f, 0), across = 0.;
#if dimension > 1
    double v = tegu_mean_speed (tegu_upwind (ahead, uf.y, 0), tegu_upwind (ahead, uf.y, 1),
                                tegu_upwind (ahead, fm.y, 0), tegu_upwind (ahead, fm.y, 1));
    across += tegu_upwind_change (v, tegu_upwind (ahead, f, -1), centre, tegu_upwind (ahead, f, 1));
#endif
#if dimension > 2
    double w = tegu_mean_speed (tegu_upwind (ahead, uf.z, 0), tegu_upwind (ahead, uf.z, 0, 1),
                                tegu_upwind (ahead, fm.z, 0), tegu_upwind (ahead, fm.z, 0, 1));
    across += tegu_upwind_change (w, tegu_upwind (ahead, f, 0, -1), centre,
                                  tegu_upwind (ahead, f, 0, 1));
#endif
    double along = ((ahead ? 1. : -1.) - courant)*tegu_upwind_slope (ahead, f, slope.x, -1.);
    flux.x[] = uf.x[]*(centre + (along - across*(dt/Delta))/2. + (src[-1] + src[])*dt/4.);
  }
}

static void tegu_advect (scalar f, face vector uf, double dt, (const) scalar src)
{
  face vector flux[];
  tegu_no_conditions ((scalar *){flux});
  tracer_fluxes (f, uf, flux, dt, src);
#if EMBED
  update_tracer (f, uf, flux, dt);
#else
  foreach() {
    double inflow = 0.;
    foreach_dimension()
      inflow += flux.x[] - flux.x[1];
    f[] += inflow*(dt/(Delta*cm[]));
  }
#endif
}

/**
Advances each tracer by `dt`. `src` is NULL, or lists one source for each tracer. */

void advection (scalar * tracers, face vector u, double dt, scalar * src = NULL)
{
  assert (!src || list_len (src) == list_len (tracers));
  int index = 0;
  for (scalar f in tracers) {
    scalar source = zeroc;
    if (src)
      source = src[index++];
    tegu_advect (f, u, dt, source);
  }
}
