// Each argument names a mistake for mistakes.sh. The comments mark the lines that errors must name.
#include "run.h"

scalar a[];
double step = 0.1, divisor = 1., inverse;

scalar escaped (void)
{
  scalar local[];
  return local;
}

event later (t = 1) {}

event advance (i++) // event
{
  inverse = 1./divisor;
  dt = dtnext (step);
}

static bool is (const char * chosen, const char * name)
{
  return strcmp (chosen, name) == 0;
}

static void misuse_point (const char * chosen)
{
  Point point = locate (is (chosen, "point-outside") ? 2. : 0.9, 0.9);
  scalar c = is (chosen, "point-deleted") ? escaped() : is (chosen, "point-constant") ? unity : a;
  if (is (chosen, "point-freed"))
    free_grid();
  if (is (chosen, "point-stale"))
    init_grid (2);
  double value = c[is (chosen, "point-far") ? 4 : 2]; // point read
  c[] = value; // point write
}

int main (int argc, char * argv[])
{
  const char * chosen = argv[argc - 1];
  if (!is (chosen, "no-grid"))
    init_grid (is (chosen, "huge") ? 1 << 30 : is (chosen, "empty") ? 0 : 8);
  if (is (chosen, "freed"))
    free_grid();
  foreach() // first loop
    a[] = x;

  if (is (chosen, "deleted")) {
    scalar gone = escaped();
    foreach() // deleted
      a[] = gone[];
  }
  if (is (chosen, "constant")) {
    scalar c = unity;
    foreach() c[] = 2.; // constant
  }
  if (strncmp (chosen, "point", 5) == 0)
    misuse_point (chosen);
  if (is (chosen, "level"))
    foreach_level (4) // level
      a[] = 0.;
  if (is (chosen, "reach"))
    foreach() a[] = a[3]; // reach
  if (is (chosen, "neighbour"))
    foreach() a[1] = x; // neighbour
  if (is (chosen, "division"))
    foreach() // division
      a[] = 1./(fabs (x - 0.3125) + fabs (y - 0.6875));
  if (is (chosen, "integers"))
    foreach() a[] = 8/(int) (8.*a[]); // integers
  if (is (chosen, "ghost")) {
    a[left] = sqrt (y - 0.1); // ghost
    boundary ({a});
  }
  if (is (chosen, "assertion"))
    foreach() assert (a[] < 0.9); // assertion
  if (is (chosen, "fields"))
    for (int k = 0; k < 20000; k++)
      a = new scalar;
  if (is (chosen, "step"))
    step = 0., run();
  if (is (chosen, "event"))
    divisor = 0., run();
  if (is (chosen, "nan")) {
    disable_fpe (FE_INVALID);
    foreach()
      a[] = x < 0.2 && y < 0.2 ? NAN : x;
    scalar before[];
    printf ("%d %d %d\n", !!isnan (statsf (a).max), !!isnan (normf (a).max),
            !!isnan (change (a, before)));
  }
  if (is (chosen, "fmax")) {
    foreach()
      a[] = x < 0.2 && y < 0.2 ? NAN : x;
    double highest = 0.;
    foreach (reduction(max:highest)) // fmax
      highest = fmax (highest, a[]);
    printf ("%g\n", fabs (highest));
  }
  if (is (chosen, "host-nan")) {
    disable_fpe (FE_INVALID);
    double p = 0., q = 0., r = 1.;
    foreach (cpu, reduction(max:p) reduction(max:q) reduction(min:r)) {
      double v = x < 0.2 && y < 0.2 ? NAN : x;
      p = max (p, v), r = min (v, r);
      if (v > q)
        q = v;
    }
    printf ("%g %g %g\n", fabs (p), fabs (q), fabs (r));
  }
  if (is (chosen, "instant")) {
    timer now = timer_start();
    now.start += 1.;
    printf ("%d\n", !!isfinite (timer_timing (now, 1, 0, NULL).speed) && timer_elapsed (now) > 0.);
  }
}
