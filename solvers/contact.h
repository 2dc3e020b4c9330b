/**
# Contact angles

An interface that meets a wall at the angle $\theta$, measured through the fluid,
has a height along the wall whose outward derivative is
$$ \partial_n h = \pm\frac{\sqrt{1 + (\partial_s h)^2}}{\tan\theta}, $$
where $s$ is the other direction of the wall, in 3D. This is a boundary condition
on the [heights](heights.h), which then shape the curvature and the normals:

    vector h[];
    h.t[bottom] = contact_angle (pi/3.);   // and h.r[bottom], in 3D
    ...
    f.height = h;

Include this header before [vof.h](vof.h) or [two-phase.h](two-phase.h), so that the
heights are renewed after each advection. Angles below about 15 degrees, or above
165, leave too few heights along the wall to be accurate.

Reference: Afkhami and Bussmann, Int. J. Numer. Methods Fluids 57 (2008). */

coord tegu_contact_normal (Point point, scalar c);
#undef interface_normal
#define interface_normal(point, c) tegu_contact_normal (point, c)

#include "curvature.h"

coord tegu_contact_normal (Point point, scalar c)
{
  vector h = c.height;
  if (h.x.i) {
    coord n = height_normal (point, c, h);
    if (n.x != nodata)
      return n;
  }
  return mycs (point, c);
}

#if dimension == 3
// The slope of the height `s` along the contact line, or 0 where it is unknown.
static inline double tegu_contact_line_slope (Point point, Point outside, scalar s)
{
  coord wall = {outside.i - point.i, outside.j - point.j, outside.k - point.k};
  vector h = s.v;
  double slope = nodata;
  foreach_dimension()
    if (wall.x == 0. && s.i != h.x.i)
      slope = tegu_height_slope (s[-1], s[], s[1]);
  return slope == nodata ? 0. : slope;
}
#endif

static inline double tegu_contact_height (Point point, Point outside, scalar s, double angle)
{
  NOT_UNUSED (outside);
  if (s[] == nodata)
    return nodata;
  double rise = cos (angle)/sin (angle);
#if dimension == 3
  rise *= sqrt (1. + sq (tegu_contact_line_slope (point, outside, s)));
#endif
  return orientation (s[]) ? s[] - rise : s[] + rise;
}

#define contact_angle(theta) tegu_contact_height (point, neighbor, _s, theta)

extern scalar * interfaces;

static void tegu_renew_heights (void)
{
  for (scalar c in interfaces)
    if (c.height.x.i)
      heights (c, c.height);
}

event init (i = 0)
  tegu_renew_heights();

event vof (i++)
  tegu_renew_heights();
