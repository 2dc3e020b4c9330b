/**
# Axisymmetric coordinates

x runs along the axis and y is the radius, so the bottom side is the axis when `Y0` is 0. Per
radian, a cell has the volume $y \Delta^2$ and a face the area $y \Delta$:
$$ c_m = y, \qquad f_m = y. $$
Solvers that honour the metric then solve their equations without swirl. Include this header before
them, in 2D only. */

#if dimension != 2
# error "axi.h needs a two-dimensional grid"
#endif

#define AXI 1

event metric (i = 0)
{
  if (is_constant (cm))
    cm = new scalar;
  if (is_constant (fm.x))
    fm = new face vector;

  scalar volume = cm;
  face vector area = fm;
  foreach()
    volume[] = y;
  // Solvers divide by the area, so on the axis it is tiny instead of zero.
  foreach_face()
    area.x[] = y > 1./HUGE ? y : 1./HUGE;

  volume[bottom] = dirichlet (y);
  volume[top] = dirichlet (y);
  area.t[bottom] = dirichlet (y);
  area.t[top] = dirichlet (y);
}
