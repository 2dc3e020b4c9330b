// One loop, run again after its structure has changed, is specialised again.
// on: cpu double
// grids: multigrid multigrid3D

#include "agree.h"

attribute {
  double (* shape) (double);
  scalar partner;
  bool inverse;
}

static double twice (double v) { return 2.*v; }
static double squared (double v) { return v*v; }

static void add_neighbours (const char * name, scalar * list, (const) scalar factor, int step)
{
  AGREE (name,
         out[] = 0.;
         for (scalar s in list) {
           double v = s.shape ? s.shape (s[step]) : s[];
           if (s.partner.i)
             v += s.partner[0,1];
           out[] += factor[]*(s.inverse ? 1. - v : v);
         });
}

static void accumulate (scalar to, scalar from)
{
  foreach() {
    to[] += 1.;
    to[] += from[];
  }
}

static void divide (const char * name, double by, const double * shift)
{
  AGREE (name, out[] = a[] > 5. ? a[]*(1./by) + log (by) + *shift : by > 0. ? b[]/by : b[];);
}

static void last_of (const char * name, const double * values, long count)
{
  AGREE (name, out[] = a[] > 5. || (count > 0 && count < 9 && a[] > 0.) ? values[count - 1] : b[];);
}

int main()
{
  fill (8);
  const scalar three[] = 3.;
  add_neighbours ("one field", {a}, three, 1);
  add_neighbours ("two fields", {a, b}, three, 1);
  add_neighbours ("a field as factor", {a, b}, b, 1);
  add_neighbours ("a constant in the list", {three, b}, b, 1);
  a.shape = twice;
  add_neighbours ("a function", {a, b}, b, 1);
  a.shape = squared;
  add_neighbours ("another function", {a, b}, b, 1);
  add_neighbours ("another offset", {a, b}, b, -1);
  a.partner = b, b.inverse = true;
  add_neighbours ("attributes", {a, b}, b, -1);
  add_neighbours ("swapped", {b, a}, three, -1);

  scalar c[], d[];
  for (int round = 0; round < 2; round++) {
    foreach()
      c[] = 1., d[] = 10.;
    accumulate (c, d);
    accumulate (c, c);
    accumulate (d, c);
    double sum = 0.;
    foreach (reduction(+:sum))
      sum += d[]/grid->tn;
    fprintf (stderr, "aliases: %g\n", sum);
  }

  // No point takes the first branch, so what it would divide by or follow does not matter.
  divide ("positive", 2., NULL);
  divide ("zero", 0., NULL);
  double pair[] = {3., 4.};
  last_of ("in range", pair, 2);
  last_of ("before NULL", NULL, 0);
  last_of ("far out of range", pair, 1 << 27);
}
