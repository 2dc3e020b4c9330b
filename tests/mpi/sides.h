/**
Included before a workload, this makes all its sides periodic if it has a third argument, and adds
a report with all its digits. */

#include "stopwatch.h"

int choose_sides (int argc, char * argv[])
{
  if (argc > 3)
    foreach_dimension()
      periodic (right);
  return cells_per_side (argc, argv);
}

bool lap_in_full (const char * name, int step, scalar watched)
{
  if (!lap (name, step, watched))
    return false;
  double moment = 0, energy = 0;
  foreach (reduction(+:moment) reduction(+:energy)) {
    moment += dv()*watched[]*sin (1. + 37.*x + 23.*y + 11.*z);
    energy += dv()*sq (watched[]);
  }
  fprintf (stderr, "%.15g %.15g\n", moment, energy);
  return true;
}

#define cells_per_side choose_sides
#define lap lap_in_full
