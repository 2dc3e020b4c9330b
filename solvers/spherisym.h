/**
# Spherical symmetry

x is the radius, so the left side is the centre when `X0` is 0. Per unit of solid angle, a cell has
the volume $x^2 \Delta$ and a face the area $x^2$:
$$ c_m = x^2, \qquad f_m = x^2. $$
Solvers that honour the metric then solve their equations for a radial flow. Include this header
before them, in 1D only. */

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
  fine(area,1) = tegu_shell_area (x);
  if (!is_refined (neighbor(-1)))
    fine(area,0) = tegu_shell_area (x - Delta/2.);
  if (neighbor(1).neighbors && !is_refined (neighbor(1)))
    fine(area,2) = tegu_shell_area (x + Delta/2.);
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
#endif
}
