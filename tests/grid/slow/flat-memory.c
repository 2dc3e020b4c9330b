// Five million small loops and a thousand grids leave the process as large as the first tenth did.
// on: single
// needs: gpu
// flags: -O2
// env: TEGU_FUSE=0
#include "utils.h"

long resident_pages (void)
{
  long pages = 0;
  FILE * status = fopen ("/proc/self/statm", "r");
  assert (status && fscanf (status, "%*d %ld", &pages) == 1);
  fclose (status);
  return pages;
}

void cycle (int n, int loops)
{
  init_grid (n);
  scalar a[];
  for (int k = 0; k < loops; k++)
    foreach()
      a[] += 1.;
  assert (statsf (a).max == loops);
  free_grid();
}

int main()
{
  long early = 0;
  for (int k = 0; k < 1000; k++) {
    cycle (16 << k % 4, 5000);
    if (k == 100)
      early = resident_pages();
  }
  long growth = (resident_pages() - early)*sysconf (_SC_PAGESIZE);
  printf ("grew by %ld bytes\n", growth);
  fprintf (stderr, "%s\n", growth < 1 << 20 ? "flat" : "growing");
}
