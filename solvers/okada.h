/**
# The sea bed after an earthquake

A rectangular fault slips uniformly inside an elastic half-space. `okada()` stores the vertical
displacement of the surface in a field, and `fault()` adds it to the depth of the wet cells, which
starts a tsunami. Include this header after the solver.

| argument | meaning |
|---|---|
| `x`, `y` | The point above the middle of the fault: a longitude and a latitude on a sphere of radius `R`, or with `flat` the grid's own coordinates. |
| `depth` | Of the upper edge, or with `centroid` of the middle. |
| `strike`, `dip` | In degrees: the direction of that edge, clockwise from north, and the slope down to its right. |
| `length`, `width` | Along the strike, and down the dip. |
| `U`, `rake` | The slip of the upper block, and its angle from the strike in degrees: 90 is a thrust. |
| `mu`, `lambda` | Lamé's constants. Only their ratio matters. |
| `faults` | In place of the single fault, an array that ends with a `depth` of zero. |

In an array, a `rake` of `nodata` selects `vU`: the slips along the strike and up the dip, and the
opening.

Reference: Okada (1985), Bull. Seismol. Soc. Am. 75, 1135--1154, equations 24 to 30. */

typedef struct {
  double depth, x, y, strike, dip, rake, length, width, U;
  double vU[3];
} Fault;

typedef struct {
  double sine, cosine; // of the dip
  double softness;     // mu/(lambda + mu)
  double along, up, opening;
} TeguDislocation;

// R + a, where R^2 = a^2 + rest, with no cancellation when a is negative.
static inline double tegu_distance_plus (double R, double a, double rest)
{
  return a >= 0. ? R + a : rest/(R - a);
}

/**
The term of one corner of the rectangle. The point is at $\xi$ along the strike and $\eta$ up the dip
from it, and at $q$ from the fault's plane. Terms that are singular on a line cancel between corners,
and are dropped there. */

static inline double tegu_corner_uplift (TeguDislocation slip, double xi, double eta, double q)
{
  double s = slip.sine, c = slip.cosine, X = sqrt (sq (xi) + sq (q)), R = sqrt (sq (X) + sq (eta));
  double tiny = 1e-12*R, across = eta*c + q*s, down = eta*s - q*c;
  double R_xi = tegu_distance_plus (R, xi, sq (eta) + sq (q));
  double R_eta = tegu_distance_plus (R, eta, sq (X));
  double by_xi = R_xi > sq (1e-12)*R ? q/(R*R_xi) : 0., by_eta = R_eta > tiny ? q/(R*R_eta) : 0.;
  double angle = fabs (q) > tiny ? atan (xi*eta/(q*R)) : 0.;

  double I4 = - q/(R + down), I5 = - xi*s/(R + down);
  if (fabs (c) > 1e-6) {
    I4 = (log (R + down) - s*(R_eta > tiny ? log (R_eta) : - log (R - eta)))/c;
    I5 = fabs (xi) > tiny ? 2./c*atan ((eta*(X + q*c) + X*(R + X)*s)/(xi*(R + X)*c)) : 0.;
  }
  I4 *= slip.softness, I5 *= slip.softness;
  return (slip.opening*(across*by_xi + c*(xi*by_eta - angle) - I5*s*s) -
          slip.along*((down + R*s)*by_eta + I4*s) -
          slip.up*(down*by_xi + s*angle - I5*s*c))/(2.*pi);
}

static inline double tegu_degrees_between (double to, double from)
{
  double turn = to - from;
  return turn + (turn > 180. ? - 360. : turn < - 180. ? 360. : 0.);
}

typedef struct {
  double softness, radius;
  bool flat, centroid;
} TeguEarth;

static void tegu_add_uplift (scalar uplift, Fault source, TeguEarth earth)
{
  const double degree = pi/180.;
  bool raked = source.rake != nodata;
  TeguDislocation slip = {sin (source.dip*degree), cos (source.dip*degree), earth.softness,
                          raked ? source.U*cos (source.rake*degree) : source.vU[0],
                          raked ? source.U*sin (source.rake*degree) : source.vU[1], source.vU[2]};
  double length = source.length, width = source.width;
  double top = source.depth - (earth.centroid ? width*fabs (slip.sine)/2. : 0.);
  double deepest = top + width*fmax (slip.sine, 0.);
  coord heading = {sin (source.strike*degree), cos (source.strike*degree), 0.};
  foreach() {
    double east = x - source.x, north = y - source.y;
    if (!earth.flat) {
      east = earth.radius*degree*cos (y*degree)*tegu_degrees_between (x, source.x);
      north = earth.radius*degree*tegu_degrees_between (y, source.y);
    }
    double xi = heading.x*east + heading.y*north + length/2.;
    double aside = heading.x*north - heading.y*east + width*slip.cosine/2.;
    double p = aside*slip.cosine + deepest*slip.sine, q = aside*slip.sine - deepest*slip.cosine;
    for (int corner = 0; corner < 4; corner++)
      uplift[] += (corner == 0 || corner == 3 ? 1. : -1.)*
        tegu_corner_uplift (slip, xi - (corner & 1)*length, p - (corner >> 1)*width, q);
  }
}

static void tegu_find_uplift (scalar uplift, Fault single, const Fault * faults, TeguEarth earth)
{
  foreach()
    uplift[] = 0.;
  if (!faults)
    tegu_add_uplift (uplift, single, earth);
  for (; faults && faults->depth > 0.; faults++)
    tegu_add_uplift (uplift, *faults, earth);
}

void okada (scalar d, double x = 0., double y = 0., double depth = 0.,
            double strike = 0., double dip = 0., double rake = 0.,
            double length = 0., double width = 0., double U = 0.,
            double mu = 1., double lambda = 1., double R = 6371220.,
            bool flat = false, bool centroid = false, Fault * faults = NULL)
{
  Fault single = {depth, x, y, strike, dip, rake, length, width, U, {0., 0., 0.}};
  tegu_find_uplift (d, single, faults, (TeguEarth){mu/(lambda + mu), R, flat, centroid});
}

/**
Layers keep their shares of the depth, and the bed itself does not move. */

static void tegu_lift_water (scalar before, Fault single, const Fault * faults, TeguEarth earth)
{
  scalar uplift[];
  tegu_find_uplift (uplift, single, faults, earth);
  foreach() {
    double old_depth = tegu_column_depth (point, before), lifted = fmax (old_depth + uplift[], 0.);
    foreach_blockf (h)
      h[] = old_depth > dry ? lifted*(before[]/old_depth) : before[];
    eta[] = tegu_surface_height (point, h);
  }
}

/**
`iterate` may adapt the mesh. As long as it returns a count other than zero, up to 20 times, the
displacement is found again on the new cells. */

void fault (double x = 0., double y = 0., double depth = 0.,
            double strike = 0., double dip = 0., double rake = 0.,
            double length = 0., double width = 0., double U = 0.,
            double mu = 1., double lambda = 1., double R = 6371220.,
            int (* iterate) (void) = NULL,
            bool flat = false, bool centroid = false, Fault * faults = NULL)
{
  Fault single = {depth, x, y, strike, dip, rake, length, width, U, {0., 0., 0.}};
  TeguEarth earth = {mu/(lambda + mu), R, flat, centroid};
  scalar * kept = list_clone ({h}), before = kept[0];
  foreach()
    foreach_blockf (h)
      before[] = h[];
  for (int repeats = 0; repeats <= 20; repeats++) {
    tegu_lift_water (before, single, faults, earth);
    if (!iterate || !iterate())
      break;
  }
  tegu_delete_clones (kept);
}
