# A tree that cannot be built ends the run with a message, and leaves the last snapshot whole.
cat >grow.c <<'PROGRAM'
#include "utils.h"
scalar a[];
int main (int argc, char * argv[])
{
  init_grid (4);
  if (argc == 1)
    return !(restore ("last") && grid->tn == 16);
  dump ("last");
  if (argv[1][0] == 'w')
    init_grid (1 << 20);
  else
    refine (x < Delta && y < Delta);
}
PROGRAM
compile grow.c grow
expect_failure 'down to level 20 it has 1099511627776 cells' ./grow wide
expect_text failure ' bytes where there are '
expect_failure 'its levels end at 27' ./grow deep
./grow
