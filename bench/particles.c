// The workload `stirred` with a million particles, half tracers and half heavy, spread at random.
// After its usual line it prints the time that the particles took in each step.
#include "everyday/stirred.c"
#include "particles.h"

#ifndef COUNT
# define COUNT 1000000
#endif

Particles * cloud;

event init (i = 0)
{
  cloud = new_particles ("cloud", u);
  foreach_new_particle (cloud, COUNT)
    particle.tau = particle.id % 2 ? 0.1 : 0.;
}

timer moving;
double seconds_moving;

event move_particles (i++)
  moving = timer_start();

event moved (i++)
  seconds_moving += i >= WARMUP ? timer_elapsed (moving) : 0.;

event report (t = end)
  printf ("particles %ld milliseconds/step %.3f\n", cloud->count, 1e3*seconds_moving/steps);
