/**
# Incompressible Navier--Stokes flow, with velocities at cell centres

$$ \partial_t u + \nabla\cdot(u \otimes u)
   = \frac{1}{\rho} \left[ - \nabla p + \nabla\cdot(2 \mu D) \right] + a,
   \qquad \nabla\cdot u = 0, $$
where $D = (\nabla u + \nabla u^T)/2$. With $g = a - \nabla p/\rho$ from the last step, a step is:

1. `advection_term`: predict face velocities at the half step, make them free of divergence with the
   pressure `pf`, and [advect](../bcg.h) $u$ with them.
2. `viscous_term`: add $\Delta t \, g$, [diffuse](../viscosity.h) implicitly, take $\Delta t \, g$
   away again.
3. `acceleration`: average $u$ onto faces and add $\Delta t \, a$, giving `uf`.
4. `projection`: [solve](../poisson.h) for the $p$ that makes `uf` free of divergence, average the
   new $g$ from faces to centres, and add $\Delta t \, g$ to $u$.

`uf` is then free of divergence to within `TOLERANCE`, and $u$ approximately so. Since $a$ and
$\nabla p$ meet on faces, a force that is a gradient is balanced exactly. The scheme is second order
in space; in time, advection is second order and viscosity first order. The sides are slip walls
unless the program says otherwise.

References: Bell, Colella and Glaz (1989), J. Comput. Phys. 85, 257--283; Popinet (2009), J. Comput.
Phys. 228, 5838--5866. */

#include "run.h"
#include "timestep.h"
#include "bcg.h"
#if EMBED
# include "viscosity-embed.h"
#else
# include "viscosity.h"
#endif

scalar p[];
vector u[], g[];
scalar pf[];
face vector uf[];

/**
`mu` is $f_m \mu$, `alpha` is $f_m/\rho$ and `rho` is $c_m \rho$. Each stays a constant until the
program points it at a field. `stokes` drops the advection term. */

(const) face vector mu = zerof, a = zerof, alpha = unityf;
(const) scalar rho = unity;
bool stokes = false;

mgstats mgp = {0}, mgpf = {0}, mgu = {0};
double dtmax;

/**
## Boundary conditions

Nothing crosses a wall if the pressure gradient cancels the acceleration there. */

#if EMBED
# define neumann_pressure(i) \
  (a.n[i]*(alpha.n[i] != 0. ? fm.n[i]/alpha.n[i] : rho[]/(cm[] + SEPS)))
#else
# define neumann_pressure(i) (a.n[i]*fm.n[i]/alpha.n[i])
#endif

p[left] = neumann (- neumann_pressure (0));
p[right] = neumann (neumann_pressure (ghost));
#if dimension > 1
p[top] = neumann (neumann_pressure (ghost));
# if AXI
uf.n[bottom] = 0.;
uf.t[bottom] = dirichlet (0);
# else
p[bottom] = neumann (- neumann_pressure (0));
# endif
#endif
#if dimension > 2
p[back] = neumann (- neumann_pressure (0));
p[front] = neumann (neumann_pressure (ghost));
#endif

/**
## The parts of a step

The face velocity at the half step comes from the same upwind expansion as in [bcg.h](../bcg.h),
with $g$ as the source. */

#if EMBED // nothing is carried along a face from a cell that a solid closes on either side
# define tegu_passing_speed(speed, area, j, k) \
  (tegu_upwind (ahead, area, 0) != 0. && tegu_upwind (ahead, area, j, k) != 0. ? \
   tegu_upwind (ahead, speed, 0) : 0.)
#else
# define tegu_passing_speed(speed, area, j, k) tegu_upwind (ahead, speed, 0)
#endif

void prediction (void)
{
#if TEGU_STORES_SLOPES
  vector slope[];
  tegu_slope_of_normal_conditions (slope);
  foreach()
    foreach_dimension()
      slope.x[] = tegu_stored_slope_x (point, u.x);
#endif

  foreach_face() {
    double courant = (u.x[-1] + u.x[])/2.*(dt/Delta);
    bool ahead = courant > 0.;
    double centre = tegu_upwind (ahead, u.x, 0), across = 0.;
#if dimension > 1
    across += tegu_upwind_change (tegu_passing_speed (u.y, fm.y, 1, 0),
                                  tegu_upwind (ahead, u.x, -1), centre,
                                  tegu_upwind (ahead, u.x, 1));
#endif
#if dimension > 2
    across += tegu_upwind_change (tegu_passing_speed (u.z, fm.z, 0, 1),
                                  tegu_upwind (ahead, u.x, 0, -1), centre,
                                  tegu_upwind (ahead, u.x, 0, 1));
#endif
    double along = ((ahead ? 1. : -1.) - courant)*tegu_upwind_slope (ahead, u.x, slope.x, 1.);
    uf.x[] = fm.x[]*(centre + (along - across*(dt/Delta))/2. + (g.x[-1] + g.x[])*dt/4.);
  }
}

static void correction (double dt)
{
  foreach()
    foreach_dimension()
      u.x[] += dt*g.x[];
}

void centered_gradient (scalar p, vector g)
{
  face vector net[];
  tegu_no_conditions ((scalar *){net});
  foreach_face()
    net.x[] = fm.x[]*a.x[] - alpha.x[]*(p[] - p[-1])/Delta;
  foreach()
    foreach_dimension()
      g.x[] = (net.x[] + net.x[1])/(fm.x[] + fm.x[1] + SEPS);
}

/**
## Between levels

New fine faces stay free of divergence. Beside a [solid](../embed.h), interpolation uses fluid cells
only, and the pressure there is taken to be in balance with the acceleration. */

#if TREE && EMBED
void pressure_embed_gradient (Point point, scalar p, coord * g)
{
  NOT_UNUSED (p);
  double density = rho[]/(cm[] + SEPS);
  foreach_dimension()
    g->x = density*(a.x[] + a.x[1])/2.;
}
#endif

static void tegu_set_flow_transfers (void)
{
#if TREE && EMBED
  uf.x.refine = refine_face;
  foreach_dimension()
    uf.x.prolongation = refine_embed_face_x;
  p.embed_gradient = pf.embed_gradient = pressure_embed_gradient;
  for (scalar s in {p, pf, u, g}) {
    s.depends = list_add (s.depends, cs);
    s.prolongation = s.refine = refine_embed_linear;
    s.restriction = restriction_embed_linear;
  }
#elif TREE
  uf.x.refine = refine_face_solenoidal;
#elif MULTIGRID && TEGU_EMBED
  for (scalar s in {p, pf, u, g})
    s.refine = refine_embed_linear;
#endif
}

/**
## Events

A program's event of the same name runs before the one here. The empty ones only fix the order. */

event defaults (i = 0)
{
  CFL = 0.8;
  mgp = mgpf = mgu = (mgstats){0};
  p.nodump = pf.nodump = true;
  tegu_keep_fields ({p, pf}); // each solve starts from the last one's result
  tegu_keep_mgstats (mgp), tegu_keep_mgstats (mgpf), tegu_keep_mgstats (mgu);
  tegu_keep ("dtmax", dtmax);
  tegu_set_flow_transfers();

  if (alpha.x.i == unityf.x.i)
    alpha = fm, rho = cm;
  else if (!is_constant (alpha.x)) {
    face vector unit_density = alpha;
    foreach_face()
      unit_density.x[] = fm.x[];
  }
}

event default_display (i = 0);

event init (i = 0)
{
  if (tegu_is_resumed ((scalar *){u, uf, alpha, rho}))
    return 0;
  foreach_face()
    uf.x[] = fm.x[]*face_value (u.x, 0);
  event ("properties");
  dtmax = DT;
  event ("stability");
}

event set_dtmax (i++, last)
{
  dtmax = DT;
}

event stability (i++, last)
{
  dt = dtnext (stokes ? dtmax : timestep (uf, dtmax));
}

event vof (i++, last);

event tracer_advection (i++, last);

event tracer_diffusion (i++, last);

event properties (i++, last);

event advection_term (i++, last)
{
  if (!stokes) {
    prediction();
    mgpf = project (uf, pf, alpha, dt/2., mgpf.nrelax);
    advection ((scalar *){u}, uf, dt, (scalar *){g});
  }
}

event viscous_term (i++, last)
{
  if (!is_constant (mu.x) || constant (mu.x) != 0.) {
    correction (dt);
    mgu = viscosity (u, mu, rho, dt, mgu.nrelax);
    correction (- dt);
  }
  // The `acceleration` events each add their share.
  if (!is_constant (a.x)) {
    face vector total = a;
    foreach_face()
      total.x[] = 0.;
  }
}

event acceleration (i++, last)
{
  foreach_face()
    uf.x[] = fm.x[]*(face_value (u.x, 0) + dt*a.x[]);
}

event projection (i++, last)
{
  mgp = project (uf, p, alpha, dt, mgp.nrelax);
  centered_gradient (p, g);
  correction (dt);
}

event end_timestep (i++, last);

/**
A program's `adapt` event comes last in the step, and the properties then follow the new mesh. */

#if TREE
event adapt (i++, last)
{
# if EMBED
  fractions_cleanup (cs, fs);
  foreach_face()
    if (fs.x[] == 0.)
      uf.x[] = 0.;
# endif
  event ("properties");
}
#endif
