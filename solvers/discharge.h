/**
# An imposed discharge

`eta_b (Q, side)` is the height of the surface outside a side, or a masked boundary, that makes the
volume `Q` flow in per unit time. It is for [saint-venant.h](saint-venant.h), in 2D:

~~~c
double river;
h[left] = max (river - zb[], 0.);
eta[left] = max (river, zb[]);
u.n[left] = neumann (0.);
event inflow (i++) river = eta_b (2.5, left);
~~~

With `limit` and `value`, only the cells where the field `limit` equals `value` count, so that
several rivers can share a side. `prec` is the relative error allowed in the discharge. If `Q` is not
positive, the height is below the bed. */

typedef struct {
  bid side;
  scalar limit;
  double value;
} TeguInlet;

#define tegu_in_inlet(limit, value) (limit.i < 0 || limit[] == value)

/**
The flux of [riemann.h](riemann.h), between each cell and water of the same velocity that stands at
`surface`. */

static double tegu_inflow_at (TeguInlet inlet, double surface)
{
  scalar limit = inlet.limit;
  double value = inlet.value, inflow = 0.;
  foreach_boundary (inlet.side, reduction(+:inflow)) {
    double outside = fmax (surface - zb[], 0.), inside = fmax (h[], 0.);
    if (tegu_in_inlet (limit, value) && fmax (outside, inside) > dry) {
      double inward = - ig*u.x[] - jg*u.y[], discharge, thrust;
      double width = ig < 0 ? fm.x[] : ig > 0 ? fm.x[1] : jg < 0 ? fm.y[] : fm.y[0,1];
      tegu_kurganov (outside, inside, inward, inward, &discharge, &thrust);
      inflow += discharge*width*Delta;
    }
  }
  return inflow;
}

typedef struct {
  double surface, inflow;
} TeguRating;

/**
Narrows a bracket by false position. The inflow grows with the surface. */

static double tegu_surface_for (TeguInlet inlet, double wanted, double precision,
                                TeguRating low, TeguRating high)
{
  TeguRating guess = high;
  for (int tries = 0; tries < 100; tries++) {
    double part = (wanted - low.inflow)/(high.inflow - low.inflow);
    guess.surface = low.surface + part*(high.surface - low.surface);
    guess.inflow = tegu_inflow_at (inlet, guess.surface);
    if (fabs (guess.inflow - wanted) <= precision*wanted)
      return guess.surface;
    *(guess.inflow > wanted ? &high : &low) = guess;
  }
  if (pid() == 0)
    fprintf (stderr, "tegu: warning: eta_b() reaches a discharge of %g instead of %g, at t = %g\n",
             guess.inflow, wanted, t);
  return guess.surface;
}

double eta_b (double Q_b, bid b, scalar limit = {-1}, double value = 0., double prec = 0.001)
{
  double lowest = HUGE, water = 0., moment = 0.;
  foreach_boundary (b, reduction(min:lowest) reduction(+:water) reduction(+:moment))
    if (tegu_in_inlet (limit, value)) {
      lowest = fmin (lowest, zb[]);
      water += Delta*h[], moment += Delta*h[]*eta[];
    }
  if (lowest >= HUGE/2.) {
    fprintf (stderr, "tegu: error: eta_b() finds no cell of the inlet on boundary %d\n", b);
    exit (1);
  }
  if (Q_b <= 0.)
    return lowest - 1.;

  TeguInlet inlet = {b, limit, value};
  TeguRating low = {lowest, 0.}, high = {water > 0. ? moment/water : lowest, 0.};
  double stride = high.surface - lowest < dry ? 1. : high.surface - lowest;
  // After ten strides they double, so that a film of water does not take for ever.
  for (int strides = 1; (high.inflow = tegu_inflow_at (inlet, high.surface)) < Q_b; strides++) {
    low = high;
    high.surface += stride;
    stride *= strides < 10 ? 1. : 2.;
  }
  return tegu_surface_for (inlet, Q_b, prec, low, high);
}
