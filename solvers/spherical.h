/**
# Longitude and latitude

x and y are the longitude and the latitude, in degrees, on a sphere of the given `Radius`. `Delta`
becomes the length of a cell along a meridian, while `Delta_x` and `Delta_y` stay in degrees. x is
brought between -180 and 180. For a cell that spans the latitudes $\varphi \pm \delta$,
$$ c_m = \cos\varphi \, \frac{\sin\delta}{\delta}, \qquad f_{m,x} = 1, \qquad f_{m,y} = \cos\varphi. $$
Include this header before the solvers, in 2D only, and keep the poles out of the domain. */

#if dimension != 2
# error "spherical.h needs a two-dimensional grid"
#endif

#include "support/metric.h"

double Radius = 1.;

#define TEGU_DEGREE (pi/180.)

macro VARIABLES (Point point = point, int _ig = ig, int _jg = jg, int _kg = kg)
{
  VARIABLES (point, _ig, _jg, _kg);
  Delta *= Radius*TEGU_DEGREE;
  x += x > 180. ? - 360. : x < - 180. ? 360. : 0.;
}

static inline double tegu_area_on_sphere (Point point)
{
  double half_height = Delta_y*TEGU_DEGREE/2.;
  return cos (y*TEGU_DEGREE)*(sin (half_height)/half_height);
}

#if TREE
static void tegu_refine_area_on_sphere (Point point, scalar area)
{
  foreach_child()
    area[] = tegu_area_on_sphere (point);
}

/**
The children's faces, except those that a refined neighbour owns or that do not exist. */

foreach_dimension()
static inline void tegu_set_fine_faces_x (Point point, scalar length, double low, double middle,
                                          double high)
{
  for (int row = 0; row < 2; row++) {
    fine(length,1,row) = middle;
    if (!is_refined (neighbor(-1)))
      fine(length,0,row) = low;
    if (neighbor(1).neighbors && !is_refined (neighbor(1)))
      fine(length,2,row) = high;
  }
}

static void tegu_refine_meridians (Point point, scalar length)
{
  tegu_set_fine_faces_x (point, length, 1., 1., 1.);
}

static void tegu_refine_parallels (Point point, scalar length)
{
  tegu_set_fine_faces_y (point, length, cos ((y - Delta_y/2.)*TEGU_DEGREE), cos (y*TEGU_DEGREE),
                         cos ((y + Delta_y/2.)*TEGU_DEGREE));
}
#endif

event metric (i = 0)
{
  tegu_make_metric_variable();
  scalar area = cm;
  face vector length = fm;
  foreach()
    area[] = tegu_area_on_sphere (point);
  foreach_face (x)
    length.x[] = 1.;
  foreach_face (y)
    length.y[] = cos (y*TEGU_DEGREE);
#if TREE
  area.refine = area.prolongation = tegu_refine_area_on_sphere;
  length.x.prolongation = tegu_refine_meridians;
  length.y.prolongation = tegu_refine_parallels;
#endif
}
