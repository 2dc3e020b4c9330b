/**
# Making a level set a distance again

`redistance (phi)` moves $\phi$ towards the signed distance to its own zero contour, by steps of
$$ \partial_\tau \phi = \mathrm{sign}(\phi^0) \, (1 - |\nabla\phi|) $$
from $\phi^0$. A step mends `cfl` more cells on each side of the contour. The gradient is Godunov's,
from second-order ENO differences. Towards a neighbour across the contour, a difference ends on the
contour, which a parabola through $\phi^0$ locates. That keeps the contour in place, and such a cell
takes a step short enough for its small arm. The work fields are mirrored at the sides.

References: Russo and Smereka (2000), J. Comput. Phys. 163, 51--67; Min (2010), J. Comput. Phys. 229,
2764--2772. */

#define BGHOSTS 2

static inline double tegu_least_bend (double first, double second)
{
  return first*second <= 0. ? 0. : fabs (first) < fabs (second) ? first : second;
}

// The second difference between this cell and its neighbour on one side.
foreach_dimension()
static inline double tegu_bend_x (Point point, scalar s, int side)
{
  return tegu_least_bend (s[-1] + s[1] - 2.*s[], s[] + s[2*side] - 2.*s[side]);
}

/**
How many cells away the difference towards `side` ends. This form of the parabola's root also holds
for a straight line. */

foreach_dimension()
static inline double tegu_arm_x (Point point, scalar start, int side, double least_bend)
{
  double here = start[], there = start[side], bend = tegu_bend_x (point, start, side);
  if (fabs (bend) <= least_bend)
    bend = 0.;
  double slope = there - here - bend/2., root = sqrt (fmax (sq (slope) - 2.*here*bend, 0.));
  return - 2.*here/(slope + (there > here ? root : - root));
}

/**
The rate of change in one cell, for a step of `cfl` cells. */

static inline double tegu_eikonal_rate (Point point, scalar phi, scalar start, double cfl,
                                        double least_bend)
{
  double outwards = sign2 (start[]), squares = 0., step = cfl;
  foreach_dimension() {
    // The steeper descent towards the contour of the two sides.
    double descent = 0.;
    for (int side = -1; side <= 1; side += 2) {
      double arm = 1., end = phi[side];
      if (start[]*start[side] < 0.) {
        arm = tegu_arm_x (point, start, side, least_bend), end = 0.;
        step = fmin (step, arm/2.);
      }
      if (arm > 0.)
        descent = fmax (descent,
                        outwards*((phi[] - end)/arm + arm*tegu_bend_x (point, phi, side)/2.));
    }
    squares += sq (descent/Delta);
  }
  return outwards*(1. - sqrt (squares))*(step/cfl);
}

typedef struct {
  scalar start;
  double cfl, least_bend;
} TeguEikonal;

// `next` is the mean of an Euler step from `from`, with this weight, and of `base`.
static void tegu_eikonal_stage (TeguEikonal scheme, scalar base, scalar from, double weight,
                                scalar next)
{
  foreach() {
    double rate = tegu_eikonal_rate (point, from, scheme.start, scheme.cfl, scheme.least_bend);
    next[] = (1. - weight)*base[] + weight*(from[] + scheme.cfl*Delta*rate);
  }
}

/**
`speed` receives the mean rate over one step: by the midpoint rule, or by the third-order rule of Shu
and Osher (1988). */

static void tegu_eikonal_speed (TeguEikonal scheme, scalar phi, int order, scalar speed)
{
  scalar first[];
  if (order == 2) {
    TeguEikonal half = {scheme.start, scheme.cfl/2., scheme.least_bend};
    tegu_eikonal_stage (half, phi, phi, 1., first);
    foreach()
      speed[] = tegu_eikonal_rate (point, first, scheme.start, scheme.cfl, scheme.least_bend);
  }
  else {
    scalar second[];
    tegu_eikonal_stage (scheme, phi, phi, 1., first);
    tegu_eikonal_stage (scheme, phi, first, 0.25, second);
    foreach() {
      double rate = tegu_eikonal_rate (point, second, scheme.start, scheme.cfl, scheme.least_bend);
      speed[] = 2./3.*(rate + (second[] - phi[])/(scheme.cfl*Delta));
    }
  }
}

/**
Takes at most `imax` steps of that `order`, and returns their number. It stops once the rate is below
`eps` wherever $|\phi^0|$ is less than `band` cells. `resf`, if given, receives the last rate at
second order, and its opposite at third. A contour is located by a straight line where the second
difference is below `phixxmin`. */

int redistance (scalar phi, int imax = 1, double cfl = 0.5, int order = 3, double eps = 1e-6,
                double band = HUGE, scalar resf = {-1}, const double phixxmin = 1./HUGE)
{
  if (order != 2 && order != 3)
    tegu_fatal ("redistance() has the orders 2 and 3, not %d", order);
  scalar start[];
  foreach()
    start[] = phi[];
  TeguEikonal scheme = {start, cfl, phixxmin};
  for (int step = 1; step <= imax; step++) {
    double fastest = 0.;
    {
      scalar speed[];
      tegu_eikonal_speed (scheme, phi, order, speed);
      foreach (reduction(max:fastest)) {
        phi[] += cfl*Delta*speed[];
        if (resf.i >= 0)
          resf[] = order == 2 ? speed[] : - speed[];
        if (fabs (start[])/Delta < band)
          fastest = fmax (fastest, fabs (speed[]));
      }
    }
    if (fastest < eps)
      return step;
  }
  return imax;
}
