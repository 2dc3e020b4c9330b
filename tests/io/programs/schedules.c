// Prints each firing of many kinds of schedule. `WHERE STEP` takes the snapshot `saved` in the event
// of that name. If there is a file `restart`, the run goes on from it.
#include "run.h"

const char * where = "";
int when = -1;
double interval = 0.3, finish = 3.;

static void fire (const char * name, int step, double time)
{
  fprintf (stderr, "%s %d %.17g %.17g\n", name, step, time, dt);
  if (step == when && !strcmp (name, where)) {
    dump ("saved");
    fprintf (stderr, "saved\n");
  }
}

int main (int argc, char * argv[])
{
  if (argc > 2)
    where = argv[1], when = atoi (argv[2]);
  if (getenv ("INTERVAL"))
    interval = atof (getenv ("INTERVAL"));
  if (getenv ("FINISH"))
    finish = atof (getenv ("FINISH"));
  N = 2;
  run();
}

event early (i++) fire ("early", i, t);

event init (i = 0)
{
  if (restore ("restart"))
    fprintf (stderr, "restored\n");
}

event once (t = 0) fire ("once", i, t);
event timed (t += interval) fire ("timed", i, t);
event mixed (t = 0.5; i += 4) fire ("mixed", i, t);
event until (i += 3; t <= 2) fire ("until", i, t);
event counted (t += 0.7; i <= 20) fire ("counted", i, t);
event doubling (t = 0.1; t *= 2) fire ("doubling", i, t);
event steps (i = {2, 9, 10}) fire ("steps", i, t);
event times (t = {0.25, 1.25}) fire ("times", i, t);

event step (i++)
{
  dt = dtnext (0.1 + 0.03*(i % 3));
  fire ("step", i, t);
}

event pair (i++, last) fire ("older", i, t);
event pair (i++) fire ("newer", i, t);
event stop (t = finish) fire ("stop", i, t);
event farewell (t = end) fire ("farewell", i, t);
