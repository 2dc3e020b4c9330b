// A lake at rest around a dry island, in viscous layers. It must stay at rest. Then a hump of water
// runs up the shore, which must lose no water.
// on: cpu single
// slow: the pressure solve has many kernels to compile

#include "layered/hydro.h"
#include "layered/nh.h"
#include "layered/remap.h"
#include "layered/perfs.h"
#include "expect.h"

double hump, first_volume, first_wet;

double volume (void)
{
  double total = 0.;
  foreach (reduction(+:total))
    foreach_layer()
      total += dv()*h[];
  return total;
}

double wet_area (void)
{
  double area = 0.;
  foreach (reduction(+:area))
    area += h[] > 1e-4 ? dv() : 0.;
  return area;
}

event init (i = 0)
{
  geometric_beta (0.5, false);
#if TREE
  refine (x > 0.5 && level < 5);
#endif
  foreach() {
    zb[] = - 0.1 + 0.15*exp (- 12.*(sq (x - 0.55) + sq (y - 0.5)));
    foreach_layer()
      h[] = beta[point.l]*fmax (hump*(x < 0.2) - zb[], 0.);
  }
  first_volume = volume(), first_wet = wet_area();
}

event finish (t = 0.9)
{
  double round_off = IN_SINGLE ? 1e-5 : 1e-13, speed = 0.;
  foreach (reduction(max:speed))
    foreach_layer()
      speed = fmax (speed, norm (u) + fabs (w[]));
  expect_below ("change of volume", fabs (volume()/first_volume - 1.), round_off);
  if (hump == 0.) {
    expect_between ("dry share of the lake", 1. - wet_area(), 0.05, 0.2);
    expect_below ("lake at rest, largest speed", speed, round_off);
    for (double x = 1./32.; x < 1.; x += 1./16.)
      printf ("@lake %g %g %g\n", x, interpolate (zb, x, 0.53125), interpolate (eta, x, 0.53125));
  }
  else {
    expect_between ("land flooded by the wave", wet_area() - first_wet, 0.003, 0.1);
    expect_below ("largest speed, against that of a dam break", speed, 2.*sqrt (0.15));
  }
}

void check_perfs (void)
{
  char title[200] = "";
  long cells = 0;
  FILE * file = fopen ("perfs", "r");
  assert (file && fgets (title, sizeof title, file));
  assert (fscanf (file, "%*f %*f %*d %*d %ld", &cells) == 1 && cells >= 16*16*nl);
  fputs (title, stderr);
  fclose (file);
}

int main (void)
{
  N = 16, nl = 3, nu = 1e-3, DT = 0.3, CFL_H = 4.;
  run();
  hump = 0.05, CFL_H = 1.;
  run();
  if (pid() == 0)
    check_perfs();
}
