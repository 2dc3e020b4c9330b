// Takes the snapshot `coarse` of a drop, or restores it. `plain` is a fraction that no solver knows.
#include "advection.h"
#include "vof.h"

scalar f[], dye[], plain[], * interfaces = {f}, * tracers = {dye};

int main()
{
  N = 16;
  run();
}

static double share_cut (scalar c)
{
  double area = 0.;
  foreach (reduction(+:area))
    area += c[] > 1e-6 && c[] < 1. - 1e-6 ? dv() : 0.;
  return area;
}

event init (i = 0)
{
  if (!restore ("coarse")) {
    fraction (f, sq(0.27) - sq(x - 0.13) - sq(y - 0.45));
    foreach()
      plain[] = f[], dye[] = exp (3.*x*y);
    dump ("coarse");
  }
  printf ("volumes %.12f %.12f %.12f\n", statsf (f).sum, statsf (plain).sum, statsf (dye).sum);
  printf ("cut %g %g\n", share_cut (f), share_cut (plain));
  printf ("range %g %g\n", statsf (plain).min, statsf (plain).max);
}
