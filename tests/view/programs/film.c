// Frames of a ball and a slice. Prints the peak memory, in KiB, after a tenth of them and after all.
#include "view.h"

scalar f[];

static long peak_memory (void)
{
  struct rusage usage;
  tegu_wait_for_output (NULL);
  getrusage (RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

int main (int argc, char ** argv)
{
  assert (argc == 3);
  origin (-0.5, -0.5, -0.5);
  init_grid (atoi (argv[1]));
  int frames = atoi (argv[2]);
  for (int frame = 1; frame <= frames; frame++) {
    fraction (f, sq (0.1 + 0.01*(frame % 10)) - sq (x) - sq (y) - sq (z));
    view (width = 64, height = 64, camera = "iso");
    draw_vof ("f");
    squares ("f + x", alpha = 0.01);
    box();
    save ("frame.ppm");
    long peak = peak_memory();
    if (frame == frames/10 || frame == frames)
      printf ("%ld\n", peak);
  }
}
