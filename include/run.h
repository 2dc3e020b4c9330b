/**
# The time loop

`run()` makes a grid of `N` cells and runs the events, step after step, for as long as they ask. */

double dt = 1.;

#include "utils.h"

void run (void)
{
  init_grid (N);
  reset_perf();
  for (iter = 0, t = 0., dt = 1.; events (true); iter = inext, t = tnext)
    update_perf();
  timer_print (perf.gt, iter, perf.tnc);
  free_grid();
}

/**
These two fix the place of their namesakes: `defaults` before all other events, and `cleanup` after
them. */

event defaults (i = 0)
  tegu_keep ("dt", dt);

event cleanup (t = end, last) {}
