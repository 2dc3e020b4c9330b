// The workload `stirred`, and at its end the time of a spectrum of the velocity and of a profile.
#include "everyday/stirred.c"
#include "spectrum.h"

event report (t = end)
{
  double sum = 0., seconds[2];
  for (int repeat = 0; repeat < 2; repeat++) { // the first compiles kernels, and loads the library
    timer watch = timer_start();
    Spectrum shells = spectrum ((scalar *){u});
    seconds[0] = timer_elapsed (watch);
    watch = timer_start();
    free (profile (u.x).mean);
    seconds[1] = timer_elapsed (watch);
    sum = 0.;
    for (int k = 0; k < shells.count; k++)
      sum += shells.energy[k];
    free (shells.energy);
  }
  printf ("spectrum milliseconds %.2f profile milliseconds %.2f shells/energy %.7f\n",
          1e3*seconds[0], 1e3*seconds[1], sum/(energy/2./pow (L0, dimension)));
}
