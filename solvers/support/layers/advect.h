/**
# Carrying layers and their tracers

Part of [hydro.h](../../layered/hydro.h). With the discharge $h u$ on the faces,
$$ h^{n+1} = h^n - \Delta t \, \nabla\cdot(h u), \qquad
   (h s)^{n+1} = (h s)^n - \Delta t \, \nabla\cdot(s \, h u), $$
where the value of a tracer $s$ on a face is that of Bell, Colella and Glaz, at mid-step. All layers
and tracers go through the same three loops. */

/**
Adds a step of `push` to the discharge. Then no face may take more than the share `CFL` of a cell,
which keeps thicknesses positive. What a layer cannot supply is asked of the one above, so that the
total over the column stays. */

static void tegu_limit_discharge (face vector hu, (const) face vector push, double dt)
{
  foreach_face() {
    double owed = 0., rate = CFL*Delta/dt;
    foreach_layer() {
      double wanted = hu.x[] + dt*push.x[] + owed;
      double granted = fmax (fmin (wanted, rate*cm[-1]*h[-1]), - rate*cm[]*h[]);
      owed = wanted - granted;
      hu.x[] = granted;
    }
  }
}

#if dimension > 1
/**
The change of `s` across the cell that the flow leaves, along the face. Without a limiter it is
taken on the side that `drift` comes from. */

foreach_dimension()
static inline double tegu_change_along_face_x (Point point, scalar s, bool forward, double drift)
{
  double before = tegu_upwind (forward, s, -1), after = tegu_upwind (forward, s, 1);
  double here = tegu_upwind (forward, s, 0);
  return s.gradient ? s.gradient (before, here, after) : drift < 0. ? after - here : here - before;
}
#endif

static void tegu_tracer_fluxes (scalar * carried, vector * fluxes, face vector hu, face vector hf,
                                double dt)
{
  foreach_face()
    foreach_layer() {
      double discharge = hu.x[], courant = dt*discharge/((hf.x[] + dry)*Delta);
#if dimension > 1
      bool forward = courant > 0.;
      double across = tegu_upwind (forward, hf.y, 0) + tegu_upwind (forward, hf.y, 1);
      double sideways = tegu_upwind (forward, hu.y, 0) + tegu_upwind (forward, hu.y, 1);
      double drift = across > dry ? dt*sideways/(2.*Delta*across) : 0.;
#endif
      scalar s;
      vector flux;
      for (s, flux in carried, fluxes) {
        double value = tegu_upwind_value_x (point, s, courant);
#if dimension > 1
        value -= drift*tegu_change_along_face_x (point, s, forward, drift);
#endif
        flux.x[] = discharge*value;
      }
    }
}

static inline double tegu_flux_balance (Point point, vector flux)
{
  double inflow = 0.;
  foreach_dimension()
    inflow += flux.x[] - flux.x[1];
  return inflow;
}

static void tegu_carry (scalar * carried, face vector hu, face vector hf, double dt)
{
  vector * fluxes = NULL;
  for (int count = list_len (carried); count > 0; count--) {
    face vector flux = new face vector[nl];
    fluxes = vectors_append (fluxes, flux);
  }
  if (fluxes)
    tegu_tracer_fluxes (carried, fluxes, hu, hf, dt);
  foreach() {
    double scale = dt/(Delta*cm[]);
    foreach_layer() {
      double before = h[], after = before + scale*tegu_flux_balance (point, hu);
      bool wet = after >= dry && after > 0.;
      scalar s;
      vector flux;
      for (s, flux in carried, fluxes)
        s[] = wet ? (before*s[] + scale*tegu_flux_balance (point, flux))/after : 0.;
      h[] = after < 0. ? 0. : after;
    }
  }
  delete ((scalar *) fluxes);
  free (fluxes);
}

void advect (scalar * tracers, face vector hu, face vector hf, double dt)
{
  tegu_limit_discharge (hu, zerof, dt);
  tegu_carry (tracers, hu, hf, dt);
}
