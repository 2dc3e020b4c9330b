// Saint-Venant against exact solutions, with dry land in each.
// on: cpu single
// grids: multigrid1D multigrid
// flags: -O1

#include "saint-venant.h"
#include "expect.h"

enum { RITTER, THACKER, LAKE, OPEN_SEA } problem;
double duration, error, volume_change, top_speed, in_cell;

// Ritter (1892): water of depth 1 behind a dam at x = 0 runs onto a dry bed.
double ritter (double x, double time)
{
  double fan = time > 0. ? (2. - x/time)/3. : x < 0.;
  return sq (clamp (fan, 0., 1.));
}

// Thacker (1981): in the bowl zb = r^2/2, a tilted plane surface turns with period 2 pi. The water
// keeps its shape, and its centre goes round a circle of radius 1/2.
double thacker (double x, double y, double time)
{
  double across = dimension > 1 ? y - sin (time)/2. : 0.;
  return fmax ((1. - sq (x - cos (time)/2.) - sq (across))/2., 0.);
}

double island (double x, double y)
{
  return 1.5*exp (- 2.*(sq (x - 0.3) + sq (y))) + 0.2*(x > 1.);
}

double exact_depth (double x, double y, double time)
{
  switch (problem) {
  case RITTER: return ritter (x, time);
  case THACKER: return thacker (x, y, time);
  case LAKE: return fmax (1. - island (x, y), 0.);
  default: return time > 0. ? 1. : 1. + 0.01*exp (- 4.*sq (x));
  }
}

event init (i = 0)
{
  foreach() {
    zb[] = problem == THACKER ? (sq (x) + sq (y))/2. : problem == LAKE ? island (x, y) : 0.;
    h[] = exact_depth (x, y, 0.);
#if dimension > 1
    u.y[] = problem == THACKER && h[] > 0. ? 0.5 : 0.;
#endif
  }
  volume_change = statsf (h).sum;
}

event finish (t = duration)
{
  scalar miss[];
  foreach()
    miss[] = h[] - exact_depth (x, y, t);
  stats depth = statsf (h);
  error = normf (miss).avg*depth.volume/depth.sum;
  volume_change = fabs (depth.sum/volume_change - 1.);
  top_speed = normf (u.x).max;
  static const char * const names[] = {"ritter", "thacker", "lake"};
  if (problem <= LAKE)
    for (int cell = 0; cell < N; cell += 2) {
      double x = X0 + (cell + 0.5)*L0/N, y = dimension > 1 ? L0/N/2. : 0.;
      printf ("@%s %g %g %g\n", names[problem], x, interpolate (h, x, y), exact_depth (x, y, t));
    }
  if (problem == RITTER) {
    Gauge gauges[] = {{"dam", 0., 0., "At the dam", NULL}, {"far", 9., 0., NULL, NULL}, {0}};
    output_gauges (gauges, {h, u.x});
    in_cell = interpolate (h, L0/N/2., dimension > 1 ? L0/N/2. : 0.);
  }
}

void check_gauges (void)
{
  double time = 0., depth = 0., speed = 0.;
  FILE * dam = fopen ("dam", "r"), * far = fopen ("far", "r");
  assert (dam && far && fgetc (far) == EOF);
  assert (fscanf (dam, "At the dam %lf %lf %lf", &time, &depth, &speed) == 3 && time == duration);
  fclose (dam), fclose (far);
  assert (fabs (depth - in_cell) < 1e-5); // a gauge does not interpolate
  expect_below ("Ritter, depth at the dam against 4/9", fabs (depth*9./4. - 1.), 0.02);
  expect_below ("Ritter, speed at the dam against 2/3", fabs (speed*3./2. - 1.), 0.02);
}

void simulate (int which, int cells, double time)
{
  problem = which, N = cells, duration = time;
  run();
}

int main (void)
{
  double round_off = IN_SINGLE ? 1e-5 : 1e-13;
  size (4.);
  origin (-2., dimension > 1 ? -2. : 0.);

  simulate (RITTER, 128, 0.8);
  expect_below ("Ritter, relative L1 error", error, 0.01);
  expect_below ("Ritter, change of volume", volume_change, round_off);
  check_gauges();

  simulate (THACKER, dimension > 1 ? 64 : 128, 2.*pi);
  expect_below ("Thacker, relative L1 error after a period", error, 0.05);
  expect_below ("Thacker, change of volume", volume_change, round_off);

  simulate (LAKE, 32, 5.);
  expect_below ("lake at rest, relative L1 error", error, round_off);
  expect_below ("lake at rest, largest speed", top_speed, round_off);

  u.n[left] = - radiation (1.);
  u.n[right] = radiation (1.);
  simulate (OPEN_SEA, 32, 20.);
  expect_below ("open sides, what is left of a hump of 2.2e-3", error, 1e-4);
}
