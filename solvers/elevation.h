/**
# Keeping the surface level when cells split and merge

By default [shallow water](saint-venant.h) keeps its volume when the mesh changes. A finer cell sees
a different bed, though, so a lake at rest starts to move. After `conserve_elevation()` it is the
surface $z_b + h$ that is kept, and the depth follows from the new bed. The lake then stays at rest,
and the volume changes a little.

A dry cell with no wet neighbour splits into cells filled up to `default_sea_level`. If `h`
has layers, they keep their shares of the depth.

Reference: Popinet (2011), Ocean Dynamics 61, 1261--1285. */

static inline double tegu_column_depth (Point point, scalar h)
{
  double depth = 0.;
  foreach_blockf (h)
    depth += h[];
  return depth;
}

static inline double tegu_surface_height (Point point, scalar h)
{
  double height = zb[];
  foreach_blockf (h)
    height += h[];
  return height;
}

#if TREE

/**
## The field of the surface

It is never interpolated when cells split or merge: it follows from the bed and the depth. */

static void restriction_eta (Point point, scalar surface)
{
  surface[] = tegu_surface_height (point, h);
}

static void refine_eta (Point point, scalar surface)
{
  foreach_child()
    restriction_eta (point, surface);
}

static inline void tegu_surface_follows_depth (scalar surface)
{
  set_restriction (surface, restriction_eta);
  surface.refine = refine_eta;
  free (surface.depends);
  surface.depends = list_copy ({zb, h});
}

/**
## Splitting */

static double default_sea_level = 0.;

/**
Fills the children up to a plane, which rises by `tilt` from the cell's centre to theirs. */

static inline void tegu_flood_children (Point point, scalar h, double surface, coord tilt)
{
  double depth = tegu_column_depth (point, h);
  foreach_blockf (h) {
    double share = depth > 0. ? h[]/depth : 1./h.block;
    foreach_child() {
      double height = surface;
      foreach_dimension()
        height += child.x*tilt.x;
      h[] = share*fmax (height - zb[], 0.);
    }
  }
}

static inline coord tegu_surface_tilt (Point point, scalar h)
{
  coord tilt = {0., 0., 0.};
  foreach_dimension() {
    double before = zb[-1], here = zb[], after = zb[1];
    foreach_blockf (h)
      before += h[-1], here += h[], after += h[1];
    tilt.x = (gradient ? gradient (before, here, after) : (after - before)/2.)/4.;
  }
  return tilt;
}

/**
The surface next to a dry cell: the mean over its wet neighbours, weighted by their depths. */

static inline double tegu_surface_nearby (Point point, scalar h)
{
  double water = 0., moment = 0.;
  foreach_neighbor (1) {
    double depth = tegu_column_depth (point, h);
    if (depth >= dry)
      water += depth, moment += depth*(zb[] + depth);
  }
  return water > 0. ? moment/water : default_sea_level;
}

static void refine_elevation (Point point, scalar h)
{
  if (tegu_column_depth (point, h) >= dry)
    tegu_flood_children (point, h, tegu_surface_height (point, h), tegu_surface_tilt (point, h));
  else
    tegu_flood_children (point, h, tegu_surface_nearby (point, h), (coord){0., 0., 0.});
}

/**
## Merging, and halos */

static void restriction_elevation (Point point, scalar h)
{
  double water = 0., moment = 0., all_water = 0.;
  foreach_child() {
    double depth = tegu_column_depth (point, h);
    all_water += depth;
    if (depth > dry)
      water += depth, moment += depth*(zb[] + depth);
  }
  double depth = water > 0. ? fmax (moment/water - zb[], 0.) : 0.;
  foreach_blockf (h) {
    double in_layer = 0.;
    foreach_child()
      in_layer += h[];
    h[] = depth > 0. ? depth*(in_layer/all_water) : 0.;
  }
}

/**
Next to dry land, the halo of a cell takes its depth and also its bed, so that both have the same
surface. */

static void prolongation_elevation (Point point, scalar h)
{
  double shallowest = HUGE;
  foreach_neighbor (1)
    shallowest = fmin (shallowest, tegu_column_depth (point, h));
  if (shallowest > dry)
    refine_linear (point, h);
  else
    refine_injection (point, h), refine_injection (point, zb);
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
