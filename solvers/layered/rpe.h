/**
# Energies of a stratified flow

Included after [dr.h](dr.h). With the relative density $r = 1 + \Delta\rho/\rho_0$, the potential
and the kinetic energy, over $\rho_0$, are
$$ PE = \int r \, G z \, dV, \qquad KE = \int r \, \frac{|u|^2}{2} \, dV. $$
The *resting* potential energy is the least $PE$ that the same water can have in the same basin: that
of level strata, with the heaviest lowest. Only mixing changes it, so its rise measures the mixing,
that of the scheme included.

Reference: Winters, Lombard, Riley and D'Asaro (1995), J. Fluid Mech. 289, 115--128. */

#include "utils.h"

/**
Returns the sum of the two. */

double energy (double * PE = NULL, double * KE = NULL)
{
  double potential = 0., kinetic = 0.;
  foreach (reduction(+:potential) reduction(+:kinetic)) {
    double bottom = zb[];
    foreach_layer() {
      double mass = (1. + (drho (T[])))*h[]*dv(), speed2 = 0.;
      foreach_dimension()
        speed2 += sq (u.x[]);
#if NH
      speed2 += sq (w[]);
#endif
      potential += mass*G*(bottom + h[]/2.), kinetic += mass*speed2/2.;
      bottom += h[];
    }
  }
  if (PE)
    *PE = potential;
  if (KE)
    *KE = kinetic;
  return potential + kinetic;
}

/**
## The resting potential energy

A piece of the bed has a height and an area, and a parcel of water a density and a volume. */

typedef struct {
  double key, size;
} TeguPiece;

static int tegu_by_key (const void * first, const void * second)
{
  double a = ((const TeguPiece *) first)->key, b = ((const TeguPiece *) second)->key;
  return (a > b) - (a < b);
}

// Pours in the parcels, from the last, and returns the integral of r z. Both arrays are sorted.
static double tegu_pour (const TeguPiece * beds, long bed_count, const TeguPiece * parcels,
                         long parcel_count)
{
  double surface = beds[0].key, area = beds[0].size, moment = 0.;
  long flooded = 1;
  for (long n = parcel_count - 1; n >= 0; n--)
    for (double left = parcels[n].size; left > 0.;) {
      double room = flooded < bed_count ? area*fmax (beds[flooded].key - surface, 0.) : HUGE;
      double poured = fmin (left, room), rise = poured > 0. ? poured/area : 0.;
      moment += parcels[n].key*poured*(surface + rise/2.);
      surface += rise, left -= poured;
      if (poured == room)
        area += beds[flooded++].size;
    }
  return moment;
}

/**
The parcels are sorted on the host, and on one rank. Each cell's bed is taken as it is, so `n`, a
number of samples of the basin's shape, is not needed. */

double RPE (int n = 100)
{
  NOT_UNUSED (n);
  if (npe() > 1)
    tegu_fatal ("RPE() sorts all the water, which needs a single rank");
  TeguPiece * beds = (TeguPiece *) tegu_allocate (grid->n, sizeof (TeguPiece));
  TeguPiece * parcels = (TeguPiece *) tegu_allocate (grid->n, nl*sizeof (TeguPiece));
  long bed_count = 0, parcel_count = 0;
  foreach (serial) {
    beds[bed_count++] = (TeguPiece){zb[], dv()};
    foreach_layer()
      parcels[parcel_count++] = (TeguPiece){1. + (drho (T[])), h[]*dv()};
  }
  qsort (beds, bed_count, sizeof (TeguPiece), tegu_by_key);
  qsort (parcels, parcel_count, sizeof (TeguPiece), tegu_by_key);
  double moment = tegu_pour (beds, bed_count, parcels, parcel_count);
  free (parcels), free (beds);
  return G*moment;
}
