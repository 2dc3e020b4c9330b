// Entrainment and the keeping of volumes, in a basin at rest with a pond beside it. A thin patch of
// the upper layer fills at the stated speed, less the mean over the basin.
// on: cpu

#include "layered/hydro.h"
#include "layered/entrainment.h"
#include "layered/conservation.h"
#include "expect.h"

double * hmin = (double[]){0.1, 0.4}, * hmax = (double[]){HUGE, HUGE}, omr = 0.1, Cm = 0.;

event init (i = 0)
  foreach() {
    bool land = x > 0.5 && x < 0.75, pond = x > 0.75;
    zb[] = land ? 1. : -1.;
    h[0,0,1] = land ? 0. : y < 0.25 && !pond ? 0.2 : 0.5;
    h[] = land ? 0. : 1. - h[0,0,1];
  }

// A leak, which the solver's own event of this name then makes up for.
event viscous_term (i++)
  foreach()
    h[] *= 0.99;

event finish (i = 1)
{
  double pond = 0., thinnest = HUGE;
  foreach (reduction(+:pond) reduction(min:thinnest))
    if (x > 0.5)
      pond += h[] + h[0,0,1];
    else
      thinnest = fmin (thinnest, h[0,0,1]);
  expect_below ("water left in the pond", pond, 0.);
  expect_below ("volume of the lower layer", fabs (statsf (h).sum - 0.5*0.575), 1e-14);
  expect_below ("entrainment", fabs ((thinnest - 0.2)/(DT*omr*sq (0.5)*0.75) - 1.), 1e-3);
}

int main (void)
{
  N = 8, nl = 2, DT = 1e-3;
  run();
}
