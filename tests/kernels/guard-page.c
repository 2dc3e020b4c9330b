// Preparing a loop reads what any point might, and must survive memory that none does.
// on: cpu double
#include <sys/mman.h>

scalar a[];

int main()
{
  init_grid (4);
  const double * guard = mmap (NULL, 4096, PROT_NONE, MAP_PRIVATE|MAP_ANONYMOUS, -1, 0);
  double sum = 0.;
  foreach (reduction(+:sum))
    sum += a[] > 1. ? guard[0] : 1.;
  fprintf (stderr, "%g\n", sum);
}
