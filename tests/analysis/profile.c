// A profile is the mean over each slice, weighted by volume: for y + cos (2 pi x), that is y. It
// keeps the field's integral whatever the number of slices, and passes over nodata.
// on: single

#include "profiles.h"

scalar s[];
face vector flux[];

static void print (const char * what, Profile p)
{
  fprintf (stderr, "%s:", what);
  for (int j = 0; j < p.count; j++)
    fprintf (stderr, " %g %.4f", p.start + j*p.step, p.mean[j] == nodata ? -1. : p.mean[j]);
  fputc ('\n', stderr);
  free (p.mean);
}

int main()
{
  origin (0., 1.);
  init_grid (8);
#if TREE
  refine (level < 4 && y > 1.5);
#endif
  foreach()
    s[] = y + cos (2.*pi*x);
  foreach_face()
    flux.x[] = x + y;
  print ("along y", profile (s, n = 4));
  print ("faces", profile (flux.y, 'y', 2));

  Profile p = profile (s, 'x', 21);
  double sum = 0.;
  for (int j = 0; j < p.count; j++)
    sum += p.mean[j]*p.step;
  fprintf (stderr, "integral %.4f\n", sum);
  free (p.mean);

  foreach()
    s[] = x < 0.5 || y > 1.75 ? nodata : x;
  print ("with gaps", profile (s, n = 4));
  reset ({s}, 3.);
  output_profile ({s, flux.x}, stderr, 'x', 2);
}
