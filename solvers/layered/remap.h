/**
# Moving the interfaces between layers

Layers that follow the flow become distorted. Included after [hydro.h](hydro.h), this header gives
layer $k$ the share `beta[k]` of the depth after each step, and redistributes the tracers, which keeps
their integrals over each column.

A tracer is taken to be a parabola in each old layer, with the layer's mean, and with no slope at the
bed and the surface. Its value on an interface is that of the cubic which fits the four layers
around. With `cell_lim = mono_limit`, the parabolas are limited and make no new extremum. With `HALF`
defined as 1, the lower and the upper half of the layers each keep their own depth.

References: Colella and Woodward (1984), J. Comput. Phys. 54, 174--201; White and Adcroft (2008),
J. Comput. Phys. 227, 7394--7422. */

#if USE_PPR
# error "layered/remap.h has parabolas only: for the PPR library, use Basilisk's solvers (SOLVERS=)"
#endif

enum { null_limit, mono_limit };
int cell_lim = null_limit;
double * beta = NULL;

event defaults (i = 0)
{
  qrealloc (beta, nl, double);
  for (int k = 0; k < nl; k++)
    beta[k] = 1./nl;
}

/**
Makes the shares a geometric series, whose thinnest layer, at the top or else at the bed, is roughly
`rmin` times the mean. A ratio outside ]0, 1[ leaves them as they are. */

void geometric_beta (double rmin, bool top)
{
  if (nl == 1 || !(rmin > 0. && rmin < 1.))
    return;
  double growth = 1. + 2.*(1. - rmin)/(rmin*(nl - 1)), share = 1., total = 0.;
  for (int k = 0; k < nl; k++, share *= growth)
    total += beta[top ? nl - 1 - k : k] = share;
  for (int k = 0; k < nl; k++)
    beta[k] /= total;
}

/**
## The profile of a column

The value on the interface above layer `k` is the derivative of the quartic through the integral of
the tracer at five interfaces. It is that of the parabola through the nearest three, less a
correction from the third divided differences on the two sides. At the bed or the surface, the
condition of no slope gives a difference of the same form, at another distance. */

typedef struct {
  int lower, upper;            // the layers under and over the two at the interface
  double below, across, above; // weights of the three differences between the four means
} TeguInterfaceWeights;

static inline TeguInterfaceWeights tegu_interface_weights (const double * thickness, int k)
{
  bool at_bed = k == 0, at_top = k == nl - 2;
  int lower = at_bed ? k : k - 1, upper = at_top ? k + 1 : k + 2;
  double a = thickness[k], b = thickness[k+1], under = thickness[lower], over = thickness[upper];
  double down = a + (at_bed ? a*(a + b)/(2.*a + b) : under);
  double up = b + (at_top ? b*(a + b)/(a + 2.*b) : over);
  double share = b/(up + down);
  double of_below = share*(up/(under + a + b)), of_above = share*(down/(a + b + over));
  return (TeguInterfaceWeights){lower, upper, of_below*(a/(under + a)),
                                (1. - of_below + of_above)*(a/(a + b)),
                                - of_above*(a/(b + over))};
}

static inline double tegu_interface_value (TeguInterfaceWeights w, const double * mean, int k)
{
  return mean[k] + (w.across*(mean[k+1] - mean[k]) + w.below*(mean[k] - mean[w.lower]) +
                    w.above*(mean[w.upper] - mean[k+1]));
}

typedef struct {
  double bottom, mean, top;
} TeguParabola;

static inline double tegu_mean_between (TeguParabola p, double from, double to)
{
  double sum = from + to, squares = sq (from) + from*to + sq (to);
  return p.mean + ((p.bottom - p.mean)*(1. - 2.*sum + squares) + (p.top - p.mean)*(squares - sum));
}

/**
An edge that does not lie between the means around it is taken from a limited slope. Then, if the
parabola turns inside the layer, the edge further from the turn moves until it no longer does. */

static inline TeguParabola tegu_monotonic (TeguParabola p, const double * thickness,
                                           const double * mean, int k)
{
  double behind = p.mean - mean[k-1], ahead = mean[k+1] - p.mean;
  if (behind*ahead < 0.)
    return (TeguParabola){p.mean, p.mean, p.mean};
  double centred = (behind + ahead)*thickness[k]/
    (thickness[k-1] + 2.*thickness[k] + thickness[k+1]);
  double half_change = sign (centred)*fmin (fabs (centred), fmin (fabs (behind), fabs (ahead)));
  double low = p.bottom - p.mean, high = p.top - p.mean;
  if ((p.bottom - mean[k-1])*low > 0.)
    low = - half_change;
  if ((mean[k+1] - p.top)*high < 0.)
    high = half_change;

  double slope_at_bottom = - 2.*low - high, slope_at_top = low + 2.*high;
  if (slope_at_bottom*slope_at_top < 0.) {
    if (fabs (slope_at_bottom) < fabs (slope_at_top))
      high = - 2.*low;
    else
      low = - 2.*high;
  }
  return (TeguParabola){p.mean + low, p.mean, p.mean + high};
}

/**
The parabola of layer `k`, given the values on its interfaces. The bed and the surface have none. */

static inline TeguParabola tegu_parabola_of (const double * thickness, const double * mean, int k,
                                             double bottom, double top, bool limited)
{
  TeguParabola p = {bottom, mean[k], top};
  if (k == nl - 1) {
    p.bottom = limited ? p.mean : p.bottom;
    p.top = (3.*p.mean - p.bottom)/2.;
  }
  else if (k == 0)
    p.bottom = (3.*p.mean - p.top)/2.;
  else if (limited)
    p = tegu_monotonic (p, thickness, mean, k);
  return p;
}

/**
## Redistribution

One walk up the old layers, of the given `thickness`, deals their pieces out to the new layers `h`.
It takes all `count` tracers along, since they share its geometry. */

typedef struct {
  TeguParabola old; // in the layer that is being dealt out
  double edge;      // the value at its top, before any limit
  double content;   // that the new layer has received so far
} TeguRemapped;

static inline void tegu_remap_column (Point point, scalar h, scalar * tracers, int count,
                                      const double * thickness, bool limited)
{
  double means[count][nl];
  TeguRemapped states[count];
  int n = 0;
  for (scalar s in tracers) {
    foreach_layer()
      means[n][point.l] = s[];
    states[n++] = (TeguRemapped){{0., 0., 0.}, 0., 0.};
  }
  int target = 0;
  double room = h[], filled = 0.;
  for (int k = 0; k < nl; k++) {
    int below = min (k, nl - 2); // the top layer has no interface above it, and ignores this one
    TeguInterfaceWeights weights = tegu_interface_weights (thickness, below);
    for (n = 0; tracers[n].i >= 0; n++) {
      const double * mean = means[n];
      double top = limited && k == 0 ? mean[0] : limited && k == nl - 2 ? mean[nl-1] :
        tegu_interface_value (weights, mean, below);
      states[n].old = tegu_parabola_of (thickness, mean, k, states[n].edge, top, limited);
      states[n].edge = top;
    }
    double left_over = thickness[k], from = 0.;
    while (target < nl - 1 && room < left_over) {
      double to = from + room/thickness[k];
      TeguRemapped * state = states;
      for (scalar s in tracers) {
        double value = tegu_mean_between (state->old, from, to);
        s[0,0,target] = filled > 0. ? (state->content + room*value)/(filled + room) : value;
        state++->content = 0.;
      }
      left_over -= room, from = to, filled = 0.;
      target++;
      room = h[0,0,target];
    }
    for (n = 0; tracers[n].i >= 0; n++)
      states[n].content += left_over*tegu_mean_between (states[n].old, from, 1.);
    filled += left_over, room -= left_over;
  }
  for (; target < nl; target++) {
    const TeguRemapped * state = states;
    for (scalar s in tracers)
      s[0,0,target] = state++->content/filled;
  }
}

void vertical_remapping (scalar h, scalar * tracers)
{
  if (nl == 1)
    return;
#if HALF
  int split = nl/2;
#else
  int split = 0;
#endif
  int count = list_len (tracers);
  bool limited = cell_lim != null_limit;
  foreach() {
    double thickness[nl], lower = 0., upper = 0.;
    foreach_layer() {
      thickness[point.l] = fmax (h[], dry);
      lower += point.l < split ? h[] : 0., upper += point.l < split ? 0. : h[];
    }
    if (lower + upper > dry) {
      foreach_layer()
        h[] = beta[point.l]*(split == 0 ? upper : 2.*(point.l < split ? lower : upper));
      if (count > 0)
        tegu_remap_column (point, h, tracers, count, thickness, limited);
    }
  }
}

event remap (i++)
  vertical_remapping (h, tracers);

event cleanup (i = end)
{
  free (beta);
  beta = NULL;
}
