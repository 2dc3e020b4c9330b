/**
# Surface tension as the divergence of a stress

Each signed distance `d` in the list `tracers` may have a coefficient `d.sigmaf`, which is a field or
a constant one. The interface pulls with $\sigma t$ wherever it crosses the outline of the control
volume around a face, $t$ being its tangent. Written as a stress, these pulls cancel between
neighbours, so momentum is conserved, and a varying $\sigma$ gives the Marangoni force with no more
work.

The sides of a control volume pass through centres and vertices. One through a centre also corrects
the pressure, which jumps by $\sigma\kappa$ on the part of the side that lies across the interface.
With [axi.h](axi.h) the second curvature adds the force $- \sigma n_y \nabla f/y$.

The force is explicit, and limits the step to $\sqrt{\rho_m \Delta^3/(\pi\sigma)}$, where $\rho_m$ is
the mean of the extreme densities. The scheme is for two dimensions.

Reference: Abu-Al-Saud, Popinet and Tchelepi (2018), J. Comput. Phys. 371, 896--913. */

#if dimension != 2
# error "integral.h needs a two-dimensional grid"
#endif

#include "support/forces.h"

extern scalar * tracers;
#if AXI
extern scalar f;
#endif

attribute {
  scalar sigmaf;
}

event stability (i++)
{
  double strongest = 0., lightest = 0., heaviest = HUGE, smallest = HUGE;
  foreach_face (reduction(max:strongest) reduction(max:lightest) reduction(min:heaviest)
                reduction(min:smallest))
    if (fm.x[] > 0.) {
      double tension = 0.;
      for (scalar distance in tracers)
        if (distance.sigmaf.i) {
          (const) scalar sigma = distance.sigmaf;
          if (is_constant (sigma) || fabs (distance[]) < 2.*Delta)
            tension += sigma[];
        }
      strongest = fmax (strongest, tension), smallest = fmin (smallest, Delta);
      lightest = fmax (lightest, alpha.x[]/fm.x[]), heaviest = fmin (heaviest, alpha.x[]/fm.x[]);
    }
  if (strongest > 0.)
    dtmax = fmin (dtmax, sqrt ((1./lightest + 1./heaviest)/2.*cube (smallest)/(pi*strongest)));
}

/**
The divergence of $\nabla d/|\nabla d|$. */

static inline double distance_curvature (Point point, scalar d)
{
  coord slope = {(d[1] - d[-1])/2., (d[0,1] - d[0,-1])/2.};
  double twist = (d[-1,-1] - d[-1,1] - d[1,-1] + d[1,1])/4., length = hypot (slope.x, slope.y);
  if (length == 0.)
    return 0.;
  coord n = {slope.x/length, slope.y/length};
  double along_tangent = - 2.*n.x*n.y*twist;
  foreach_dimension()
    along_tangent += sq (n.y)*(d[-1] - 2.*d[] + d[1]);
  return along_tangent/(length*Delta);
}

/**
The normal stress on the segment along x through the centre of a cell. */

foreach_dimension()
static inline double tegu_normal_tension_x (Point point, scalar d, (const) scalar sigma)
{
  double stress = 0.;
  for (int side = -1; side <= 1; side += 2)
    if (d[]*(d[] + d[side]) < 0.) {
      double reach = d[]/(d[] - d[side]);
      double normal = ((d[1] - d[-1])/2. + side*reach*(d[-1] - 2.*d[] + d[1]))/Delta;
      double jump = sign (d[])*distance_curvature (point, d);
      stress += (sigma[] + reach*(sigma[side] - sigma[]))*(fabs (normal)/Delta - (0.5 - reach)*jump);
    }
  return stress;
}

/**
The shear stress on the segment along x through a vertex of the cell: the lower one on its left for
`row` 0, and the upper one for 1. */

foreach_dimension()
static inline double tegu_shear_tension_x (Point point, scalar d, (const) scalar sigma, int row)
{
  double low = d[-1,row - 1] + d[-1,row], high = d[0,row - 1] + d[0,row];
  if (low*high > 0. || low == high)
    return 0.;
  double reach = low/(low - high);
  double normal = ((1. - reach)*(d[-1,row] - d[-1,row - 1]) + reach*(d[0,row] - d[0,row - 1]))/Delta;
  double tension = ((1. - reach)*(sigma[-1,row - 1] + sigma[-1,row]) +
                    reach*(sigma[0,row - 1] + sigma[0,row]))/2.;
  return - sign (high)*tension*normal/Delta;
}

#if AXI
// A function, because a loop over faces would turn the member.
static inline double tegu_radial (coord v)
{
  return v.y;
}
#endif

static void tegu_add_tension (scalar d, (const) scalar sigma)
{
  // Two scalars, since a vector would change sign at a wall.
  scalar on_x[], on_y[];
  vector pull = {on_x, on_y};
  foreach()
    foreach_dimension()
      pull.y[] = tegu_normal_tension_x (point, d, sigma);

  face vector total = a;
  foreach_face()
    if (fm.x[] > 0.)
      total.x[] += alpha.x[]/fm.x[]*(pull.x[] - pull.x[-1] +
                                     tegu_shear_tension_x (point, d, sigma, 1) -
                                     tegu_shear_tension_x (point, d, sigma, 0))/Delta;
#if AXI
  foreach_face()
    if (y > 0.) {
      coord normal;
      normal.x = (d[] - d[-1])/Delta;
      normal.y = (d[-1,1] + d[0,1] - d[-1,-1] - d[0,-1])/(4.*Delta);
      total.x[] -= alpha.x[]/fm.x[]*(sigma[-1] + sigma[])/2.*tegu_radial (normal)/y*
        (f[] - f[-1])/Delta;
    }
#endif
}

event acceleration (i++)
{
  for (scalar distance in tracers)
    if (distance.sigmaf.i)
      tegu_add_tension (distance, distance.sigmaf);
}
