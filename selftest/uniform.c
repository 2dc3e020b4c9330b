/**
# The loops that `tegu selftest` runs on uniform grids

Usage: `prog CASE CELLS`. Each case prints numbers of the order of one,
which a device must share with the CPU grid. */

#include "poisson.h"

scalar a[], b[];

a[left] = dirichlet (1. + y);
a[top] = neumann (0.5);

static void print_cells (scalar s)
{
  foreach (serial)
    printf ("%g %g %g: %.15g\n", x, y, z, s[]);
}

/**
Fluxes on faces and their divergence: neighbours, conditions, and a field
that need never be stored. */

static void diffuse (double rate)
{
  face vector flux[];
  foreach_face()
    flux.x[] = (a[] - a[-1])*(2. + min (a[], a[-1]));
  foreach() {
    double change = 0.;
    foreach_dimension()
      change += flux.x[1] - flux.x[];
    b[] = a[] + rate*change;
  }
  foreach()
    a[] = b[];
}

static void stencils (void)
{
  diffuse (0.03);
  print_cells (a);
}

static void functions (void)
{
  foreach()
    b[] = (sqrt (a[]) + exp (- a[]) + log (1. + a[]) + pow (a[], 0.3) + tanh (a[] - 1.) +
           atan2 (a[], 2.) + fabs (1. - a[]))/(1. + a[]) + floor (7.*x);
  print_cells (b);
}

static void reductions (void)
{
  double total = 0., least = HUGE, most = - HUGE, strips[4] = {0};
  int count = 0;
  foreach (reduction (+:total) reduction (min:least) reduction (max:most)
           reduction (+:count) reduction (+:strips[:4])) {
    total += a[]*dv();
    least = min (least, a[]);
    most = max (most, a[]);
    count += x > y;
    strips[(int) (4.*x)] += a[]*dv();
  }
  printf ("sum %.15g min %.15g max %.15g count %d\n", total, least, most, count);
  for (int strip = 0; strip < 4; strip++)
    printf ("strip %.15g\n", strips[strip]);
}

/**
The same launches, with another number each time, are replayed as a graph. */

static void steps (void)
{
  for (int step = 0; step < 6; step++) {
    double most = 0.;
    foreach (reduction (max:most))
      most = max (most, a[]);
    printf ("step %d: %.15g\n", step, most);
    diffuse (0.1/(most + step + 1.));
  }
  print_cells (a);
}

/**
So are multigrid cycles, whose coarse levels run as lists. */

static void cycles (void)
{
  for (int step = 0; step < 5; step++) {
    double slope = 10. + step;
    foreach()
      b[] = slope*(x - y);
    poisson (a, b, tolerance = HUGE);
  }
  print_cells (a);
}

int main (int argc, char * argv[])
{
  const struct { const char * name; void (* run) (void); } cases[] = {
    {"stencils", stencils}, {"functions", functions}, {"reductions", reductions},
    {"steps", steps}, {"cycles", cycles}
  };
  for (size_t n = 0; argc == 3 && n < sizeof cases/sizeof *cases; n++)
    if (!strcmp (argv[1], cases[n].name)) {
      init_grid (atoi (argv[2]));
      foreach()
        a[] = 1. + 0.5*sin (5.*x + 1.)*cos (3.*y + 2.*z);
      cases[n].run();
      return 0;
    }
  fprintf (stderr, "usage: %s CASE CELLS\n", argv[0]);
  return 2;
}
