/**
# Timing of a first run

Include it after a workload. When each step ends, it prints the step's
number, the seconds since `$STARTED` (a time as `date +%s.%N` gives it),
and how many of those went to loading kernels or waiting for them. */

#include "gpu/profile.h"

event step_has_ended (i = 1; i++)
{
  device_synchronize();
  struct timespec now;
  clock_gettime (CLOCK_REALTIME, &now);
  printf ("step %d at %.3f waited %.3f interpreted %ld\n", i,
          now.tv_sec + 1e-9*now.tv_nsec - atof (getenv ("STARTED")),
          tegu_stats.compile_seconds, (long) tegu_stats.interpreted);
}
