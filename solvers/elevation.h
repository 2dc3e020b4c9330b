/**
# Keeping the surface level when cells split and merge

By default [shallow water](saint-venant.h) keeps its volume when the mesh changes. A finer cell sees
a different bed, though, so a lake at rest starts to move. After `conserve_elevation()` it is the
surface $z_b + h$ that is kept, and the depth follows from the new bed. The lake then stays at rest,
and the volume changes a little.

A dry cell with no wet neighbour splits into cells filled up to `default_sea_level`.

Reference: Popinet (2011), Ocean Dynamics 61, 1261--1285. */

#if TREE

static double default_sea_level = 0.;

/**
The surface next to a dry cell: the mean over its wet neighbours, weighted by their depths. */

static inline double tegu_surface_nearby (Point point, scalar h)
{
  double water = 0., moment = 0.;
  foreach_neighbor (1) {
    double depth = h[] >= dry ? h[] : 0.;
    water += depth;
    moment += depth*(zb[] + depth);
  }
  return water > 0. ? moment/water : default_sea_level;
}

static void refine_elevation (Point point, scalar h)
{
  bool wet = h[] >= dry;
  double surface = wet ? zb[] + h[] : tegu_surface_nearby (point, h);
  coord tilt = {0., 0., 0.};
  if (wet)
    foreach_dimension() {
      double before = zb[-1] + h[-1], after = zb[1] + h[1];
      tilt.x = (gradient ? gradient (before, surface, after) : (after - before)/2.)/4.;
    }
  foreach_child() {
    double height = surface;
    foreach_dimension()
      height += child.x*tilt.x;
    h[] = fmax (height - zb[], 0.);
  }
}

static void restriction_elevation (Point point, scalar h)
{
  double water = 0., moment = 0.;
  foreach_child() {
    double depth = h[] > dry ? h[] : 0.;
    water += depth;
    moment += depth*(zb[] + depth);
  }
  h[] = water > 0. ? fmax (moment/water - zb[], 0.) : 0.;
}

/**
Next to dry land, the halo of a cell takes its depth and also its bed, so that both have the same
surface. */

static void prolongation_elevation (Point point, scalar h)
{
  double shallowest = HUGE;
  foreach_neighbor (1)
    shallowest = fmin (shallowest, h[]);
  if (shallowest > dry)
    refine_linear (point, h);
  else {
    double depth = h[], bed = zb[];
    foreach_child()
      h[] = depth, zb[] = bed;
  }
}

void conserve_elevation (void)
{
  set_restriction (h, restriction_elevation);
  set_prolongation (h, prolongation_elevation);
  h.refine = refine_elevation;
}

#else

// Uniform cells never split.
void conserve_elevation (void) {}

#endif
