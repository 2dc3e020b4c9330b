// no-coalescence.h: three drops that nearly touch one another need three fractions, a fourth beside
// one of them reuses a fraction, and a lone fifth stays. A second run starts from one fraction again.
// on: cpu

#include "advection.h"
#include "vof.h"

scalar f[], * interfaces = {f}, * tracers = NULL;

#include "no-coalescence.h"
#include "expect.h"

#define drop(a, b) (0.085 - hypot (x - (a), y - (b)))

double volume;

event init (i = 0)
{
  assert (list_len (interfaces) == 1);
  fraction (f, fmax (fmax (fmax (drop (0.2, 0.2), drop (0.42, 0.2)), drop (0.31, 0.39)),
                     fmax (drop (0.64, 0.2), drop (0.75, 0.75))));
  volume = statsf (f).sum;
}

event finish (i = 3)
{
  expect_between ("fractions", list_len (interfaces), 3., 3.);
  double total = 0.;
  int drops = 0;
  for (scalar c in interfaces) {
    total += statsf (c).sum;
    scalar number[];
    foreach()
      number[] = c[] > 1e-5;
    drops += tag (number);
  }
  expect_between ("drops", drops, 5., 5.);
  expect_below ("change of volume", fabs (total/volume - 1.) + fabs (statsf (f).sum/volume - 1.), 1e-6);
}

int main (void)
{
  N = 64, DT = 0.01;
  run();
  run();
}
