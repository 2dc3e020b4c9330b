/**
Diffuses for 12 steps, and goes on from `restart` if there is one. At step 5 the last rank gets the
signal whose number is in `SIGNAL`. */

#include <signal.h>
#include "run.h"
#ifndef UNPREPARED
# include "maxruntime.h"
#endif

scalar a[];

int main (int argc, char * argv[])
{
#ifndef UNPREPARED
  maxruntime (&argc, argv);
#endif
  fprintf (stderr, "%d arguments, the last %s\n", argc - 1, argv[argc - 1]);
  N = 16;
  run();
}

event init (i = 0)
{
  if (getenv ("UNRESTORED") || !restore ("restart"))
    foreach()
      a[] = x*y;
  else
    dt = dtnext (0.25);
}

event diffuse (i++, last)
{
  dt = dtnext (0.25);
  scalar change[];
  foreach()
    change[] = a[1] + a[-1] + a[0,1] + a[0,-1] - 4.*a[];
  foreach()
    a[] += 0.2*change[];
  if (i == 5 && getenv ("SIGNAL") && pid() == npe() - 1)
    raise (atoi (getenv ("SIGNAL")));
}

#if ADAPTIVE
event adapt (i++)
  adapt_wavelet ({a}, (double[]){1e-4}, 6);
#endif

event each (i++)
  fprintf (stderr, "step %d\n", i);

event own (i = 2)
  if (getenv ("OWN_SNAPSHOT"))
    dump ("restart");

event checkpoint (t = 2)
  dump ("checkpoint");

event after (i = 10, last)
  dump ("after");

event result (i = 12)
  fprintf (stderr, "result %g %.12g\n", t, interpolate (a, 0.1, 0.9));

event farewell (t = end)
  fprintf (stderr, "ends at step %d\n", i);
