/**
# Keeping the surface of layers when cells split

Part of [hydro.h](../../layered/hydro.h), whose `conserve_elevation()` differs from that of
[elevation.h](../../elevation.h) on the coast: where any of the new cells is above
`default_sea_level`, all of them are filled up to that level. */

#if TREE

static void refine_layered_elevation (Point point, scalar h)
{
  double highest = zb[];
  foreach_child()
    highest = fmax (highest, zb[]);
  if (highest > default_sea_level)
    tegu_flood_children (point, h, default_sea_level, (coord){0., 0., 0.});
  else
    tegu_flood_children (point, h, tegu_surface_height (point, h), tegu_surface_tilt (point, h));
}

void conserve_layered_elevation (void)
{
  conserve_elevation();
  h.refine = refine_layered_elevation;
}

#define conserve_elevation() conserve_layered_elevation()

#endif
