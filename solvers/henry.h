/**
# A tracer that dissolves in both fluids

Included after [two-phase.h](two-phase.h), this carries each concentration `c` of the list
`stracers`, which the program defines. Its diffusivity is `c.D1` in fluid 1 and `c.D2` in fluid 2, and
at the interface Henry's law holds, $c_1 = \alpha c_2$, with the solubility `c.alpha`. One equation
covers both fluids:
$$ \partial_t c + \nabla\cdot(u c) = \nabla\cdot(D \nabla c + \beta c), \qquad
   \beta = \frac{D (1 - \alpha) \nabla f}{\alpha f + 1 - f}, $$
where $D$ is the harmonic mean of the diffusivities. The amounts in the two fluids move as
[tracers](vof.h) of $f$, so that advection takes nothing across the interface. Diffusion is implicit,
and first order in time. The total amount is conserved to the tolerance.

References: Haroun, Legendre and Raynal (2010), Chem. Eng. Sci. 65, 2896--2909; Farsoiya, Popinet and
Deike (2021), J. Fluid Mech. 920, A34. */

#include "support/colours.h"

extern scalar * stracers;

attribute {
  double D1, D2, alpha;
  scalar phi1, phi2; // the amounts in the two fluids, from `vof` to `tracer_diffusion`
}

#if TREE
event defaults (i = 0)
{
  for (scalar c in stracers) {
    set_restriction (c, restriction_volume_average);
# if EMBED
    set_prolongation (c, c.refine = refine_embed_linear);
# else
    c.refine = refine_linear;
# endif
  }
}
#endif

static scalar * tegu_tracers_without_solutes = NULL;

event vof (i++)
{
  tegu_tracers_without_solutes = f.tracers;
  f.tracers = list_copy (f.tracers);
  for (scalar c in stracers) {
    scalar first = new scalar, second = new scalar;
    scalar_clone (first, c), scalar_clone (second, c);
    second.inverse = true;
    foreach() {
      double capacity = c.alpha*f[] + 1. - f[];
      first[] = c[]*c.alpha*f[]/capacity, second[] = c[]*(1. - f[])/capacity;
    }
    c.phi1 = first, c.phi2 = second;
    f.tracers = list_append (list_append (f.tracers, first), second);
  }
}

/**
## Diffusion

`drift` is $\beta$. Both coefficients include the metric. */

typedef struct {
  face vector D, drift;
} TeguSolute;

static void tegu_solute_relax (scalar * corrections, scalar * residuals, int l, void * data)
{
  face vector D = ((const TeguSolute *) data)->D, drift = ((const TeguSolute *) data)->drift;
  scalar e = corrections[0], r = residuals[0];
  tegu_foreach_red_black (corrections, l) {
    double pull = - sq (Delta)*r[], diagonal = sq (Delta)*cm[]/dt;
    foreach_dimension() {
      double low = Delta*drift.x[]/2., high = Delta*drift.x[1]/2.;
      pull += (D.x[] - low)*e[-1] + (D.x[1] + high)*e[1];
      diagonal += D.x[] + low + D.x[1] - high;
    }
    e[] = pull/diagonal;
  }
}

static double tegu_solute_residual (scalar * unknowns, scalar * sources, scalar * residuals,
                                    void * data)
{
  face vector D = ((const TeguSolute *) data)->D, drift = ((const TeguSolute *) data)->drift;
  scalar c = unknowns[0], b = sources[0], r = residuals[0];
  face vector against[];
  tegu_no_conditions ((scalar *){against});
  foreach_face()
    against.x[] = drift.x[]*face_value (c, 0) + D.x[]*face_gradient_x (c, 0);
  foreach() {
    double inflow = 0.;
    foreach_dimension()
      inflow += against.x[1] - against.x[];
    r[] = b[] + cm[]*c[]/dt - inflow/Delta;
  }
  return TEGU_UNMEASURED;
}

static void tegu_diffuse_solute (scalar c)
{
  scalar known[];
  foreach()
    known[] = - cm[]*c[]/dt;
  face vector D[], drift[];
  foreach_face() {
    double share = (f[-1] + f[])/2., weights = share*c.D2 + (1. - share)*c.D1;
    D.x[] = fm.x[]*(weights > 0. ? c.D1*c.D2/weights : share > 0.5 ? c.D1 : c.D2);
    drift.x[] = D.x[]*(1. - c.alpha)*(f[] - f[-1])/(Delta*(c.alpha*share + 1. - share));
  }
  restriction ({D, drift, cm});
  TeguSolute solute = {D, drift};
  mg_solve ({c}, {known}, tegu_solute_residual, tegu_solute_relax, &solute);
}

event tracer_diffusion (i++)
{
  free (f.tracers);
  f.tracers = tegu_tracers_without_solutes;
  for (scalar c in stracers) {
    scalar first = c.phi1, second = c.phi2;
    foreach()
      c[] = first[] + second[];
    delete ({first, second});
    tegu_diffuse_solute (c);
  }
}
