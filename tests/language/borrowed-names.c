// What public programs do with the names of the core and of the solvers: two masks in one block, their
// own face_fraction(), threads of their own, and constants that headers leave defined.
// on: cpu
// grids: quadtree
// flags: -fopenmp
// env: OMP_NUM_THREADS=2

#include "embed.h"
#include "navier-stokes/centered.h"
#include "two-phase.h"
#include "tension.h"
#include "no-coalescence.h"
#include "draw.h"

double face_fraction (double left_side, double right_side)
{
  return (left_side + right_side)/2.;
}

int main()
{
  init_grid (8);
  mask (y > 0.75 ? top : none);
  mask (y < 0.25 ? bottom : none);
  int cells = 0;
  foreach (reduction(+:cells))
    cells++;
  fprintf (stderr, "area %g\n", (double) cells/64.);
  fprintf (stderr, "own function %g\n", face_fraction (0., 1.));

  int threads = 0;
  OMP_PARALLEL() {
    OMP (omp atomic)
    threads++;
  }
  fprintf (stderr, "%d threads\n", threads);
  fprintf (stderr, "%g %g\n", EPS, PARABOLA_FIT_CENTER_WEIGHT);
  // x^2 + x at 0.5, and at the centre of a child.
  fprintf (stderr, "%g %g\n", quadratic (0.5, 0., 0., 2.), quadratic (0., 2., 0.));
}
