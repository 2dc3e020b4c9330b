/**
# Statistics, limiters and timing

`DT` is the longest time step allowed, and `CFL` the Courant number that solvers aim for. */

double DT = HUGE, CFL = 0.5;

/**
## Statistics

They are weighted by volume, and leave out empty cells and values of `nodata`. A NaN is never
dropped: it shows in the result. */

typedef struct {
  double avg, rms, max, volume;
} norm;

typedef struct {
  double min, max, sum, stddev, volume;
} stats;

macro number tegu_larger (number kept, number value) {
  return value > kept || value != value ? value : kept;
}

macro number tegu_smaller (number kept, number value) {
  return value < kept || value != value ? value : kept;
}

static inline norm normf (scalar f)
{
  double volume = 0., total = 0., squares = 0., peak = 0.;
  foreach (reduction(+:volume) reduction(+:total) reduction(+:squares) reduction(max:peak)) {
    double weight = dv(), magnitude = fabs (f[]);
    if (weight > 0. && f[] != nodata) {
      volume += weight, total += weight*magnitude, squares += weight*sq(magnitude);
      peak = tegu_larger (peak, magnitude);
    }
  }
  norm result = {0., 0., peak, volume};
  if (volume > 0.)
    result.avg = total/volume, result.rms = sqrt (squares/volume);
  return result;
}

/**
The integral of the squared difference from the mean, which must be near to `centre`. */

static inline double tegu_scatter_about (scalar f, real centre, double volume)
{
  double total = 0., squares = 0.;
  foreach (reduction(+:total) reduction(+:squares)) {
    double weight = dv(), offset = f[] - centre;
    if (weight > 0. && f[] != nodata)
      total += weight*offset, squares += weight*sq(offset);
  }
  return squares - total*total/volume;
}

/**
One pass gives the scatter as the difference of two sums. If too few of their digits are left in
it, a second pass measures it about the mean. */

static inline stats statsf (scalar f)
{
  double volume = 0., total = 0., squares = 0., lowest = 1e100, highest = -1e100;
  foreach (reduction(+:volume) reduction(+:total) reduction(+:squares)
           reduction(min:lowest) reduction(max:highest)) {
    double weight = dv(), value = f[];
    if (weight > 0. && value != nodata) {
      volume += weight, total += weight*value, squares += weight*sq(value);
      lowest = tegu_smaller (lowest, value), highest = tegu_larger (highest, value);
    }
  }
  double scatter = volume > 0. && lowest != highest ? squares - total*total/volume : 0.;
  double least_share = sizeof (real) == sizeof (float) ? 1e-2 : 1e-6;
  if (volume > 0. && lowest != highest && scatter < least_share*squares)
    scatter = tegu_scatter_about (f, total/volume, volume);
  stats result = {lowest, highest, total, scatter <= 0. ? 0. : sqrt (scatter/volume), volume};
  return result;
}

/**
The largest difference between `s` and `before`, which then becomes a copy of `s`. */

static inline double change (scalar s, scalar before)
{
  double peak = 0.;
  foreach (reduction(max:peak)) {
    double difference = dv() > 0. ? fabs (s[] - before[]) : 0.;
    peak = tegu_larger (peak, difference);
    before[] = s[];
  }
  return peak;
}

static inline void fields_stats (scalar * list = all)
{
  fprintf (stderr, "# t = %g, fields = {", t);
  for (scalar s in list)
    fprintf (stderr, " %s", s.name);
  fprintf (stderr, " }\n# %12s: %12s %12s %12s %12s\n", "name", "min", "avg", "stddev", "max");
  for (scalar s in list) {
    stats found = statsf (s);
    fprintf (stderr, "# %12s: %12g %12g %12g %12g\n", s.name,
             found.min, found.volume > 0. ? found.sum/found.volume : 0., found.stddev, found.max);
  }
}

/**
Both give a negative index if no field has that name. */

static inline scalar lookup_field (const char * name)
{
  return tegu_lookup (name, "");
}

static inline vector lookup_vector (const char * name)
{
  scalar first = tegu_lookup (name, ".x");
  vector found;
  foreach_dimension()
    found.x.i = first.i < 0 ? -1 : first.v.x.i;
  return found;
}

/**
## Slope limiters

Each takes three neighbouring values and gives the change across the middle cell. Sweby's family is
$\phi(r) = \max(0, \min(\beta r, 1), \min(r, \beta))$, for the ratio $r$ of the two differences. */

static inline double generic_limiter (double ratio, double beta)
{
  double capped = min (ratio, beta), stretched = min (beta*ratio, 1.);
  return ratio > 0. ? max (capped, stretched) : 0.;
}

static inline double tegu_sweby_family (double before, double here, double after, double beta)
{
  double step = here - before;
  return step == 0. ? 0. : generic_limiter ((after - here)/step, beta)*step;
}

static inline double minmod (double before, double here, double after)
{
  return tegu_sweby_family (before, here, after, 1.);
}

static inline double sweby (double before, double here, double after)
{
  return tegu_sweby_family (before, here, after, 1.5);
}

static inline double superbee (double before, double here, double after)
{
  return tegu_sweby_family (before, here, after, 2.);
}

/**
The generalised minmod limiter: the centred difference, or `theta` times a one-sided one if that is
smaller, and zero at an extremum. It has no branches, since neighbouring threads would differ. */

double theta = 1.3;

static inline double minmod2 (double before, double here, double after)
{
  double behind = here - before, ahead = after - here, centred = (after - before)/2.;
  double sided = theta*(fabs (behind) < fabs (ahead) ? behind : ahead);
  double least = fabs (sided) < fabs (centred) ? sided : centred;
  return (behind > 0.) == (ahead > 0.) ? least : 0.;
}

/**
## Derivatives

Each field's gradient uses its `gradient` attribute as the limiter, or else centred differences. */

static inline void gradients (scalar * f, vector * g)
{
  assert (list_len (f) == vectors_len (g));
  foreach() {
    scalar s;
    vector slope;
    for (s, slope in f, g)
      foreach_dimension() {
        slope.x[] = s.gradient ? s.gradient (s[-1], s[], s[1])/Delta : (s[1] - s[-1])/(2.*Delta);
#if EMBED
        if (fs.x[] == 0. || fs.x[1] == 0.)
          slope.x[] = 0.;
#endif
      }
  }
}

/**
The circulation around a cell in the $(x, y)$ plane, divided by its area. */

static inline void vorticity (const vector u, scalar omega)
{
  foreach() {
    double along_y = (fm.x[1] - fm.x[])*u.y[] + fm.x[1]*u.y[1] - fm.x[]*u.y[-1];
    omega[] = (along_y - (fm.y[0,1] - fm.y[])*u.x[] + fm.y[]*u.x[0,-1] - fm.y[0,1]*u.x[0,1])/
      (2.*(cm[] + SEPS)*Delta);
  }
}

#include "include/core/segments.h"
#include "include/core/speed.h"
#include "output.h"
