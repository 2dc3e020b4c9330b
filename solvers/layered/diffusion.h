/**
# Diffusion in layers

[hydro.h](hydro.h) includes this header. With a viscosity `nu`, it diffuses the velocity along the
vertical, with
$$ \partial_z u = \dot u_t \text{ at the surface}, \qquad
   u = u_b + \lambda_b \, \partial_z u \text{ on the bed}. $$
The vectors `dut`, `u_b` and `lambda_b` are zero by default: no wind, and no slip. */

double nu = 0.;
(const) vector dut[] = {0., 0., 0.};
(const) vector u_b[] = {0., 0., 0.};
(const) vector lambda_b[] = {0., 0., 0.};

/**
## Along the vertical

A backward Euler step of $\partial_t s = D \partial_z^2 s$ in one column, with the slope `dst` at the
top and the condition above on the bed. The flux through the bed comes from the parabola that fits
the two lowest layers. A single layer is continued upwards with the slope `dst`.

The tridiagonal system is solved from the bed up. The layers below an interface act on it like one
layer of thickness `inertia` and content `content`. Every term is positive, so nothing cancels when
layers are thin. A dry column is left as it is. */

void vertical_diffusion (Point point, scalar h, scalar s, double dt, double D,
                         double dst, double s_b, double lambda_b)
{
  const double thinnest = 1e-15;
  double spread = 2.*D*dt, depth = 0.;
  double here = fmax (h[], thinnest), second = nl > 1 ? fmax (h[0,0,1], thinnest) : here;
  double reach = 2.*here + second, span = here + second;
  double drag = spread/(here*span/reach + 2.*lambda_b), bend = drag*(here/span)*(here/reach);

  double inertia = drag, content = drag*s_b, offset[nl], pull[nl];
  for (int k = 0; k < nl - 1; k++) {
    double next = fmax (h[0,0,k+1], thinnest), link = spread/(here + next);
    double own_link = k == 0 ? link + bend : link;
    inertia += here, content += here*s[0,0,k], depth += here;
    double inverse = 1./(inertia + own_link);
    offset[k] = content*inverse, pull[k] = own_link*inverse;
    inertia *= link*inverse, content *= link*inverse;
    here = next;
  }
  if (depth + here <= fmax (dry, nl*thinnest))
    return;

  content += here*s[0,0,nl-1] + dst*(nl > 1 ? D*dt : D*dt + bend*here);
  double value = content/(inertia + here);
  s[0,0,nl-1] = value;
  for (int k = nl - 2; k >= 0; k--)
    s[0,0,k] = value = offset[k] + pull[k]*value;
}

/**
The known acceleration is lent to the velocity while it diffuses, so that a steady flow balances the
two whatever the step. */

event viscous_term (i++, last)
{
  if (nu > 0.)
    foreach()
      foreach_dimension() {
        foreach_layer()
          u.x[] += dt*tegu_centred_x (point, ha, hf);
        vertical_diffusion (point, h, u.x, dt, nu, dut.x[], u_b.x[], lambda_b.x[]);
        foreach_layer()
          u.x[] -= dt*tegu_centred_x (point, ha, hf);
      }
}

/**
## Along the layers

Both functions take a step of $h \, \partial_t s = D \nabla\cdot(h \nabla s)$ for each field of a
list, and neglect the slope of the layers. They need `hf`, so call them in the event `viscous_term`.
The explicit one is stable for $D \Delta t < \Delta^2/2$ in 1D, and half that in 2D. */

#define tegu_layer_conductance(i) (gmetric (i)*hf.x[i]/sq (Delta))

static inline double tegu_layer_laplacian (Point point, scalar s)
{
  double inflow = 0.;
  foreach_dimension()
    inflow += tegu_layer_conductance (0)*(s[-1] - s[]) + tegu_layer_conductance (1)*(s[1] - s[]);
  return inflow;
}

/**
Stores $\nabla\cdot(h \nabla s)$, times the cell's metric. A tree needs it from fluxes on faces, to
conserve $s$ between levels. */

static void tegu_store_layer_laplacian (scalar s, scalar result)
{
#if TREE
  face vector flux = new face vector[nl];
  foreach_face()
    foreach_layer()
      flux.x[] = tegu_layer_conductance (0)*Delta*(s[-1] - s[]);
  foreach()
    foreach_layer()
      result[] = tegu_flux_balance (point, flux)/Delta;
  delete ((scalar *){flux});
#else
  foreach()
    foreach_layer()
      result[] = tegu_layer_laplacian (point, s);
#endif
}

void horizontal_diffusion (scalar * list, double D, double dt)
{
  if (D <= 0.)
    return;
  scalar * inflows = list_clone (list), s, inflow;
  for (s, inflow in list, inflows)
    tegu_store_layer_laplacian (s, inflow);
  foreach()
    foreach_layer()
      if (h[] > dry) {
        scalar field, gained;
        for (field, gained in list, inflows)
          field[] += D*dt*gained[]/(cm[]*h[]);
      }
  tegu_delete_clones (inflows);
}

#if MULTIGRID

#include "poisson.h"

/**
The implicit one solves for all layers at once. `data` points to $D \Delta t$. */

static double tegu_layer_diffusion_residual (scalar * unknowns, scalar * sources,
                                             scalar * residuals, void * data)
{
  scalar s = unknowns[0], content = sources[0], res = residuals[0];
  double spread = *(const double *) data, largest = 0.;
  tegu_store_layer_laplacian (s, res);
  foreach (reduction(max:largest))
    foreach_layer() {
      res[] = content[] - cm[]*h[]*s[] + spread*res[];
      largest = fmax (largest, fabs (res[]));
    }
  return largest;
}

static void tegu_layer_diffusion_sweep (scalar * unknowns, scalar * sources, int l, void * data)
{
  scalar s = unknowns[0], content = sources[0];
  double spread = *(const double *) data;
  for (int colour = 0; colour < 2; colour++)
    foreach_level_or_leaf (l)
      if (tegu_parity() == colour)
        foreach_layer() {
          double diagonal = cm[]*h[];
          double defect = content[] - diagonal*s[] + spread*tegu_layer_laplacian (point, s);
          foreach_dimension()
            diagonal += spread*(tegu_layer_conductance (0) + tegu_layer_conductance (1));
          s[] += diagonal > 0. ? defect/diagonal : 0.;
        }
}

mgstats implicit_horizontal_diffusion (scalar * list, double D, double dt)
{
  mgstats outcome = {0};
  if (D <= 0.)
    return outcome;
  double spread = D*dt;
  restriction ({cm, fm, h, hf});
  scalar content = new scalar[nl];
  for (scalar s in list) {
    foreach()
      foreach_layer()
        content[] = cm[]*h[]*s[];
    outcome = mg_solve ({s}, {content}, tegu_layer_diffusion_residual, tegu_layer_diffusion_sweep,
                        &spread, minlevel = 1);
  }
  delete ({content});
  return outcome;
}

#endif
