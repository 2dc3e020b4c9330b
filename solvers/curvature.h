/**
# Curvature and position of an interface

Where the interface is the graph of a [height function](heights.h) $h$,
$$ \kappa = \frac{h''}{(1 + h'^2)^{3/2}}, $$
with its counterpart in 3D, plus $n_r/r$ with [axi.h](axi.h). $\kappa$ is the sum
of the principal curvatures, and is positive where the fluid is convex. Each
cell of the interface takes the first of these that works:

1. Centred differences of the heights, in the direction closest to the normal
   that has them all. This is second-order accurate, and covers nearly every
   cell once the radius is above six cells.
2. A parabola through the heights of all directions.
3. The mean of the neighbours that got a value from 1 or 2.
4. A parabola through the centroids of the neighbouring facets.

The first is limited to $1/\Delta$, and the parabolas to $2/\Delta$. Cells away
from the interface get `nodata`.

Reference: Popinet, J. Comput. Phys. 228 (2009). */

#include "fractions.h"
#include "heights.h"
#include "parabola.h"
#include "support/nodata.h"

/**
The interface may also lie exactly between a full cell and an empty one. */

static inline bool interfacial (Point point, scalar c)
{
  double lowest = c[], highest = c[];
  foreach_dimension() {
    lowest = fmin (lowest, fmin (c[-1], c[1]));
    highest = fmax (highest, fmax (c[-1], c[1]));
  }
  return c[] >= 1. ? lowest <= 0. : c[] <= 0. ? highest >= 1. : true;
}

#if dimension > 1

// The heights along x that surround a cell are at [0,j,k], with |j| <= 1 and |k| <= this.
#define TEGU_SPAN (dimension - 2)

/**
## From the heights of one direction */

// Centred where both neighbours belong to this interface, else one-sided, else `nodata`.
static inline double tegu_height_slope (double before, double centre, double after)
{
  bool has_before = tegu_same_interface (before, centre);
  bool has_after = tegu_same_interface (after, centre);
  return has_before && has_after ? (after - before)/2. :
    has_after ? after - centre : has_before ? centre - before : nodata;
}

foreach_dimension()
static inline coord tegu_normal_x (Point point, vector h)
{
  coord n = {nodata, nodata, nodata}, slope = {0., 0., 0.};
  if (h.x[] == nodata)
    return n;
  slope.x = -1.;
  slope.y = tegu_height_slope (h.x[0,-1], h.x[], h.x[0,1]);
#if dimension == 3
  slope.z = tegu_height_slope (h.x[0,0,-1], h.x[], h.x[0,0,1]);
  if (slope.z == nodata)
    return n;
#endif
  if (slope.y == nodata)
    return n;
  double length = 0.;
  foreach_dimension()
    length += sq (slope.x);
  length = orientation (h.x[]) ? sqrt (length) : - sqrt (length);
  foreach_dimension()
    slope.x /= length;
  return slope;
}

foreach_dimension()
static inline bool tegu_has_all_heights_x (Point point, vector h)
{
  bool complete = true;
  for (int j = -1; j <= 1; j++)
    for (int k = - TEGU_SPAN; k <= TEGU_SPAN; k++)
      complete = complete && tegu_same_interface (h.x[0,j,k], h.x[]);
  return complete;
}

static inline double tegu_second_difference (double before, double centre, double after)
{
  return (after - centre) + (before - centre);
}

// In 3D, second derivatives are blended with those of the next rows, which damps a checkerboard.
foreach_dimension()
static inline double tegu_graph_bending_x (Point point, vector h)
{
  double hy = (h.x[0,1] - h.x[0,-1])/2., hyy = tegu_second_difference (h.x[0,-1], h.x[], h.x[0,1]);
#if dimension == 2
  return tegu_graph_curvature (hy, 0., hyy, 0., 0.);
#else
  double hz = (h.x[0,0,1] - h.x[0,0,-1])/2.;
  double hzz = tegu_second_difference (h.x[0,0,-1], h.x[], h.x[0,0,1]), blend = 0.2;
  for (int row = -1; row <= 1; row += 2) {
    hyy += blend*tegu_second_difference (h.x[0,-1,row], h.x[0,0,row], h.x[0,1,row]);
    hzz += blend*tegu_second_difference (h.x[0,row,-1], h.x[0,row,0], h.x[0,row,1]);
  }
  double hyz = ((h.x[0,1,1] - h.x[0,1,-1]) - (h.x[0,-1,1] - h.x[0,-1,-1]))/4.;
  return tegu_graph_curvature (hy, hz, hyy/(1. + 2.*blend), hzz/(1. + 2.*blend), hyz);
#endif
}

#if AXI
// The curvature around the axis, at `offset` cells from this one, kept finite on the axis.
static inline double tegu_hoop_curvature (Point point, coord normal, coord offset)
{
  double radius = y + offset.y*Delta;
  return normal.y/fmax (sqrt (sq (normal.x) + sq (normal.y))*radius, Delta/2.);
}
#endif

foreach_dimension()
static inline double tegu_column_curvature_x (Point point, scalar c, vector h)
{
  double outward = c[1] < c[-1] ? 1. : -1.;
  double kappa = fmax (-1., fmin (- outward*tegu_graph_bending_x (point, h), 1.))/Delta;
#if AXI
  coord n = {0., 0., 0.}, offset = {0., 0., 0.};
  n.x = outward, n.y = - outward*(h.x[0,1] - h.x[0,-1])/2.;
  offset.x = height (h.x[]);
  kappa += tegu_hoop_curvature (point, n, offset);
#endif
  return kappa;
}

/**
The best direction is the one along which the fraction changes most. Both
functions give `nodata` if no direction has enough heights. The normal has unit
length. */

static inline double height_curvature (Point point, scalar c, vector h)
{
  double kappa = nodata, steepest = -1.;
  foreach_dimension()
    if (fabs (c[1] - c[-1]) > steepest && tegu_has_all_heights_x (point, h))
      steepest = fabs (c[1] - c[-1]), kappa = tegu_column_curvature_x (point, c, h);
  return kappa;
}

coord height_normal (Point point, scalar c, vector h)
{
  coord best = {nodata, nodata, nodata};
  double steepest = -1.;
  foreach_dimension() {
    coord n = tegu_normal_x (point, h);
    if (fabs (c[1] - c[-1]) > steepest && n.x != nodata)
      steepest = fabs (c[1] - c[-1]), best = n;
  }
  return best;
}

/**
## From a parabola */

// Sets the frame of the fit on the facet of this cell, and returns the facet's area.
static inline double tegu_start_fit (Point point, scalar c, ParabolaFit * fit)
{
  coord n = mycs (point, c), centre;
  double area = plane_area_center (n, plane_alpha (c[], n), &centre);
  parabola_fit_init (fit, centre, n);
  return area;
}

static inline double tegu_finish_fit (Point point, ParabolaFit * fit)
{
  parabola_fit_solve (fit);
  double kappa = tegu_parabola_curvature (fit, 2.)/Delta;
#if AXI
  coord n = {0., 0., 0.};
  foreach_dimension()
    n.x = fit->m.x - fit->a[1]*fit->tangent.x;
  normalize (&n);
  kappa += tegu_hoop_curvature (point, n, fit->o);
#endif
  return kappa;
}

// Appends the positions given by the heights along x that face the same way as most of them.
foreach_dimension()
static inline int tegu_list_heights_x (Point point, vector h, coord * positions, int count)
{
  int balance = 0;
  for (int j = -1; j <= 1; j++)
    for (int k = - TEGU_SPAN; k <= TEGU_SPAN; k++)
      if (h.x[0,j,k] != nodata)
        balance += orientation (h.x[0,j,k]) ? 1 : -1;
  for (int j = -1; j <= 1; j++)
    for (int k = - TEGU_SPAN; k <= TEGU_SPAN; k++)
      if (tegu_same_interface (h.x[0,j,k], balance > 0 ? HSHIFT : 0.)) {
        positions[count].x = height (h.x[0,j,k]);
        positions[count].y = j;
#if dimension == 3
        positions[count].z = k;
#endif
        count++;
      }
  return count;
}

// How many positions are at least half a cell from all those before them.
static inline int tegu_count_distinct (const coord * positions, int count)
{
  int distinct = 0;
  for (int k = 0; k < count; k++) {
    double nearest = HUGE;
    for (int earlier = 0; earlier < k; earlier++) {
      double distance = 0.;
      foreach_dimension()
        distance += sq (positions[k].x - positions[earlier].x);
      nearest = fmin (nearest, distance);
    }
    distinct += nearest >= 0.25;
  }
  return distinct;
}

static inline double height_curvature_fit (Point point, scalar c, vector h)
{
  coord positions[dimension == 2 ? 6 : 27];
  int count = 0;
#if dimension == 2
  count = tegu_list_heights_y (point, h, positions, count);
  count = tegu_list_heights_x (point, h, positions, count);
#else
  foreach_dimension()
    count = tegu_list_heights_z (point, h, positions, count);
#endif
  if (tegu_count_distinct (positions, count) < (dimension == 2 ? 3 : 9))
    return nodata;
  ParabolaFit fit;
  double area = tegu_start_fit (point, c, &fit);
  parabola_fit_add (&fit, fit.o, dimension == 2 ? PARABOLA_FIT_CENTER_WEIGHT : 100.*area);
  for (int k = 0; k < count; k++)
    parabola_fit_add (&fit, positions[k], 1.);
  return tegu_finish_fit (point, &fit);
}

/**
The cut cells are first noted in a bit mask. A loop over that mask depends on the
data, so a kernel holds one copy of its long body, not one per neighbour. */

static inline double centroids_curvature_fit (Point point, scalar c)
{
  int cut = 0;
  for (int i = -1; i <= 1; i++)
    for (int j = -1; j <= 1; j++)
      for (int k = - TEGU_SPAN; k <= TEGU_SPAN; k++)
        if (c[i,j,k] > 0. && c[i,j,k] < 1.)
          cut |= 1 << (i + 1 + 3*(j + 1) + 9*(k + TEGU_SPAN));
  ParabolaFit fit;
  tegu_start_fit (point, c, &fit);
  for (int bit = 0; cut >> bit; bit++)
    if (cut >> bit & 1) {
      int i = bit % 3 - 1, j = bit/3 % 3 - 1, k = dimension == 3 ? bit/9 - 1 : 0;
      TeguBlockDrops block = tegu_block_drops (point, c, i, j, k);
      coord n = tegu_mixed_normal (&block), centre;
      double area = plane_area_center (n, plane_alpha (c[i,j,k], n), &centre);
      centre.x += i, centre.y += j, centre.z += k;
      parabola_fit_add (&fit, centre, area);
    }
  return tegu_finish_fit (point, &fit);
}

#endif // dimension > 1

/**
## The curvature field */

enum { TEGU_NO_CURVATURE, TEGU_BY_HEIGHTS, TEGU_BY_HEIGHT_FIT, TEGU_BY_AVERAGE, TEGU_BY_CENTROIDS };

// Counting the methods makes the host wait, so solvers call this, and leave `method` unread.
static inline void tegu_curvature_by_method (scalar c, scalar kappa, double sigma, bool add,
                                             scalar method)
{
  tegu_keep_on_interface (kappa);
#if dimension == 1
  foreach() {
    double bending = 0.;
# if SPHERISYM
    double outwards = sign (c[-1] - c[1]), radius = x + outwards*(clamp (c[], 0., 1.) - 0.5)*Delta;
    if (radius > 0.)
      bending = 2.*outwards/radius;
# endif
    method[] = interfacial (point, c) ? TEGU_BY_HEIGHTS : TEGU_NO_CURVATURE;
    kappa[] = method[] == TEGU_NO_CURVATURE ? nodata : (add ? kappa[] : 0.) + sigma*bending;
  }
#else
  vector given = c.height, h = automatic (given);
  if (!given.x.i)
    heights (c, h);
  scalar direct[];
  tegu_keep_on_interface (direct);
  for (int side = 0; side < nboundary; side++)
    direct.boundary[side] = kappa.boundary[side];
  foreach() {
    double value = nodata;
    method[] = TEGU_NO_CURVATURE;
    if (interfacial (point, c)) {
      value = height_curvature (point, c, h);
      method[] = value != nodata ? TEGU_BY_HEIGHTS : TEGU_BY_HEIGHT_FIT;
      if (value == nodata)
        value = height_curvature_fit (point, c, h);
    }
    direct[] = value;
  }
  foreach() {
    double value = direct[];
    if (value == nodata && interfacial (point, c)) {
      value = tegu_mean_of_known (point, direct);
      method[] = value != nodata ? TEGU_BY_AVERAGE : TEGU_BY_CENTROIDS;
      if (value == nodata)
        value = centroids_curvature_fit (point, c);
    }
    kappa[] = value == nodata ? nodata : add ? kappa[] + sigma*value : sigma*value;
  }
#endif
}

/**
Sets `kappa` to `sigma` times the curvature, or adds that to it. Returns the number
of cells that took each of the four methods. */

typedef struct {
  int h, f, a, c;
} cstats;

cstats curvature (scalar c, scalar kappa, double sigma = 1., bool add = false)
{
  scalar method[];
  tegu_curvature_by_method (c, kappa, sigma, add, method);
  int columns = 0, fitted = 0, averaged = 0, centroids = 0;
  foreach (reduction(+:columns) reduction(+:fitted) reduction(+:averaged) reduction(+:centroids)) {
    columns += method[] == TEGU_BY_HEIGHTS;
    fitted += method[] == TEGU_BY_HEIGHT_FIT;
    averaged += method[] == TEGU_BY_AVERAGE;
    centroids += method[] == TEGU_BY_CENTROIDS;
  }
  cstats counts = {columns, fitted, averaged, centroids};
  return counts;
}

#include "support/position.h"
