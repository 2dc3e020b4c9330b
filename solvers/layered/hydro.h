/**
# Hydrostatic flow in layers

`nl` layers of water lie on a bed $z_b$. Layer $k$ has the thickness $h_k$ and the horizontal
velocity $u_k$, and the free surface is at $\eta = z_b + \sum_k h_k$:
$$ \partial_t h_k + \nabla\cdot(h u)_k = 0, \qquad
   \partial_t (h u)_k + \nabla\cdot(h u \otimes u)_k = - g h_k \nabla\eta. $$
No water passes from one layer to another, unless [remap.h](remap.h) moves their interfaces.

A step first puts three fields on the faces of each layer: the thickness `hf`, the discharge `hu`,
and `ha`, the thickness times the acceleration. Other headers and the program may add to `ha` in the
event `acceleration`. The event `pressure` then accelerates `hu` and `u`, and carries `h` and the
list `tracers` with the new discharge. The velocity is a tracer, unless `linearised` is set.

The step is explicit: `CFL` bounds the Courant number of the flow, and `CFL_H` that of the surface
waves. [implicit.h](implicit.h) lifts the second limit. Layers thinner than `dry` hold no tracer.
It runs in 1D and 2D, with metrics, on uniform grids and trees.

Reference: Popinet (2020), J. Comput. Phys. 418, 109609. */

#define BGHOSTS 2
#define LAYERS 1

#if dimension > 2
# error "layered/hydro.h needs a grid of one or two dimensions: the layers are the vertical"
#endif

#include "utils.h"
#include "support/stencils.h"

#define TEGU_CFL_NOT_SET 1e40

scalar zb[];
scalar h, eta;
scalar eta_r; // the height whose slope drives the flow: `eta`, except under a rigid lid
vector u;
face vector hf, hu, ha;
scalar * tracers = NULL;

double G = 1., CFL_H = TEGU_CFL_NOT_SET, dtmax;
double dry = sizeof (real) == sizeof (float) ? 1e-6 : 1e-12;
double (* gradient) (double, double, double) = minmod2;
bool linearised = false;
static bool hydrostatic = true;

// The thickness on a face is that at mid-step, but the step depends on it: the last one stands in.
static double tegu_last_step = 0.;

/**
`a_baro (eta, i)` is the acceleration that all layers share, on face `i` of a cell. A program may
define its own before it includes this header. */

#define gmetric(i) (2.*fm.x[i]/(cm[i] + cm[i-1]))
#ifndef a_baro
# define a_baro(eta, i) (G*gmetric (i)*(eta[i-1] - eta[i])/Delta)
#endif

#include "elevation.h"
#include "gauges.h"
#include "support/layers/faces.h"
#include "support/layers/advect.h"
#include "support/layers/trees.h"
#include "support/layers/sections.h"

/**
## Setting up

`defaults0` comes before every other header's `defaults`, which may therefore use `h`. */

static void tegu_layer_defaults (scalar * list)
{
  for (scalar s in list) {
    s.gradient = gradient;
#if TREE
    tegu_conserve_across_levels (s);
#endif
  }
}

event defaults0 (i = 0)
{
  if (nl < 1) {
    fprintf (stderr, "tegu: error: nl is %d, but there must be at least one layer\n", nl);
    exit (1);
  }
  h = new scalar[nl];
  eta = new scalar;
  eta_r = eta;
  reset ({zb, h, eta}, 0.);
  tegu_layer_defaults ({zb, h, eta});
#if TREE
  tegu_surface_follows_depth (eta);
#endif
}

#include "run.h"

event defaults (i = 0)
{
  CFL = 0.5/dimension;
  if (CFL_H == TEGU_CFL_NOT_SET)
    CFL_H = 0.5;
  u = new vector[nl];
  reset ({u}, 0.);
  if (!linearised)
    for (scalar component in {u})
      tracers = list_append (tracers, component);
  tegu_layer_defaults (tracers);
  tegu_keep ("layered step", tegu_last_step);
}

static void tegu_find_surface (void)
{
  foreach()
    eta[] = tegu_surface_height (point, h);
}

event init (i = 0)
{
  if (!tegu_is_resumed ((scalar *){zb, h, eta}))
    tegu_find_surface();
}

/**
## A step */

event set_dtmax (i++, last)
  dtmax = DT;

event face_fields (i++, last)
{
  hu = new face vector[nl];
  hf = new face vector[nl];
  ha = new face vector[nl];
  dtmax = tegu_fill_layer_faces (tegu_last_step, dtmax);
  tegu_last_step = dt = dtnext (dtmax);
}

event half_advection (i++, last) {}

#include "layered/diffusion.h"

event acceleration (i++, last) {}

/**
Where opposite faces of a cell differ in length, the axes turn under a moving particle. */

static void tegu_accelerate_layers (void)
{
  foreach()
    foreach_layer() {
      coord v = {0., 0., 0.};
      foreach_dimension()
        v.x = u.x[] + dt*tegu_centred_x (point, ha, hf);
#if dimension > 1
      double turn = dt*(v.y*(fm.x[1] - fm.x[]) - v.x*(fm.y[0,1] - fm.y[]))/(cm[]*Delta);
      v = (coord){v.x + turn*v.y, v.y - turn*v.x, 0.};
#endif
      foreach_dimension()
        u.x[] = v.x;
    }
}

event pressure (i++, last)
{
  tegu_accelerate_layers();
  tegu_limit_discharge (hu, ha, dt);
  delete ((scalar *){ha});
  tegu_carry (tracers, hu, hf, dt);
}

event update_eta (i++, last)
{
  delete ((scalar *){hu, hf});
  tegu_find_surface();
}

event remap (i++, last) {}

#if TREE
event adapt (i++, last) {}
#endif

event cleanup (t = end, last)
{
  if (eta_r.i != eta.i)
    delete ({eta_r});
  delete ({h, eta, u});
  free (tracers);
  tracers = NULL;
}

/**
## Open sides

Waves leave towards a sea at level `ref` with `u.n[right] = radiation (0);` and
`u.n[left] = - radiation (0);`. */

static inline double tegu_radiation (Point point, double level_outside)
{
  double depth = tegu_column_depth (point, h);
  return sqrt (G*fmax (depth, 0.)) - sqrt (G*fmax (level_outside - zb[], 0.));
}

#define radiation(ref) tegu_radiation (point, ref)
