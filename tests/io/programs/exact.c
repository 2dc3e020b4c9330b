// A drop falls in a cavity whose lid moves with the time. The run takes a snapshot at three places
// in a step and at its end, and goes on from `restart` if there is one.
#include "navier-stokes/centered.h"
#include "two-phase.h"
#include "tension.h"

u.t[top] = dirichlet (cos (20.*t));

int main()
{
  N = 16, DT = 0.01;
  rho1 = 5., mu1 = 0.02, mu2 = 0.01, f.sigma = 0.05;
  run();
}

event init (i = 0)
{
  if (!restore ("restart")) {
#if TREE
    mask (x > 0.8 && y < 0.45 ? right : none);
#endif
    fraction (f, sq(0.3) - sq(x - 0.45) - sq(y - 0.2));
  }
  else if (getenv ("STIR"))
    foreach()
      u.x[] = 10.*sin (pi*x);
}

event acceleration (i++)
{
  face vector total = a;
  foreach_face (y)
    total.y[] -= 1.;
}

event at_start (i = 0) dump ("at-start");
event before (i = 4) dump ("before");

event end_timestep (i++)
  if (i == 5)
    dump ("after");

event logfile (i++)
{
  fprintf (stderr, "%d %a %a %d %d %a\n", i, t, dt, mgp.i, mgu.nrelax, normf (uf.x).max);
  return getenv ("STIR") != NULL;
}

#if TREE
event adapt (i++)
  adapt_wavelet ({f, u}, (double[]){1e-2, 1e-2, 1e-2}, 5, 2);
#endif

event stop (i = 8);

event farewell (t = end) dump ("final");
