/**
# A bed from a database of heights

`terrain (zb, "coarse", "fine", NULL)` gives each cell of `zb` the mean height of the samples that it
covers, from one or more databases. `tegu xyz2kdt` makes them, and those of Basilisk and Gerris work
too. The coordinates of the samples are the grid's: degrees, with [spherical.h](spherical.h).

A cell that is finer than the samples, or outside them, is interpolated from the next coarser level.
A Cartesian grid has none, and takes the mean over a larger square instead. On a tree, cells get
their heights in the same way whenever they are made.

The fields `zb.nt`, `zb.dmin` and `zb.dmax` receive the number of samples in each cell, and the lowest
and the highest, or `nodata`. The databases are files, so these loops run on the host. */

#if dimension != 2
# error "terrain.h needs a two-dimensional grid"
#endif

#include <stdarg.h>
#include "include/core/terrain.h"

attribute {
  TeguTerrain * tegu_terrain;
  scalar nt, dmin, dmax;
}

/**
Looks in a square of `width` cells, and returns whether it has any data. */

static bool tegu_sample_terrain (Point point, scalar zb, double width)
{
  double reach = width*Delta_x/2.;
  TeguRectangle square = {{x - reach, y - reach}, {x + reach, y + reach}};
  TeguRelief relief = tegu_terrain_relief (zb.tegu_terrain, square);
  scalar count = zb.nt, lowest = zb.dmin, highest = zb.dmax;
  bool found = relief.weight > 0.;
  zb[] = found ? relief.weighted_height/relief.weight : 0.;
  count[] = relief.samples;
  lowest[] = found ? relief.lowest : nodata;
  highest[] = found ? relief.highest : nodata;
  return found;
}

#if MULTIGRID
static void tegu_terrain_of_cell (Point point, scalar zb)
{
  if (!tegu_sample_terrain (point, zb, 1.) && level > 0)
    zb[] = bilinear (point, zb);
}

void refine_terrain (Point point, scalar zb)
{
  foreach_child()
    tegu_terrain_of_cell (point, zb);
}
#endif

static void tegu_fill_terrain (scalar zb)
{
#if MULTIGRID
  for (int l = 0; l <= depth(); l++) {
    foreach_level (l, cpu)
      tegu_terrain_of_cell (point, zb);
    boundary_level ({zb}, l);
  }
  scalar count = zb.nt, lowest = zb.dmin, highest = zb.dmax;
  for (scalar s in {zb, count, lowest, highest})
    set_dirty_stencil (s);
#else
  foreach (cpu) {
    double width = 1.;
    while (!tegu_sample_terrain (point, zb, width) && width < 256.)
      width *= 2.;
  }
#endif
}

void delete_terrain (scalar zb)
{
  tegu_terrain_close (zb.tegu_terrain);
  zb.tegu_terrain = NULL;
}

static scalar tegu_new_terrain_field (const char * name)
{
  scalar s = new_scalar (name);
#if TREE
  s.refine = s.restriction = no_restriction; // refine_terrain() fills it
#endif
  return s;
}

void terrain (scalar zb, ...)
{
  if (zb.delete != delete_terrain) {
    zb.nt = tegu_new_terrain_field ("n");
    zb.dmin = tegu_new_terrain_field ("dmin");
    zb.dmax = tegu_new_terrain_field ("dmax");
    zb.delete = delete_terrain;
  }
  delete_terrain (zb);
  va_list names;
  va_start (names, zb);
  for (const char * name; (name = va_arg (names, const char *));)
    zb.tegu_terrain = tegu_terrain_open (name, zb.tegu_terrain);
  va_end (names);
  tegu_fill_terrain (zb);
#if TREE
  zb.refine = refine_terrain;
#else
  delete_terrain (zb);
#endif
}
