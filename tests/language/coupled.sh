# One program drives a second solver, which has its own grid and lands on the times that it is given.
cat >inner.c <<'PROGRAM'
#include "run.h"
scalar age[];
event pause (t <= HUGE);
event grow (i++)
{
  dt = dtnext (0.3);
  foreach()
    age[] += dt;
}

double inner_age_at (double time)
{
  static Event * pause = NULL;
  if (!pause) {
    _init_solver();
    init_grid (8);
    for (Event * entry = Events; !entry->last; entry++)
      if (!strcmp (entry->name, "pause"))
        pause = entry;
    events (false);
    iter = 1;
  }
  pause->t = time;
  while (time - t > TEPS*time && events (true))
    iter = inext, t = tnext;
  return statsf (age).sum + grid->n;
}
PROGRAM
cat >outer.c <<'PROGRAM'
#include "run.h"
typedef struct { double when; } Event; // a program may have its own
scalar f[];
double inner_age_at (double time);
event report (t = {1, 2.5})
{
  Event now = {t};
  foreach()
    f[] += 1.;
  double inner = inner_age_at (now.when);
  printf ("%.5g %g ", inner, statsf (f).sum + grid->n);
}
event step (i++)
  dtnext (1.);
int main()
{
  N = 4;
  run();
}
PROGRAM
for grid in multigrid hip/multigrid; do
  qcc -O0 -grid=$grid -D_OBJECT -c inner.c
  objcopy -G inner_age_at inner.o
  compile outer.c outer -grid=$grid inner.o
  expect_equal "$(./outer 2>log | head -n 1)" "65 17 66.5 18 "
done
