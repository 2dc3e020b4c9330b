// When conditions are applied, and when they are not. Each line is the mean of the left ghosts.
// grids: multigrid cartesian
#include "utils.h"

double wall = 1.;
scalar a[], source[], follower[];
face vector flux[];

a[left] = wall;
follower[left] = source[];
flux.n[left] = wall;

void show (const char * when, scalar s)
{
  double mean = 0.;
  foreach (reduction(+:mean))
    if (x < Delta)
      mean += s[-1]/N;
  fprintf (stderr, "%s: %g\n", when, mean);
}

void show_inflow (const char * when)
{
  double mean = 0.;
  foreach (reduction(+:mean))
    if (x < Delta)
      mean += flux.x[]/N;
  fprintf (stderr, "%s: %g\n", when, mean);
}

void set (scalar s, double value)
{
  foreach()
    s[] = value;
}

int main()
{
  init_grid (4);
  show ("stale at first", a);
  wall = 2.;
  show ("a global changed", a);
  boundary ({a});
  show ("boundary() when fresh", a);
  set (a, 5.);
  wall = 3.;
  show ("written, and evaluated when read", a);
  reset ({a}, 8.);
  show ("reset", a);
  boundary_level ({a}, -1);
  show ("boundary_level()", a);
  wall = 4.;
  set_dirty_stencil (a);
  show ("marked by hand", a);
  a[left] = - wall;
  show ("a new condition", a);

  set (source, 1.);
  show ("follower", follower);
  set (source, 2.);
  show ("without depends", follower);
  follower.depends = list_add (follower.depends, source);
  set (source, 3.);
  boundary ({source});
  show ("with depends", follower);

  foreach_face()
    flux.x[] = 9.;
  show_inflow ("a normal condition lands at the next read");

  vector v[];
  scalar s[];
  foreach_face()
    v.x[] = 1.;
  foreach_vertex()
    s[] = 1.;
  fprintf (stderr, "kinds follow loops: %d %d %d\n", v.x.face, v.y.d.y, is_vertex_scalar (s));

  init_grid (8);
  show ("a new grid", a);
}
