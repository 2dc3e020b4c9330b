// Schedules, chains, and the steps that land on timed events; then a second run.
// on: cpu
#include "run.h"

double period = 1., stop = 0.;

#define SAY(text) fprintf (stderr, "%d %g %s\n", i, t, text)

event late (i += 4, last) SAY ("last");
event chained (i = 100) SAY ("older");
event chained (i = {1, 3}) SAY ("newer");
event listed (t = {0.15, 0.7}) SAY ("listed");
event regular (t = 0.25; t <= 1; t += period) SAY ("regular");
event from_then (t = 0.7; i += 2) SAY ("from then");
event finish (t = end) SAY ("end");

event halt (i++)
{
  if (stop && t >= stop)
    return 1;
}

event step (i++, last)
{
  dt = dtnext (0.11);
}

int main()
{
  N = 2;
  period = 0.25;
  run();
  period = 0.125, stop = 0.4;
  run();
  event ("chained");
}
