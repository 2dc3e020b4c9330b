// Reads the file in the second argument in the way that the first names, and prints what it holds.
#include "input.h"

scalar s[];

int main (int argc, char * argv[])
{
  assert (argc > 2);
  size (4.);
  init_grid (4);
  FILE * fp = fopen (argv[2], "r");
  if (!strcmp (argv[1], "xy")) {
    coord * ends = input_xy (fp);
    for (coord * p = ends; p->x != nodata; p++)
      printf ("%g,%g ", p->x, p->y);
    free (ends);
    return 0;
  }
  if (!strcmp (argv[1], "pgm"))
    input_pgm (s, fp, oy = 1.);
  else if (!strcmp (argv[1], "stream"))
    input_grd (s, fp, nodatavalue = 7.);
  else
    input_grd (s, file = argv[2], nodatavalue = 7., linear = !strcmp (argv[1], "linear"),
               periodic = {!strcmp (argv[1], "periodic"), false},
               smooth = !strcmp (argv[1], "smooth"));
  foreach (serial)
    if (y > 1. && y < 3.)
      printf ("%g ", s[]);
}
