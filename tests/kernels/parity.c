// A relaxation in place runs as two half sweeps, however its colours are written.
// on: double
// grids: multigrid multigrid1D multigrid3D

#include "agree.h"

static void relax (Point point, scalar s)
{
  double sum = b[];
  foreach_dimension()
    sum += s[1] + s[-1];
  s[] = sum/(2.*dimension + 1.);
}

#define COLOUR ((point.i + point.j + point.k) % 2)

static void restart (void)
{
  foreach()
    on_device[] = on_host[] = a[];
  boundary_level ({on_device, on_host}, depth());
  for (int colour = 0; colour < 2; colour++)
    foreach_level (depth(), cpu)
      if (COLOUR == colour)
        relax (point, on_host);
}

int main()
{
  fill (8);
  restart();
  foreach_level (depth())
    relax (point, on_device);
  report ("no colours");

  restart();
  for (int colour = 0; colour < 2; colour++)
    foreach_level (depth()) {
      if (COLOUR != colour)
        continue;
      relax (point, on_device);
    }
  report ("the other colour skipped");

  restart();
  for (int sweep = 4; sweep < 6; sweep++)
    foreach_level (depth())
      if ((point.i + point.j + point.k + sweep) % 2 == 0)
        relax (point, on_device);
  report ("colour from a counter");
}
