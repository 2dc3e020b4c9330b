// The Taylor-Green vortex, an exact solution, carried by a stream across a periodic box. Then a
// fluid at rest under gravity, which the pressure must hold exactly.
// on: cpu
// flags: -O1

#include "navier-stokes/centered.h"
#include "navier-stokes/perfs.h"
#include "lambda2.h"
#include "expect.h"

#define VISCOSITY 2e-4
#define DURATION 0.25

bool at_rest = true;
double error, core;

double vortex_u (double x, double y, double time)
{
  return 0.5 + sin (2.*pi*(x - time/2.))*cos (2.*pi*y)*exp (- 8.*sq (pi)*VISCOSITY*time);
}

double final_u (double x, double y, double z)
{
  NOT_UNUSED (z);
  return vortex_u (x, y, DURATION);
}

event init (i = 0)
{
  if (!at_rest)
    foreach() {
      u.x[] = vortex_u (x, y, 0.);
      u.y[] = - cos (2.*pi*x)*sin (2.*pi*y);
    }
}

// At the centre of a vortex of vorticity 4 pi, lambda2 is -(2 pi)^2.
event start (i = 0)
{
  scalar l2[];
  lambda2 (u, l2);
  core = statsf (l2).min/sq (2.*pi);
}

event finish (t = DURATION)
{
  error = at_rest ? normf (u.x).max + normf (u.y).max : largest_error (u.x, final_u);
}

double vortex_error (void)
{
  run();
  return error;
}

void check_perfs (void)
{
  char names[200];
  double time, step;
  int cycles = 0;
  long cells = 0;
  FILE * file = fopen ("perfs", "r");
  assert (file && fgets (names, sizeof names, file) && !strncmp (names, "t dt mgp.i ", 11));
  for (int line = 0; line < 2; line++)
    assert (fscanf (file, "%lf %lf %d %*d %*d %*d %*d %*d %ld %*[^\n]",
                    &time, &step, &cycles, &cells) == 4);
  fclose (file);
  expect_between ("perfs, time over step at step 1", time/step, 1., 1.);
  expect_between ("perfs, cells", cells, 1024, 1024);
}

int main (void)
{
  const face vector viscosity[] = {VISCOSITY, VISCOSITY}, gravity[] = {3., -9.};
  mu = viscosity, a = gravity;
  N = 32, DT = 0.01, TOLERANCE = IN_SINGLE ? 1e-9 : 1e-12;
  run();
  expect_below ("speed of a fluid at rest under gravity", error, IN_SINGLE ? 1e-4 : 1e-9);
  check_perfs();

  at_rest = false, a = zerof;
  DT = HUGE, TOLERANCE = 1e-5;
  periodic (right);
  periodic (top);
  expect_order ("taylor-green", vortex_error, 32, 2.);
  expect_between ("lambda2 in a vortex core, over its exact size", core, -1.01, -0.99);
}
