/**
# Spherical symmetry

x is the radius, so the left side is the centre when `X0` is 0. Per unit of solid angle, a cell has
the volume $x^2 \Delta$ and a face the area $x^2$:
$$ c_m = x^2, \qquad f_m = x^2. $$
Solvers that honour the metric then solve their equations for a radial flow. Include this header
before them, in 1D only. */

#include "support/stencils.h"

#if dimension != 1
# error "spherisym.h needs a one-dimensional grid"
#endif

#define SPHERISYM 1

// Solvers divide by the area, so at the centre it is tiny instead of zero.
static inline double tegu_shell_area (double radius)
{
  return fmax (sq (radius), 1e-20);
}

#if TREE
static void tegu_refine_shell_volume (Point point, scalar volume)
{
  foreach_child()
    volume[] = sq (x);
}

static void tegu_refine_shell_area (Point point, scalar area)
{
  for (int i = 0; i <= 2; i++)
    if (i == 1 || tegu_sets_fine_faces_x (point, i - 1))
      fine(area,i) = tegu_shell_area (x + (i - 1)*Delta/2.);
}
#endif

event metric (i = 0)
{
  if (is_constant (cm))
    cm = new scalar;
  if (is_constant (fm.x))
    fm = new face vector;

  scalar volume = cm;
  face vector area = fm;
  foreach()
    volume[] = sq (x);
  foreach_face()
    area.x[] = tegu_shell_area (x);
  volume[left] = dirichlet (sq (x));
  volume[right] = dirichlet (sq (x));

#if TREE
  volume.refine = volume.prolongation = tegu_refine_shell_volume;
  area.x.prolongation = tegu_refine_shell_area;
  // Other fields are refined with the help of the metric.
  tegu_refine_before (area.x, all[0]);
  tegu_refine_before (volume, all[0]);
#endif
}
