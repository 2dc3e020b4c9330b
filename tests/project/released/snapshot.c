// `snapshot write` made box.dump with Tegu 0.1.0. Without an argument this checks all that it holds.
#include "utils.h"

scalar f[];
vector u[];

int main (int argc, char * argv[])
{
  if (argc > 1) {
    dimensions (2, 1);
    size (3.), origin (-1., 0.25);
    init_grid (8);
    t = 1.5, iter = 7;
    foreach()
      f[] = x + 8.*y, u.x[] = x*y, u.y[] = x - y;
    dump ("box.dump");
    return strcmp (argv[1], "write") != 0;
  }
  assert (restore ("box.dump"));
  int cells = 0, wrong = 0;
  foreach (reduction(+:cells) reduction(+:wrong))
    cells++, wrong += f[] != x + 8.*y || u.x[] != x*y || u.y[] != x - y;
  fprintf (stderr, "%d cells, %d wrong, t %g, box %g %g %g\n", cells, wrong, t, X0, Y0, L0);
}
