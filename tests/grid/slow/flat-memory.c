// Five million small loops and a thousand grids take no more memory than the first tenth did.
// on: single
// needs: gpu
// alone: it reads the GPU's free memory
// flags: -O2
// env: TEGU_FUSE=0
#include "utils.h"

size_t tegu_device_free_bytes (void);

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
  long early_pages = 0, early_free = 0;
  for (int k = 0; k < 1000; k++) {
    cycle (16 << k % 4, 5000);
    if (k == 100)
      early_pages = resident_pages(), early_free = tegu_device_free_bytes();
  }
  long host = (resident_pages() - early_pages)*sysconf (_SC_PAGESIZE);
  long device = early_free - (long) tegu_device_free_bytes();
  printf ("the host grew by %ld bytes, and the device by %ld\n", host, device);
  fprintf (stderr, "host %s\n", host < 1 << 20 ? "flat" : "growing");
  fprintf (stderr, "device %s\n", device < 1 << 20 ? "flat" : "growing");
}
