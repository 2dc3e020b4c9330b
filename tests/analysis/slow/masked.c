// A flow on faces carries tracers into a masked block, where they are lost, and no others are.
// grids: quadtree
// on: cpu double

#include "particles.h"

face vector uf[];
uf.n[left] = 1.;
uf.n[right] = 1.;
Particles * tracers;

int main()
{
  N = 16;
  run();
}

event init (i = 0)
{
  mask (x > 0.75 && y < 0.25 ? right : none);
  foreach_face (x)
    uf.x[] = 1.;
  tracers = new_particles ("tracers", uf);
  foreach_new_particle (tracers, 16)
    particle.position = (coord){0.1, (particle.id + 0.5)/16.};
}

event step (i++)
  dt = dtnext (0.05);

event report (t = 0.8)
{
  double sum = 0.;
  foreach_particle (tracers, reduction(+:sum))
    sum += particle.position.x;
  fprintf (stderr, "%ld left at x = %.6f, %ld lost\n", tracers->count, sum/tracers->count, tracers->lost);
}
