// For the scripts beside it: tracers and heavy particles in an unsteady flow, with a periodic side,
// a wall and an open side. It goes on from the snapshot "restart" if there is one, and writes
// "middle" half way. At the end it prints sums of each particle's bits, which no order changes.

#define PARTICLE_VALUES 1
#include "particles.h"
#if PICTURE
# include "view.h"
#endif

vector u[];
Particles * tracers, * dust;

int main()
{
  periodic (right);
  N = dimension == 3 ? 32 : 128;
  run();
}

event init (i = 0)
{
  tracers = new_particles ("tracers", u);
  bool restored = restore ("restart");
  dust = new_particles ("dust", u);
  dust->gravity.y = -0.5, dust->open[bottom] = true;
  if (restored)
    return 0;
  foreach_new_particle (tracers, 500);
  foreach_new_particle (dust, 300)
    particle.tau = 0.05 + particle_random (particle.id, 0), particle.velocity.y = 1.;
}

event move_particles (i++)
{
#if TREE
  unrefine (level >= depth() - 1 && fabs (x - t) > 0.3 && level > 4);
  refine (level < 6 && fabs (x - t) < 0.2);
#endif
  foreach()
    u.x[] = 0.5 + sin (2.*pi*x)*cos (pi*y)*cos (t), u.y[] = - 2.*cos (2.*pi*x)*sin (pi*y)*cos (t);
}

event step (i++)
{
  foreach_particle (tracers)
    particle.value[0] += u.x[1] + interpolate (u.y, particle.position.x, particle.position.y,
                                               particle.position.z);
  dt = dtnext (0.05);
}

event middle (i = 10)
  dump ("middle");

static void report (Particles * set)
{
  long places = 0, speeds = 0, values = 0, ids = 0;
  foreach_particle (set, reduction(+:places) reduction(+:speeds) reduction(+:values) reduction(+:ids)) {
    foreach_dimension()
      places += (long) (particle.position.x*0x1p44), speeds += (long) (particle.velocity.x*0x1p44);
    values += (long) (particle.value[0]*0x1p40), ids += particle.id;
  }
  fprintf (stderr, "%s %ld %ld %ld %ld %ld %ld\n", set->name, set->count, set->lost, ids, places,
           speeds, values);
}

event end (i = 20)
{
  report (tracers), report (dust);
  output_particles (tracers);
#if PICTURE
  view (tx = -0.5, ty = -0.5, width = 200, height = 200, bg = {1, 1, 1});
  draw_particles (tracers, fc = {1, 0, 0});
  draw_particles (dust, color = "speed", map = gray, radius = 3);
  save ("particles.ppm");
#endif
}
