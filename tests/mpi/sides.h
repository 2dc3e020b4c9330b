/**
Included before a workload, this runs it twice, between walls and then with all sides periodic, and
adds a report with all its digits. There are no warm-up steps. The last step of each run solves to
a tolerance, so that the number of V-cycles depends on the values. */

#include "stopwatch.h"

double TOLERANCE;

void workload (int argc, char * argv[]);

int main (int argc, char * argv[])
{
  workload (argc, argv);
  // The workloads' velocities have period 2, and their blobs now lie across the sides.
  size (2);
  origin (0.45, 0.6, dimension == 3 ? 0.45 : 0.);
  foreach_dimension()
    periodic (right);
  workload (argc, argv);
}

bool lap_in_full (const char * name, int step, scalar watched)
{
  // With no lid, nothing else would move the cavity.
  if (step == 0 && Period.x && statsf (watched).stddev == 0.)
    foreach()
      watched[] = 0.5*sin (pi*x)*cos (pi*y) + 0.3*cos (pi*z);
  if (step == steps - 1)
    TOLERANCE = 1e-4;
  if (!lap (name, WARMUP + step, watched))
    return false;
  double moment = 0, energy = 0;
  foreach (reduction(+:moment) reduction(+:energy)) {
    moment += dv()*watched[]*sin (1. + 37.*x + 23.*y + 11.*z);
    energy += dv()*sq (watched[]);
  }
  assert (energy > 0. && isfinite (energy));
  if (pid() == 0)
    fprintf (stderr, "%.15g %.15g\n", moment, energy);
  return true;
}

// Only main() may end without a value, so the `int` before it goes to a spare declaration.
#define main(...) spare (void); void workload (__VA_ARGS__)
#define lap lap_in_full
