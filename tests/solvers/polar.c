// Saint-Venant in polar coordinates, with x as the radius and y as the angle. A uniform stream over
// a flat bed is steady, and only the terms of the metric keep it so. The waves that the two walls
// send do not reach the middle of the ring in this time.
// on: cpu
// flags: -O1

#include "saint-venant.h"
#include "expect.h"

#define SPEED 0.5

double error;

event metric (i = 0)
{
  cm = new scalar;
  fm = new face vector;
  scalar area = cm;
  face vector length = fm;
  foreach()
    area[] = x;
  foreach_face (x)
    length.x[] = x;
  foreach_face (y)
    length.y[] = 1.;
}

event init (i = 0)
  foreach()
    h[] = 1., u.x[] = SPEED*cos (y), u.y[] = - SPEED*sin (y);

event finish (t = 0.5)
{
  scalar miss[];
  foreach()
    miss[] = fabs (x - X0 - pi) > 1. ? 0. :
      fabs (h[] - 1.) + fabs (u.x[] - SPEED*cos (y)) + fabs (u.y[] + SPEED*sin (y));
  error = normf (miss).max;
}

double stream_error (void)
{
  run();
  return error;
}

int main (void)
{
  size (2.*pi);
  origin (1., 0.);
  periodic (top);
  gradient = NULL;
  expect_order ("polar", stream_error, 32, 2.);
}
