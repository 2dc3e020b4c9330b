/**
# Non-hydrostatic flow in layers

Included after [hydro.h](hydro.h), this adds the vertical velocity $w_k$ of each layer, and the part
$\phi$ of the pressure that is not hydrostatic:
$$ \partial_t (h u)_k + \nabla\cdot(h u \otimes u)_k
   = - g h_k \nabla\eta - \nabla(h \phi)_k + [\phi \nabla z]_k, $$
$$ \partial_t (h w)_k + \nabla\cdot(h w u)_k = - [\phi]_k, \qquad
   \nabla\cdot(h u)_k + [w - u \cdot \nabla z]_k = 0. $$
Brackets are the jump from the bottom of a layer to its top. `phi` lies at the bottom of each layer
and is zero at the surface. `w` is the mean of the values on a layer's two interfaces (Keller's box
scheme), which gives short waves their right speed with few layers.

The surface is [implicit](implicit.h). One multigrid solve finds $\phi$ and $\eta^{n+1}$ together,
with [whole columns](../support/layers/columns.h) as its points, and `mgp` holds its statistics.
`TOLERANCE` bounds the relative change of a layer's volume in one step, for a layer of the mean
thickness.

`breaking` caps $|w|$ at that multiple of $\sqrt{g H}$, a simple model of breaking waves.

Reference: Popinet (2020), J. Comput. Phys. 418, 109609. */

#define NH 1

#include "layered/implicit.h"

scalar w, phi;
double breaking = HUGE;
mgstats mgp;

#include "support/layers/columns.h"

event defaults (i = 0)
{
  w = new scalar[nl];
  phi = new scalar[nl];
  reset ({w, phi}, 0.);
  if (!linearised)
    tracers = list_append (tracers, w);
  hydrostatic = false;
  mgp.nrelax = 4;
  tegu_keep_mgstats (mgp);
}

event viscous_term (i++)
{
  if (nu > 0.)
    foreach()
      vertical_diffusion (point, h, w, dt, nu, 0., 0., 0.);
}

/**
## The pressure

The source is the rate at which each layer would expand without it. */

static void tegu_pressure_source (scalar source)
{
  foreach() {
    TeguInterface between = tegu_lowest_interface (point);
    double w_below = 0.;
    foreach_layer() {
      coord velocity;
      foreach_dimension()
        velocity.x = u.x[];
      double expansion = 2.*(w[] - w_below) - tegu_flux_balance (point, hu)/(Delta*cm[]) -
        tegu_lift_across_layer (point, &between, velocity);
      source[] = 2.*h[]*expansion/(theta_H*dt);
      w_below = 2.*w[] - w_below;
    }
  }
}

/**
The pressure reaches about a depth, or as far as a wave goes in a step. The stiffness is the square
of that distance in cells, and levels whose cells are much larger are left out. */

static void tegu_solve_columns (void)
{
  scalar source = new scalar[nl], res = {-1};
  tegu_pressure_source (source);
  restriction ({zb, h, hf});
  if (res_eta.i >= 0)
    res = new scalar[nl];
  double stiffness = 2.*dimension*tegu_water.aspect + tegu_surface_stiffness();
  int coarsest = rigid ? 1 : max (tegu_coarsest_useful_level (stiffness), 1);
  mgp = mg_solve ({phi, eta_r}, {source, rhs_eta}, tegu_column_residual, tegu_column_sweep,
                  &stiffness, nrelax = 2, res = res.i < 0 ? NULL : (scalar *){res, res_eta},
                  minlevel = coarsest, tolerance = TOLERANCE*sq (tegu_water.mean_depth/(nl*dt)));
  if (res.i >= 0)
    delete ({res});
  delete ({source});
}

/**
The force of the pressure goes to `ha` and `w`. It also joins the source of the surface's own
equation, which implicit.h solves next to keep the remaining error from piling up. */

event pressure (i++)
{
  tegu_solve_columns();
  face vector total[];
  foreach_face() {
    double sum = 0.;
    hpg (force, phi, 0, (ha.x[] += force, sum += force));
    total.x[] = sum;
  }
  foreach() {
    rhs_eta[] += theta_H*sq (dt)*tegu_flux_balance (point, total)/(Delta*cm[]);
    double cap = breaking < HUGE ? breaking*sqrt (G*fmax (tegu_column_depth (point, h), 0.)) : HUGE;
    foreach_layer()
      if (h[] > dry) {
        double free_rise = w[] + dt*tegu_drop_across_layer (point, phi)/h[];
        w[] = fabs (free_rise) > cap ? sign (free_rise)*cap : free_rise;
      }
  }
}

event cleanup (i = end, last)
  delete ({w, phi});
