/**
A solitary wave of the Serre--Green--Naghdi equations, on water of depth 1, goes through a periodic
channel. */

#include "expect.h"

#define HEIGHT 0.2
#define CELERITY sqrt (1. + HEIGHT)
#define DISTANCE 20.

double solitary (double x)
{
  return HEIGHT/sq (cosh (x*sqrt (0.75*HEIGHT/(1. + HEIGHT))));
}

// Returns the largest difference from the first shape, moved on by `DISTANCE`, over the height.
double change_of_shape (const char * name)
{
  scalar miss[];
  foreach()
    miss[] = eta[] - solitary (x - DISTANCE);
  for (double x = DISTANCE - 12.; x <= DISTANCE + 12.; x += 0.5)
    printf ("@%s %g %g %g\n", name, x, interpolate (eta, x, Y0 + L0/N/2.), solitary (x - DISTANCE));
  return normf (miss).max/HEIGHT;
}

void set_channel (void)
{
  size (64.);
  origin (-22.);
  periodic (right);
}
