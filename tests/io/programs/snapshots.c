// `write FILE N` dumps known fields. `read FILE` restores them and prints their largest error.
// "-" is a standard stream.
#include "utils.h"

scalar a[], nothing[], private[];
vector v[];
face vector flux[];

#define A (x + 10.*y + 100.*z)

static void report (void)
{
  double error = 0., inner = 0., others = 0.;
  foreach (reduction(max:error) reduction(max:inner) reduction(max:others)) {
    double here = fabs (a[] - A)/100.;
    foreach_dimension()
      here = max (here, fabs (v.x[] - 2.*y));
    error = max (error, here);
    if (x > -0.5 && x < 0.5 && y > 2.5 && y < 3.5)
      inner = max (inner, here);
    others = max (others, fabs (private[]) + fabs (nothing[]) + fabs (flux.x[]));
  }
  if (pid() == 0)
    fprintf (stderr, "N %d L0 %g t %g i %d fields %d error %.4f inner %.4f others %g\n", N, L0, t,
             iter, list_len (all) - 2*dimension, error, inner, others);
}

int main (int argc, char * argv[])
{
  assert (argc > 2);
  bool piped = !strcmp (argv[2], "-");
  private.nodump = true;
  if (!strcmp (argv[1], "write") || !strcmp (argv[1], "sparse")) {
    origin (-1., 2., 0.5);
    size (2.);
    init_grid (atoi (argv[3]));
    scalar extra[];
    foreach() {
      a[] = A, private[] = extra[] = 1.;
      foreach_dimension()
        v.x[] = 2.*y;
    }
    t = 1.25, iter = 7;
    dump (argv[2], fp = piped ? stdout : NULL, zero = !strcmp (argv[1], "write"));
    return 0;
  }
  init_grid (16);
  reset (all, 5.);
  if (!restore (argv[2], !strcmp (argv[1], "all") ? all : NULL, piped ? stdin : NULL))
    return 3;
  report();
}
