# tag() numbers regions alike on any number of ranks, across seams and periodic sides.
cat >regions.c <<'END'
#include "utils.h"
#include "tag.h"
int main (void)
{
  periodic (top);
  init_grid (32);
  scalar label[];
  foreach()
    label[] = sin (6.*pi*x)*cos (4.*pi*y) > 0.3;
  int count = tag (label);
  double weighted = 0.;
  foreach (reduction(+:weighted))
    weighted += label[]*x*y;
  if (pid() == 0)
    fprintf (stderr, "%d regions\n%.17g\n", count, weighted);
}
END
compile_mpi regions.c split
compile regions.c whole
./whole 2>whole.log
on_ranks 3 ./split 2>split.log
expect_text whole.log "12 regions"
expect_match split.log whole.log
