// Threads give the serial answer, and a loop that changes an outer variable stays in order.
// on: cpu
// flags: -fopenmp
// env: OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive
#include "show.h"

scalar a[];

int main()
{
  init_grid (16);
  int threads = 0, visited = 0, sum = 0;
  double bins[2] = {0., 0.}, scratch;
  foreach (reduction(max:threads) reduction(+:bins[:2])) {
    threads = max (threads, omp_get_thread_num() + 1);
    scratch = x > 0.25;
    bins[(int) scratch]++;
  }
  foreach()
    a[] = visited++;
  show ("in order", a);
#pragma omp parallel for reduction(+:sum)
  for (int n = 0; n < 10; n++)
    sum += n;
  fprintf (stderr, "%d %g %g %d\n", threads, bins[0], bins[1], sum);
}
