/**
# The equation of the non-hydrostatic pressure

Part of [nh.h](../../layered/nh.h). Let $F_k$ be the force on the faces of layer $k$, from $\phi$ and
from the share $\theta$ of the new surface, and $q_k = (\phi_k - \phi_{k+1})/h_k$ the vertical
acceleration of the layer. That of its bottom, $Q_k$, follows from $Q_0 = 0$ and
$Q_{k+1} = 2 q_k - Q_k$. The residuals of a layer and of the surface are
$$ R_k = b_k + 4 h_k (q_k - Q_k) + 2 h_k (\nabla\cdot F_k - [F/h \cdot \nabla z]_k), \qquad
   R_\eta = b_\eta - \eta - \theta \Delta t^2 \sum_k \nabla\cdot F_k. $$

Through $Q_k$ a layer depends on all those below it, but only by way of that one number. So a walk
up the column finds the residuals, and a walk up and down solves for the whole column, in a time
proportional to the number of layers. */

static inline double tegu_drop_across_layer (Point point, scalar phi)
{
  return point.l < nl - 1 ? phi[] - phi[0,0,1] : phi[];
}

/**
## Flow along sloping interfaces

An interface takes its slope from the thicknesses on the faces, so that a uniform stream through
uneven layers does not expand, and its velocity from the layer below it. */

typedef struct {
  coord rise;  // across the cell
  double lift; // the velocity times the slope
} TeguInterface;

static inline TeguInterface tegu_lowest_interface (Point point)
{
  TeguInterface bed = {{0., 0., 0.}, 0.};
  foreach_dimension()
    bed.rise.x = (fm.x[1]*(zb[] + zb[1]) - fm.x[]*(zb[-1] + zb[]))/2.;
  return bed;
}

// Moves up one layer, and returns the change of the lift.
static inline double tegu_lift_across_layer (Point point, TeguInterface * between, coord velocity)
{
  double below = between->lift, per_length = 1./(Delta*cm[]);
  between->lift = 0.;
  foreach_dimension() {
    between->rise.x += hf.x[1] - hf.x[];
    between->lift += velocity.x*slope_limited (between->rise.x*per_length);
  }
  return between->lift - below;
}

/**
## Walking up a column */

typedef struct {
  coord low_rise, high_rise; // of the next interface, across the low and the high faces
  coord low_push, high_push; // the acceleration from the surface
  coord low_gain, high_gain; // its derivative by this cell's surface
  TeguInterface between;
  double rising;             // Q
  double outflow;            // the sum of the divergences of F so far
} TeguColumn;

static inline TeguColumn tegu_column_start (Point point, scalar surface)
{
  TeguColumn column = {.between = tegu_lowest_interface (point)};
  foreach_dimension() {
    column.low_rise.x = zb[] - zb[-1], column.high_rise.x = zb[1] - zb[];
    column.low_push.x = theta_H*a_baro (surface, 0);
    column.high_push.x = theta_H*a_baro (surface, 1);
    diagonalize (surface)
      column.low_gain.x = theta_H*a_baro (surface, 0),
      column.high_gain.x = theta_H*a_baro (surface, 1);
  }
  return column;
}

/**
The forces on a layer's faces, and the derivatives of their divergence by three unknowns of this
cell: the pressures at the bottom and at the top of the layer, and the surface. */

typedef struct {
  coord low, high;
  double by_bottom, by_top, by_surface;
} TeguLayerForces;

static inline TeguLayerForces tegu_layer_forces (Point point, TeguColumn * column, scalar phi)
{
  TeguLayerForces forces = {{0., 0., 0.}, {0., 0., 0.}, 0., 0., 0.};
  double per_length = 1./(Delta*cm[]);
  foreach_dimension() {
    TeguLayerFace low = tegu_layer_face_x (point, 0, &column->low_rise.x);
    TeguLayerFace high = tegu_layer_face_x (point, 1, &column->high_rise.x);
    forces.low.x = tegu_pressure_force_x (point, phi, 0, low) + hf.x[]*column->low_push.x;
    forces.high.x = tegu_pressure_force_x (point, phi, 1, high) + hf.x[1]*column->high_push.x;
    forces.by_bottom += per_length*(low.weight*(h[] + low.bottom) +
                                    high.weight*(h[] - high.bottom));
    forces.by_top += per_length*(low.weight*(h[] - low.top) + high.weight*(h[] + high.top));
    forces.by_surface += per_length*(hf.x[1]*column->high_gain.x - hf.x[]*column->low_gain.x);
  }
  return forces;
}

// Returns R - b, and moves up one layer.
static inline double tegu_layer_imbalance (Point point, TeguColumn * column, scalar phi,
                                           TeguLayerForces forces)
{
  coord acceleration;
  double outflow = 0.;
  foreach_dimension() {
    outflow += forces.high.x - forces.low.x;
    acceleration.x = (forces.low.x + forces.high.x)/(hf.x[] + hf.x[1] + dry);
  }
  outflow *= 1./(Delta*cm[]);
  double lift = tegu_lift_across_layer (point, &column->between, acceleration);
  double drop = tegu_drop_across_layer (point, phi), bottom = column->rising;
  column->rising = (h[] > dry ? 2.*drop*(1./h[]) : 0.) - bottom;
  column->outflow += outflow;
  return 4.*drop + 2.*h[]*(outflow - lift - 2.*bottom);
}

/**
## The residual

On a tree the forces are stored first, so that a coarse cell gets those of the fine faces next to
it. Only the residuals of the layers count towards the tolerance. */

static double tegu_column_residual (scalar * unknowns, scalar * sources, scalar * residuals,
                                    void * data)
{
  NOT_UNUSED (data);
  scalar phi = unknowns[0], source = sources[0], res = residuals[0];
  scalar surface = unknowns[1], surface_source = sources[1], surface_res = residuals[1];
  double freedom = !rigid, largest = 0.;
#if TREE
  face vector stored = new face vector[nl];
  foreach_face() {
    double push = theta_H*a_baro (surface, 0);
    hpg (force, phi, 0, stored.x[] = force + hf.x[]*push);
  }
#endif
  foreach (reduction(max:largest)) {
    TeguColumn column = tegu_column_start (point, surface);
    foreach_layer() {
#if TREE
      TeguLayerForces forces = {0};
      foreach_dimension()
        forces.low.x = stored.x[], forces.high.x = stored.x[1];
#else
      TeguLayerForces forces = tegu_layer_forces (point, &column, phi);
#endif
      double left_over = source[] + tegu_layer_imbalance (point, &column, phi, forces);
      res[] = left_over;
      largest = fmax (largest, fabs (left_over));
    }
    surface_res[] = surface_source[] - freedom*surface[] - theta_H*sq (dt)*column.outflow;
  }
#if TREE
  delete ((scalar *){stored});
#endif
  return largest;
}

/**
## Relaxing a column

With the neighbours and the lift held fixed, the changes of the column's pressures and of its surface
that cancel its residuals are found by elimination. On the way up, each quantity is kept as a linear
form in two changes that are not yet known: that of the pressure at the interface reached, and that
of the surface. At the top the first is zero, which gives the second. */

typedef struct {
  double known, by_pressure, by_surface;
} TeguLinearForm;

typedef struct {
  TeguLinearForm rising, outflow; // the changes of these members of a TeguColumn
} TeguElimination;

// Returns the change of the pressure at the layer's bottom, as a form at its top.
static inline TeguLinearForm tegu_eliminate_layer (TeguElimination * state, double thickness,
                                                   double residual, TeguLayerForces forces)
{
  TeguLinearForm rising = state->rising, outflow = state->outflow;
  double twice = 2.*thickness, held = twice*(forces.by_bottom - 2.*rising.by_pressure);
  double inverse = 1./(4. + held);
  TeguLinearForm change = {(2.*twice*rising.known - residual)*inverse,
                           (4. - twice*forces.by_top)*inverse,
                           twice*(2.*rising.by_surface - forces.by_surface)*inverse};

  // `slack` is 1 - change.by_pressure, which is tiny in a thin layer.
  double slack = (held + twice*forces.by_top)*inverse;
  double thinness = thickness > dry ? 2.*(1./thickness) : 0., lever = thinness - rising.by_pressure;
  state->rising = (TeguLinearForm){lever*change.known - rising.known,
                                   - thinness*slack - rising.by_pressure*change.by_pressure,
                                   lever*change.by_surface - rising.by_surface};
  double weight = outflow.by_pressure + forces.by_bottom;
  state->outflow = (TeguLinearForm){outflow.known + weight*change.known,
                                    forces.by_top + weight*change.by_pressure,
                                    outflow.by_surface + forces.by_surface +
                                    weight*change.by_surface};
  return change;
}

static inline void tegu_relax_column (Point point, scalar phi, scalar surface, scalar source,
                                      double surface_source, double freedom, double boost)
{
  TeguColumn column = tegu_column_start (point, surface);
  TeguElimination state = {{0., 0., 0.}, {0., 0., 0.}};
  double known[nl], by_pressure[nl], by_surface[nl];
  foreach_layer() {
    TeguLayerForces forces = tegu_layer_forces (point, &column, phi);
    double residual = source[] + tegu_layer_imbalance (point, &column, phi, forces);
    TeguLinearForm change = tegu_eliminate_layer (&state, h[], boost*residual, forces);
    // As a form in the new pressure at the top, it spares the way down its reads.
    double above = point.l < nl - 1 ? phi[0,0,1] : 0.;
    known[point.l] = change.known + (phi[] - change.by_pressure*above);
    by_pressure[point.l] = change.by_pressure, by_surface[point.l] = change.by_surface;
  }

  double inertia = theta_H*sq (dt);
  double diagonal = freedom + inertia*fmax (state.outflow.by_surface, 0.);
  double defect = boost*(surface_source - freedom*surface[] - inertia*column.outflow) -
    inertia*state.outflow.known;
  double lifted = diagonal > 0. ? defect/diagonal : 0., pressure = 0.;
  surface[] += lifted;
  for (int k = nl - 1; k >= 0; k--)
    phi[0,0,k] = pressure = known[k] + by_pressure[k]*pressure + by_surface[k]*lifted;
}

/**
`data` points to the stiffness of the finest level. Where a level's is large, sweeps that overshoot
by a quarter smooth better. Where it is small, and in 1D, a plain sweep does best. */

static void tegu_column_sweep (scalar * unknowns, scalar * sources, int l, void * data)
{
  double stiffness = ldexp (*(const double *) data, 2*(l - depth()));
  double boost = dimension == 1 ? 1. : 1. + 0.25*stiffness/(stiffness + 8.);
  scalar phi = unknowns[0], surface = unknowns[1];
  scalar source = sources[0], surface_source = sources[1];
  double freedom = !rigid;
  for (int colour = 0; colour < 2; colour++)
    foreach_level_or_leaf (l)
      if (tegu_parity() == colour)
        tegu_relax_column (point, phi, surface, source, surface_source[], freedom, boost);
}
