// A chain of loops on a small level. The arguments say what they are made of, and whether they
// are "repeated" or "distinct".
#include "utils.h"

#define EXPONENTIALS(v) (exp (- v) + tanh (v) + atan (v))
#define SINES(v) (sin (v) + cos (v) + tan (v/8.))

#define LINK(to, from)                                                  \
  foreach()                                                             \
    to[] = stencils ? from[1] + from[0,-1] : sines ? SINES (from[]) : EXPONENTIALS (from[])

int main (int argc, char * argv[])
{
  assert (argc == 3);
  bool stencils = !strcmp (argv[1], "stencils"), sines = !strcmp (argv[1], "sines");
  init_grid (64);
  scalar a[], b[];
  foreach()
    a[] = x + y;
  if (!strcmp (argv[2], "repeated"))
    for (int pass = 0; pass < 3; pass++) {
      LINK (b, a);
      LINK (a, b);
    }
  else {
    LINK (b, a);
    LINK (a, b);
    LINK (b, a);
    LINK (a, b);
    LINK (b, a);
    LINK (a, b);
  }
  fprintf (stderr, "%g\n", normf (a).avg);
}
