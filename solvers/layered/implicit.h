/**
# An implicit free surface

Included after [hydro.h](hydro.h), this lets a step be longer than the time in which a surface wave
crosses a cell. With the weight $\theta$ = `theta_H` on the new time,
$$ \frac{\eta^{n+1} - \eta^n}{\Delta t} = - \sum_k \nabla\cdot(h u)_k^{n+\theta}, \qquad
   \frac{(h u)_k^{n+1} - (h u)_k^n}{\Delta t} = - g h_k \nabla\eta^{n+\theta}. $$
Eliminating $(h u)^{n+1}$ leaves a Helmholtz equation, which multigrid solves to `TOLERANCE`:
$$ \eta^{n+1} - (\theta \Delta t)^2 \nabla\cdot(g H \nabla\eta^{n+1})
   = \eta^n - \Delta t \sum_k \nabla\cdot(h u)_k^*. $$
$H$ is the depth, and $(h u)^*$ is $(h u)^{n+\theta}$ without the force of $\eta^{n+1}$. The layers
are carried for $(1 - \theta) \Delta t$ by the old discharge, and for the rest by the new one.

$\theta = 1/2$ is second order and damps no wave; larger values damp. `CFL_H` defaults to no limit.
With `rigid` set, the surface cannot move: the terms $\eta^{n+1}$ and $\eta^n$ drop out, and the
unknown is the pressure on the lid, as the height `eta_r`.

Reference: Vitousek and Fringer (2013), Int. J. Numer. Methods Fluids 72, 550--582. */

#include "poisson.h"

#define IMPLICIT_H 1

double theta_H = 0.5;
bool rigid = false;
mgstats mgH = {.minlevel = 1};

scalar res_eta = {-1}; // if the program allocates it, it receives the last residual
scalar rhs_eta;
face vector alpha_eta; // - (theta dt)^2 H

event defaults0 (i = 0)
{
  mgH.nrelax = 4;
  if (CFL_H == TEGU_CFL_NOT_SET)
    CFL_H = HUGE;
}

event defaults (i = 0)
{
  tegu_keep_mgstats (mgH);
  if (rigid) {
    eta_r = new scalar;
    reset ({eta_r}, 0.);
  }
}

/**
## The Helmholtz equation */

static double tegu_surface_residual (scalar * unknowns, scalar * sources, scalar * residuals,
                                     void * data)
{
  NOT_UNUSED (data);
  scalar height = unknowns[0], source = sources[0], res = residuals[0];
  double freedom = !rigid;
  face vector flux[];
  foreach_face()
    flux.x[] = alpha_eta.x[]*a_baro (height, 0);
  foreach()
    res[] = source[] - freedom*height[] - tegu_flux_balance (point, flux)/(Delta*cm[]);
  return TEGU_UNMEASURED;
}

static void tegu_surface_sweep (scalar * unknowns, scalar * sources, int l, void * data)
{
  NOT_UNUSED (data);
  scalar height = unknowns[0], source = sources[0];
  double freedom = !rigid;
  for (int colour = 0; colour < 2; colour++)
    foreach_level_or_leaf (l)
      if (tegu_parity() == colour) {
        double diagonal = freedom*Delta*cm[], defect = Delta*cm[]*source[] - diagonal*height[];
        foreach_dimension() {
          defect += alpha_eta.x[1]*a_baro (height, 1) - alpha_eta.x[]*a_baro (height, 0);
          diagonalize (height)
            diagonal -= alpha_eta.x[1]*a_baro (height, 1) - alpha_eta.x[]*a_baro (height, 0);
        }
        height[] = diagonal != 0. ? height[] + defect/diagonal : 0.;
      }
}

/**
The stiffness is a cell's coupling to its neighbours over its own inertia. Levels whose cells are
much larger than the distance that a wave goes in a step are left out. */

static inline double tegu_surface_stiffness (void)
{
  return 2.*dimension*tegu_water.speed*sq (theta_H*dt);
}

static void tegu_solve_surface (void)
{
  int lowest = mgH.minlevel;
  int useful = rigid ? 0 : tegu_coarsest_useful_level (tegu_surface_stiffness());
  mgH = mg_solve ({eta_r}, {rhs_eta}, tegu_surface_residual, tegu_surface_sweep,
                  res = res_eta.i < 0 ? NULL : (scalar *){res_eta},
                  minlevel = max (useful, lowest));
  mgH.minlevel = lowest;
}

/**
## A step */

event half_advection (i++)
{
  if (theta_H < 1.)
    advect (tracers, hu, hf, (1. - theta_H)*dt);
}

/**
The share $\theta$ of the old surface's force leaves `ha`, and `hu` becomes $(h u)^*$. */

event acceleration (i++)
{
  alpha_eta = new face vector;
  rhs_eta = new scalar;
  face vector total[];
  foreach_face() {
    double replaced = theta_H*a_baro (eta_r, 0), discharge = 0., depth = 0.;
    foreach_layer() {
      double section = hf.x[], kept = ha.x[] - section*replaced;
      double predicted = section*tegu_face_velocity_x (point) + dt*kept;
      double mean = (1. - theta_H)*hu.x[] + theta_H*predicted;
      ha.x[] = kept, hu.x[] = mean;
      discharge += mean, depth += section;
    }
    total.x[] = discharge;
    alpha_eta.x[] = - sq (theta_H*dt)*depth;
  }
  double freedom = !rigid;
  foreach()
    rhs_eta[] = freedom*eta[] + dt*tegu_flux_balance (point, total)/(Delta*cm[]);
  restriction ({cm, fm, alpha_eta});
#if TREE
  // Until the solve is over, `eta` and its corrections are not the sum of the layers.
  eta.restriction = restriction_average;
#endif
}

/**
The event of the same name in hydro.h comes next. It adds `dt*ha` to `hu`, and carries the layers for
a whole step, so the sum must be $\theta (h u)^{n+1}$. */

event pressure (i++)
{
  tegu_solve_surface();
  delete ({alpha_eta, rhs_eta});
#if TREE
  eta.restriction = restriction_eta;
#endif
  foreach_face() {
    double push = theta_H*a_baro (eta_r, 0);
    foreach_layer() {
      double section = hf.x[], force = ha.x[] + section*push;
      ha.x[] = force;
      hu.x[] = theta_H*section*tegu_face_velocity_x (point) - (1. - theta_H)*dt*force;
    }
  }
}
