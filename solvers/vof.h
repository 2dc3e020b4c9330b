/**
# Volume-of-fluid advection

Each fraction $c$ in the list `interfaces` obeys
$$ \partial_t c + \mathbf{u}_f\cdot\nabla c = 0, $$
where the face velocity `uf` includes the metric and has no divergence. A step
is one sweep per direction, in an order that turns with the step number:
$$ c \leftarrow c + \frac{\Delta t}{c_m \Delta}
   \left[ (c_f u_f)_- - (c_f u_f)_+ + c_c\,(u_{f+} - u_{f-}) \right]. $$
$c_f$ is the fraction of fluid in the slab that crosses a face, from the plane of
the upwind cell. $c_c$ is 1 where $c > 1/2$ at the start of the step and 0
elsewhere. It is the same in all sweeps, so its terms add up to the divergence:
volume is conserved to round-off, and $c$ stays within $[0, 1]$, for a Courant
number up to 1/2. That limit is imposed on `CFL`. A solver can still exceed it
by changing the velocity afterwards, and every 16th step looks for this.

Each $t$ in `c.tracers` is a concentration times $c$, or times $1 - c$ with
`t.inverse`. It moves with the same fluxes, so it never crosses the interface.
The slope of the concentration is limited by `t.gradient`.

References: Weymouth and Yue, J. Comput. Phys. 229 (2010); López-Herrera,
Gañán-Calvo, Popinet and Herrada, Int. J. Multiphase Flow 71 (2015). */

#include "fractions.h"
#include "support/concentration.h"

extern scalar * interfaces;
extern face vector uf;
extern double dt;

event defaults (i = 0)
{
  for (scalar c in interfaces) {
#if MULTIGRID
    c.refine = fraction_refine;
#endif
#if TREE
    set_prolongation (c, fraction_refine);
#endif
    scalar * carried = c.tracers;
    for (scalar s in carried) {
      s.depends = list_add (s.depends, c);
      tegu_confine_tracer (s, c);
    }
  }
}

event stability (i++)
{
  if (CFL > 0.5)
    CFL = 0.5;
}

/**
## What crosses a face

A face rebuilds the plane of its upwind cell, if that one is cut. This repeats a
little arithmetic near the interface, but planes need no fields and no boundary
conditions, and on a device all the sweeps of a step can be one kernel. */

typedef struct {
  double courant;  // signed
  double donor;    // the fraction in the upwind cell
  double fraction; // the fraction in the slab
} TeguCrossing;

#if TREE
static inline bool tegu_is_beyond_wall (Point point)
{
  return is_boundary (cell);
}
#else
static inline bool tegu_is_beyond_wall (Point p)
{
  bool beyond = !Period.x && (p.i < GHOSTS || p.i >= p.n.x + GHOSTS);
#if dimension > 1
  beyond = beyond || (!Period.y && (p.j < GHOSTS || p.j >= p.n.y + GHOSTS));
#endif
#if dimension > 2
  beyond = beyond || (!Period.z && (p.k < GHOSTS || p.k >= p.n.z + GHOSTS));
#endif
  return beyond;
}
#endif

// A ghost cell lacks the neighbours for a shape of its own, and mirrors the inner cell's.
foreach_dimension()
static inline bool tegu_takes_low_shape_x (Point point, double courant)
{
  return courant > 0. ? !tegu_is_beyond_wall (neighborp(-1)) : tegu_is_beyond_wall (point);
}

// A halo cell takes its shape from the leaf that covers it.
static inline coord tegu_donor_normal (Point point, scalar c)
{
#if TREE
  if (is_prolongation (cell))
    return interface_normal (parent, c);
#endif
  return interface_normal (point, c);
}

foreach_dimension()
static inline double tegu_slab_fraction_x (Point point, scalar c, TeguCrossing through)
{
  coord n;
  if (tegu_takes_low_shape_x (point, through.courant)) {
    n = tegu_donor_normal (neighborp(-1), c);
    n.x = - n.x;
  }
  else
    n = tegu_donor_normal (point, c);
  // The slab now lies along the low side of the cell.
  double width = fabs (through.courant);
  double alpha = plane_alpha (through.donor, n) + n.x*(1. - width)/2.;
  n.x *= width;
  return plane_volume (n, alpha);
}

foreach_dimension()
static inline TeguCrossing tegu_crossing_x (Point point, scalar c)
{
  TeguCrossing through;
  through.courant = uf.x[]*dt/(Delta*fm.x[] + SEPS);
  through.fraction = through.donor = through.courant > 0. ? c[-1] : c[];
  if (through.donor > 0. && through.donor < 1. && through.courant != 0.)
    through.fraction = tegu_slab_fraction_x (point, c, through);
  return through;
}

// On a tree the slopes are in a field, whose halos are interpolated like any other.
foreach_dimension()
static inline double tegu_tracer_flux_x (Point point, scalar c, scalar s, scalar slopes,
                                         TeguCrossing through)
{
  double carrier = tegu_carrier_fraction (s, through.donor);
  if (carrier <= 1e-10)
    return 0.;
#if TREE
  NOT_UNUSED (c);
  double slope = tegu_upwind (through.courant > 0., slopes, 0)*Delta;
#else
  NOT_UNUSED (slopes);
  double slope = tegu_takes_low_shape_x (point, through.courant) ?
    tegu_concentration_slope_x (neighborp(-1), c, s) : tegu_concentration_slope_x (point, c, s);
#endif
  double concentration = through.courant > 0. ?
    s[-1]/carrier + slope*(1. - through.courant)/2. :
    s[]/carrier - slope*(1. + through.courant)/2.;
  return concentration*tegu_carrier_fraction (s, through.fraction)*uf.x[];
}

/**
## A sweep

`full` is $c_c$, and `bulk` holds its counterpart for each tracer. */

static scalar * tegu_new_scalars (int count)
{
  scalar * list = NULL;
  for (; count > 0; count--) {
    scalar s = new scalar;
    list = list_append (list, s);
  }
  return list;
}

// A cell cut by a [solid](embed.h) counts as whole, so that a sliver does not limit the step.
static inline double tegu_filling_rate (Point point)
{
#if EMBED
  return cs[] > 0. ? dt*cs[]/(cm[]*Delta) : 0.;
#else
  return dt/(cm[]*Delta);
#endif
}

foreach_dimension()
static void tegu_vof_sweep_x (scalar c, scalar full, scalar * bulk)
{
  scalar flux[], * carried = c.tracers, * fluxes = tegu_new_scalars (list_len (carried));
  tegu_no_conditions ({flux});
  tegu_no_conditions (fluxes);
  // The conditions of a tracer may read the ghosts of c.
  if (carried)
    boundary ({c});
#if TREE
  scalar * slopes = tegu_new_scalars (list_len (carried));
  if (carried)
    foreach() {
      scalar s, slope;
      for (s, slope in carried, slopes)
        slope[] = tegu_concentration_slope_x (point, c, s)/Delta;
    }
#else
  scalar * slopes = carried;
#endif

  foreach_face (x) {
    TeguCrossing through = tegu_crossing_x (point, c);
    flux[] = through.fraction*uf.x[];
    scalar s, slope, s_flux;
    for (s, slope, s_flux in carried, slopes, fluxes)
      s_flux[] = tegu_tracer_flux_x (point, c, s, slope, through);
  }
#if TREE
  tegu_delete_clones (slopes);
#endif
  foreach() {
    double rate = tegu_filling_rate (point), dilation = uf.x[1] - uf.x[];
    c[] += rate*(flux[] - flux[1] + full[]*dilation);
#if NO_1D_COMPRESSION
    dilation = 0.;
#endif
    scalar s, s_flux, kept;
    for (s, s_flux, kept in carried, fluxes, bulk)
      s[] += rate*(s_flux[] - s_flux[1] + kept[]*dilation);
  }
  tegu_delete_clones (fluxes);
}

static void tegu_check_vof_courant (void)
{
  double courant = 0.;
  foreach_face (reduction(max:courant))
#if EMBED
    if (cs[] >= 1.)
#else
    if (fm.x[] > 0.)
#endif
      courant = fmax (courant, fabs (uf.x[])*dt/(Delta*fmax (cm[], cm[-1])));
  if (courant > 0.5 + 1e-6 && pid() == 0)
    fprintf (stderr, "tegu: vof.h: the Courant number is %g, and fractions stay within [0, 1] "
             "only up to 0.5\n", courant);
}

static void tegu_advect_fraction (scalar c, int first)
{
  scalar full[], * carried = c.tracers, * bulk = tegu_new_scalars (list_len (carried));
  for (scalar s in carried)
    tegu_confine_tracer (s, c);
  foreach() {
    full[] = c[] > 0.5;
    scalar s, kept;
    for (s, kept in carried, bulk) {
      double carrier = tegu_carrier_fraction (s, c[]);
      kept[] = carrier > 0.5 ? s[]/carrier : 0.;
    }
  }
  for (int sweep = 0; sweep < dimension; sweep++) {
    int axis = 0;
    foreach_dimension()
      if (axis++ == (first + sweep) % dimension)
        tegu_vof_sweep_x (c, full, bulk);
  }
  tegu_delete_clones (bulk);
}

void vof_advection (scalar * interfaces, int i)
{
  // The check makes the host wait for the device, which costs as much as a step on a small grid.
  if (i % 16 == 0 && list_len (interfaces) > 0)
    tegu_check_vof_courant();
  for (scalar c in interfaces)
    tegu_advect_fraction (c, i);
}

event vof (i++)
  vof_advection (interfaces, i);
