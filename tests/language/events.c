// Schedules, chains of one name, and what is special in an event's body.
// on: cpu
#include "run.h"

double period = 1.;

FILE * counted (FILE * file)
{
  fprintf (stderr, "opened\n");
  return file;
}

int main()
{
  N = 2, period = 0.5;
  run();
  run();
}

event final (i++, last) fprintf (stderr, "last %d\n", i);
event step (i++) dt = dtnext (0.25);
event tick (t = 0.5; t += period; t <= 2) fprintf (stderr, "tick %g\n", t);
event chain (i++) fprintf (stderr, "older %d\n", i);
event chain (i = {1, 3}) fprintf (stderr, "newer %d\n", i);
event listed (t = {0.25, 0.75}) {
  static FILE * file = counted (stderr);
  fprintf (file, "listed %g\n", t);
}
event empty (i++);
event stop (i = 4) {
  event ("chain");
  return 1;
}
event finish (t = end) fprintf (stderr, "end %g\n", t);
