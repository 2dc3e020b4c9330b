// Tracers keep to the streamlines of a steady vortex at second order, as the cells and the step
// shrink together. On a tree they cross between two levels.
// on: cpu double

#define PARTICLE_VALUES 1
#include "particles.h"

vector u[];
Particles * tracers;
double drift;

static double stream (coord at)
{
  return sin (pi*at.x)*sin (pi*at.y)/pi;
}

int main()
{
  double before = 0.;
  for (N = 16; N <= 64; N *= 2) {
    run();
    if (before)
      fprintf (stderr, "%d cells: order %s\n", N, log2 (before/drift) > 1.8 ? "2 or more" : "too low");
    printf ("%d %g\n", N, drift);
    before = drift;
  }
}

event init (i = 0)
{
#if TREE
  int finest = depth() + 1;
  refine (level < finest && x < 0.625 && y < 0.625);
#endif
  foreach()
    u.x[] = sin (pi*x)*cos (pi*y), u.y[] = - cos (pi*x)*sin (pi*y);
  tracers = new_particles ("tracers", u);
  foreach_new_particle (tracers, 200) {
    particle.position.x = 0.05 + 0.9*particle_random (particle.id, 0);
    particle.position.y = 0.2 + 0.3*particle_random (particle.id, 1);
    particle.value[0] = stream (particle.position);
  }
}

event step (i++)
  dt = dtnext (1./N);

event measure (t = 4)
{
  double worst = 0., turned = 0.;
  foreach_particle (tracers, reduction(max:worst) reduction(max:turned)) {
    worst = max (worst, fabs (stream (particle.position) - particle.value[0]));
    turned = max (turned, particle.position.y);
  }
  assert (tracers->count == 200 && turned > 0.8);
  drift = worst;
}
