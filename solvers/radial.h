/**
# Polar coordinates

x is the radius `r`, and the length `L0` along y covers the angle `dtheta`, so that the angle of a
point is `theta` = y `dtheta`/`L0`. Loops know both variables. With $a$ = `dtheta`/`L0`,
$$ c_m = a r, \qquad f_{m,x} = a r, \qquad f_{m,y} = 1. $$
Include this header before the solvers. */

#include "support/metric.h"

double dtheta = pi/3.;

macro VARIABLES (Point point = point, int _ig = ig, int _jg = jg, int _kg = kg)
{
  VARIABLES (point, _ig, _jg, _kg);
  double r = x;
  double theta = y*dtheta/L0;
}

event metric (i = 0)
{
  tegu_make_metric_variable();
  scalar area = cm;
  face vector length = fm;
  foreach()
    area[] = r*dtheta/L0;
  area[left] = dirichlet (r*dtheta/L0);
  area[right] = dirichlet (r*dtheta/L0);
  foreach_face()
    length.x[] = 1.;
  // Solvers divide by the length, so at the centre it is tiny instead of zero.
  foreach_face (x)
    length.x[] = fmax (r*dtheta/L0, 1e-20);
}
