// Calls the released functions of these headers, by position and by the names of their parameters.
#include "saint-venant.h"

double call_update_saint_venant (scalar * evolving, scalar * updates, double dtmax)
{ return update_saint_venant (evolving, updates, dtmax); }

void call_kurganov (double hm, double hp, double um, double up, double Delta, double * fh,
    double * fq, double * dtmax)
{ kurganov (hm, hp, um, up, Delta, fh, fq, dtmax); }

void call_output_gauges (Gauge * gauges, scalar * list)
{ output_gauges (gauges, list); }

void call_run (void)
{ run (); }

void use_settings (void)
{
  G = dry = 1., gradient = minmod2;
  update = update_saint_venant;
  conserve_elevation();
  foreach()
    h[] = zb[] = u.x[] = 0.;
}

int main (void) {}
