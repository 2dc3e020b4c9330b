/**
# Keeping the volume of each layer

Over years of model time, small losses add up. At each step this header spreads what a layer has lost
since the start evenly over the cells where it is thicker than a tenth of `hmin[k]`, which the
program defines.

Water that is cut off from the ocean would only ever gain or lose. So at the start, all but the
largest body of water is turned into land. Cells that touch by a corner alone do not count as joined.
It runs in 2D. */

#include "tag.h"

extern double * hmin;

static double * tegu_layer_volumes = NULL;

static void tegu_keep_largest_sea (void)
{
  scalar wet[], sea[];
  foreach()
    wet[] = tegu_column_depth (point, h) > dry;
  foreach() {
    bool by_corner = (wet[-1,-1] && !wet[-1]) || (wet[1,-1] && !wet[1]);
    sea[] = wet[] && (wet[0,-1] || !by_corner);
  }
  remove_droplets (sea, -1);
  foreach()
    if (!sea[]) {
      zb[] = HUGE;
      foreach_layer()
        h[] = 0.;
    }
}

event init (i = 0)
{
  if (!tegu_is_resumed ((scalar *){zb, h}))
    tegu_keep_largest_sea();
  qrealloc (tegu_layer_volumes, nl, double);
  foreach_layer()
    tegu_layer_volumes[_layer] = statsf (h).sum;
  tegu_keep_bytes ("layer volumes", tegu_layer_volumes, nl*sizeof (double));
}

static void tegu_restore_volume (int k)
{
  double thin = hmin[k]/10., volume = 0., area = 0.;
  foreach (reduction(+:volume) reduction(+:area))
    volume += dv()*h[0,0,k], area += h[0,0,k] > thin ? dv() : 0.;
  double missing = tegu_layer_volumes[k] - volume;
  if (area == 0. || missing <= - thin*area) {
    fprintf (stderr, "tegu: error: at t = %g, layer %d is too thin to get back its volume\n", t, k);
    exit (1);
  }
  foreach()
    if (h[0,0,k] > thin)
      h[0,0,k] += missing/area;
}

event viscous_term (i++)
{
  for (int k = 0; k < nl; k++)
    tegu_restore_volume (k);
}

event cleanup (t = end)
{
  free (tegu_layer_volumes);
  tegu_layer_volumes = NULL;
}
