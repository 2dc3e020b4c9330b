/**
# The Saint-Venant equations

Water of depth $h$ and mean velocity $u$ flows over a bed $z_b$, with its surface at
$\eta = z_b + h$:
$$ \partial_t h + \nabla\cdot(h u) = 0, \qquad
   \partial_t (h u) + \nabla\cdot(h u \otimes u + g h^2 I/2) = - g h \nabla z_b. $$

The scheme is a second-order finite-volume one. Limited slopes of $h$, $\eta$ and $u$ give a state
on each side of a face. Both depths are then measured from the higher of the two beds (hydrostatic
reconstruction), which keeps depths positive and a lake at rest. The flux is that of
[riemann.h](riemann.h), and time advances by [the midpoint rule](predictor-corrector.h).

It runs in 1D and 2D, with metrics, and in [layers](multilayer.h). Cells shallower than `dry` have no
velocity. On trees, a coarse cell receives the fluxes of the fine faces next to it, so the volume is
conserved; see also [elevation.h](elevation.h).

References: Audusse, Bouchut, Bristeau, Klein and Perthame (2004), SIAM J. Sci. Comput. 25,
2050--2065; Popinet (2011), Ocean Dynamics 61, 1261--1285. */

scalar zb[], h[], eta[];
vector u[];

double G = 1.;
double dry = 1e-10;

#if !LAYERS
int nl = 1;
#endif

#include "predictor-corrector.h"
#include "riemann.h"
#include "elevation.h"
#include "gauges.h"
#include "multilayer.h"

scalar * evolving = NULL;

/**
The lists of the time stepper hold a depth and then the velocity of each layer, or the rates of $h$
and $h u$. */

static void advance_saint_venant (scalar * output, scalar * input, scalar * updates, double dt)
{
  scalar h1 = output[0], h0 = input[0], h_rate = updates[0];
  vector * ends = (vector *) (output + 1), * starts = (vector *) (input + 1);
  vector * rates = (vector *) (updates + 1);
  bool viscous = nl > 1 && nu != 0.;
  foreach() {
    double before = h0[], after = before + dt*h_rate[];
    double inverse = after > dry ? 1./after : 0.;
    vector u1, u0, hu_rate;
    for (u1, u0, hu_rate in ends, starts, rates)
      foreach_dimension()
        u1.x[] = inverse*(before*u0.x[] + dt*hu_rate.x[]);
    if (viscous && after > dry)
      vertical_viscosity (point, after, ends, dt);
    h1[] = after;
    eta[] = zb[] + after;
  }
}

/**
## Fluxes

Component x of each vector is the slope along x. `normal` is that of `u.x`, and `tangent` that of
`u.y`. A uniform grid stores half the change across a cell. A tree stores the derivative, which the
halo of a coarse cell inherits as it is. `TEGU_TO_EDGE` turns either into the former. */

#if TREE
# define TEGU_SLOPE_UNIT Delta
# define TEGU_TO_EDGE(slope) ((slope)*(Delta/2.))
#else
# define TEGU_SLOPE_UNIT 2.
# define TEGU_TO_EDGE(slope) (slope)
#endif

typedef struct {
  vector depth, surface, normal, tangent;
} TeguWaterSlopes;

static void tegu_prepare_water_slopes (TeguWaterSlopes slopes)
{
  vector depth = slopes.depth, surface = slopes.surface;
  vector normal = slopes.normal, tangent = slopes.tangent;
#if TREE
  // Faces read the slopes of leaves and halos, never those of parents.
  for (scalar s in {depth, surface, normal, tangent})
    s.prolongation = refine_injection, s.restriction = no_restriction;
  for (int side = 0; side < nboundary; side++)
    if (normal.x.boundary[side] != periodic_bc)
      normal.x.boundary[side] = symmetry;
#else
  for (vector v in {depth, surface, tangent})
    tegu_normal_conditions_only (v);
  tegu_slope_of_normal_conditions (normal);
#endif
}

static void tegu_water_slopes (scalar h, vector u, TeguWaterSlopes slopes)
{
  vector depth = slopes.depth, surface = slopes.surface;
  vector normal = slopes.normal, tangent = slopes.tangent;
  NOT_UNUSED (tangent);
  foreach()
    foreach_dimension() {
      depth.x[] = tegu_slope (h, h[-1], h[], h[1])/TEGU_SLOPE_UNIT;
      surface.x[] = tegu_slope (eta, eta[-1], eta[], eta[1])/TEGU_SLOPE_UNIT;
      normal.x[] = tegu_slope (u.x, u.x[-1], u.x[], u.x[1])/TEGU_SLOPE_UNIT;
#if dimension > 1
      tangent.x[] = tegu_slope (u.y, u.y[-1], u.y[], u.y[1])/TEGU_SLOPE_UNIT;
#endif
    }
}

/**
The bed pushes on the water, so the flux of normal momentum that leaves the cell behind a face
differs from the one that enters the cell ahead. `pace` is the cells that the fastest
wave crosses in unit time, in this layer or a lower one. */

typedef struct {
  face vector mass, leaving, entering, tangent, pace;
  bool lowest;
} TeguWaterFluxes;

/**
The thrust of the bed on half a cell, over $g/2$: from the slope between its centre and the face,
and from the step up to the level at which the flux is taken. */

static inline double tegu_bed_thrust (double centre, double edge, double above_step, double rise)
{
  return (edge + centre)*rise + edge*edge - above_step*above_step;
}

static void tegu_water_fluxes (scalar h, vector u, TeguWaterSlopes slopes, TeguWaterFluxes fluxes)
{
  vector dh = slopes.depth, deta = slopes.surface, dun = slopes.normal;
  face vector mass = fluxes.mass, leaving = fluxes.leaving, entering = fluxes.entering;
  face vector pace = fluxes.pace;
  bool lowest = fluxes.lowest;
#if dimension > 1
  vector dut = slopes.tangent;
  face vector tangent = fluxes.tangent;
#endif
  foreach_face() {
    double centre_m = h[-1], centre_p = h[];
    double edge_m = centre_m + TEGU_TO_EDGE (dh.x[-1]), edge_p = centre_p - TEGU_TO_EDGE (dh.x[]);
    double rise_m = TEGU_TO_EDGE (deta.x[-1] - dh.x[-1]), rise_p = TEGU_TO_EDGE (dh.x[] - deta.x[]);
    double eta_m = eta[-1] + TEGU_TO_EDGE (deta.x[-1]), eta_p = eta[] - TEGU_TO_EDGE (deta.x[]);
    double sill = fmax (eta_m - edge_m, eta_p - edge_p);
    double hm = fmax (eta_m - sill, 0.), hp = fmax (eta_p - sill, 0.);

    double fh, fq;
    double fastest = tegu_kurganov (hm, hp, u.x[-1] + TEGU_TO_EDGE (dun.x[-1]),
                                    u.x[] - TEGU_TO_EDGE (dun.x[]), &fh, &fq);
#if TREE
    // The thrust on a coarse cell starts from its own centre, not from that of its halo.
    if (is_prolongation (neighbor(-1)))
      centre_m = coarse(h,-1), rise_m = eta_m - edge_m - coarse(zb,-1);
    if (is_prolongation (cell))
      centre_p = coarse(h), rise_p = eta_p - edge_p - coarse(zb);
#endif

    bool wet = h[-1] > dry || h[] > dry;
    double area = wet ? fm.x[] : 0.;
    double own_pace = wet ? fastest*(fm.x[]/(cm[]*Delta)) : 0.;
    pace.x[] = lowest ? own_pace : fmax (own_pace, pace.x[]);
    mass.x[] = area*fh;
    leaving.x[] = area*(fq + G/2.*tegu_bed_thrust (centre_m, edge_m, hm, rise_m));
    entering.x[] = area*(fq + G/2.*tegu_bed_thrust (centre_p, edge_p, hp, rise_p));
#if dimension > 1
    tangent.x[] = area*fh*(fh > 0. ? u.y[-1] + TEGU_TO_EDGE (dut.x[-1]) :
                           u.y[] - TEGU_TO_EDGE (dut.x[]));
#endif
  }
}

/**
## Rates

Where opposite faces differ in length, the sides of the cell press on the water and turn it. */

static void tegu_water_rates (scalar h, vector u, TeguWaterFluxes fluxes, scalar h_rate,
                              vector hu_rate)
{
  face vector mass = fluxes.mass, leaving = fluxes.leaving, entering = fluxes.entering;
#if dimension > 1
  face vector tangent = fluxes.tangent;
#endif
  bool curved = !is_constant (fm.x);
  NOT_UNUSED (u);
  foreach() {
    double per_volume = 1./(cm[]*Delta), inflow = 0.;
    foreach_dimension() {
      inflow += mass.x[] - mass.x[1];
      double force = entering.x[] - leaving.x[1];
      if (curved)
        force += G*sq (h[])/2.*(fm.x[1] - fm.x[]);
#if dimension > 1
      force += tangent.y[] - tangent.y[0,1];
      if (curved)
        force += h[]*u.y[]*(u.y[]*(fm.x[1] - fm.x[]) - u.x[]*(fm.y[0,1] - fm.y[]));
#endif
      hu_rate.x[] = per_volume*force;
    }
    h_rate[] = per_volume*inflow;
  }
}

double update_saint_venant (scalar * evolving, scalar * updates, double dtmax)
{
  scalar depth = evolving[0];
  vector * velocities = (vector *) (evolving + 1), * rates = (vector *) (updates + 1);
  face vector pace = new face vector;
  for (int k = 0; k < nl; k++) {
    vector dh[], deta[], dun[], dut[];
    face vector mass[], leaving[], entering[], tangent[];
    tegu_no_conditions ((scalar *){mass, leaving, entering, tangent, pace});
    TeguWaterSlopes slopes = {.depth = dh, .surface = deta, .normal = dun, .tangent = dut};
    TeguWaterFluxes fluxes = {.mass = mass, .leaving = leaving, .entering = entering,
                              .tangent = tangent, .pace = pace, .lowest = k == 0};
    tegu_prepare_water_slopes (slopes);
    tegu_water_slopes (depth, velocities[k], slopes);
    tegu_water_fluxes (depth, velocities[k], slopes, fluxes);
    tegu_water_rates (depth, velocities[k], fluxes, k < nl - 1 ? wl[k] : updates[0], rates[k]);
  }
  if (nl > 1)
    tegu_exchange_between_layers (velocities, rates, updates[0]);
  if (tegu_step_is_chosen) {
    delete ((scalar *){pace});
    return dtmax;
  }
  // Every temporary is gone before the wait for this maximum, so none of them is stored.
  double fastest = 0.;
  foreach_face (noauto, reduction(max:fastest))
    if (pace.x[] > fastest)
      fastest = pace.x[];
  delete ((scalar *){pace});
  return fastest*dtmax <= CFL ? dtmax : CFL/fastest;
}

/**
## Events */

event defaults (i = 0)
{
  tegu_create_layers();
  evolving = list_concat ({h}, (scalar *) ul);
  advance = advance_saint_venant;
  update = update_saint_venant;
#if TREE
  for (scalar s in {zb, h, u, eta})
    tegu_conserve_across_levels (s);
  tegu_surface_follows_depth (eta);
#endif
}

event init (i = 0)
{
  if (tegu_is_resumed ((scalar *){zb, h, eta}))
    return 0;
  foreach()
    eta[] = zb[] + h[];
}

event cleanup (i = end, last)
{
  free (evolving);
  evolving = NULL;
  tegu_forget_layers();
}

/**
An open side, through which waves leave towards a sea at level `ref`:
`u.n[right] = radiation (0);` and `u.n[left] = - radiation (0);`. */

#define radiation(ref) (sqrt (G*fmax (h[], 0.)) - sqrt (G*fmax ((ref) - zb[], 0.)))
