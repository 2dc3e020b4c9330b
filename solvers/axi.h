/**
# Axisymmetric coordinates

x runs along the axis and y is the radius, so the bottom side is the axis when `Y0` is 0. Per
radian, a cell has the volume $y \Delta^2$ and a face the area $y \Delta$:
$$ c_m = y, \qquad f_m = y. $$
Solvers that honour the metric then solve their equations without swirl. Include this header before
them, in 2D only.

With [embed.h](embed.h), which comes first, a program calls `cm_update()` and `fm_update()` once it
has set `cs` and `fs`. The metric then counts the fluid alone, at the radius of its centroid. */

#include "support/stencils.h"

#if dimension != 2
# error "axi.h needs a two-dimensional grid"
#endif

#define AXI 1

/**
## The fluid's part of a cell */

#if EMBED
// The open part of a face across the axis lies at its inner end (-1) or at its outer end (1).
static inline double tegu_open_end (Point point, scalar c, face vector s)
{
  if (!tegu_is_cut (c[]))
    return 0.;
  coord n = facet_normal (point, c, s);
  return n.y > 0. ? -1. : 1.;
}

static inline double tegu_annulus (double middle, double width, double open, double end)
{
  return (middle + end*width*(1. - open)/2.)*open;
}

double axi_factor (Point point, coord p)
{
  return y + p.y*Delta;
}

// The volume of the fluid that fills `fraction` of the cell, behind a plane with the normal `n`.
static inline double tegu_fluid_ring (Point point, double fraction, coord n)
{
  coord centroid = {0., 0., 0.};
  if (tegu_is_cut (fraction))
    plane_center (n, plane_alpha (fraction, n), fraction, &centroid);
  return axi_factor (point, centroid)*fraction;
}

void cm_update (scalar cm, scalar cs, face vector fs)
{
  foreach()
    cm[] = tegu_fluid_ring (point, cs[], facet_normal (point, cs, fs));
}

void fm_update (face vector fm, scalar cs, face vector fs)
{
  foreach_face (x)
    fm.x[] = tegu_annulus (y, Delta, fs.x[], tegu_open_end (point, cs, fs));
  foreach_face (y)
    fm.y[] = fmax (y, 1e-20)*fs.y[];
}
#endif

/**
## Between levels

Fine cells and faces get their exact metric. */

#if TREE
static void refine_cm_axi (Point point, scalar volume)
{
#if EMBED
  coord n = {0., 0., 0.};
  if (tegu_is_cut (cs[]))
    n = interface_normal (point, cs);
  foreach_child()
    volume[] = tegu_fluid_ring (point, cs[], n);
#else
  foreach_child()
    volume[] = y;
#endif
}

static void tegu_refine_annuli (Point point, scalar area)
{
  for (int i = 0; i <= 2; i++)
    if (i == 1 || tegu_sets_fine_faces_x (point, i - 1))
      for (int j = 0; j <= 1; j++) {
        double radius = y + (j - 0.5)*Delta/2.;
#if EMBED
        fine(area,i,j) = tegu_annulus (radius, Delta/2., fine(fs.x,i,j),
                                       tegu_open_end (point, cs, fs));
#else
        fine(area,i,j) = radius;
#endif
      }
}

static void tegu_refine_cylinders (Point point, scalar area)
{
  for (int j = 0; j <= 2; j++)
    if (j == 1 || tegu_sets_fine_faces_y (point, j - 1))
      for (int i = 0; i <= 1; i++) {
        double radius = fmax (y + (j - 1)*Delta/2., 1e-20);
#if EMBED
        radius *= fine(fs.y,i,j);
#endif
        fine(area,i,j) = radius;
      }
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
    volume[] = y;
  // Solvers divide by the area, so on the axis it is tiny instead of zero.
  foreach_face()
    area.x[] = y > 1./HUGE ? y : 1./HUGE;

#if EMBED
  metric_embed_factor = axi_factor;
  volume[bottom] = dirichlet (y*cs[]);
  volume[top] = dirichlet (y*cs[]);
  area.t[bottom] = dirichlet (y*fs.t[]);
  area.t[top] = dirichlet (y*fs.t[]);
#else
  volume[bottom] = dirichlet (y);
  volume[top] = dirichlet (y);
  area.t[bottom] = dirichlet (y);
  area.t[top] = dirichlet (y);
#endif

#if TREE
  volume.prolongation = volume.refine = refine_cm_axi;
  area.x.prolongation = tegu_refine_annuli;
  area.y.prolongation = tegu_refine_cylinders;
  // Other fields are refined with the help of the metric, and the metric with that of the solid.
  scalar first_declared = {0};
  for (scalar s in {volume, area})
    tegu_refine_before (s, first_declared);
# if EMBED
  for (scalar s in {cs, fs}) {
    tegu_refine_before (s, volume);
    volume.depends = list_add (volume.depends, s);
  }
# endif
#endif
}
