// For the scripts beside it. A spectrum finds planted waves in their shells, with half their mean
// squares, and the shells of a rough field add up to half of its mean square (Parseval).

#include "spectrum.h"

scalar waves[], rough[];
face vector on_faces[];

static double total (Spectrum shells)
{
  double sum = 0.;
  for (int k = 0; k < shells.count; k++)
    sum += shells.energy[k];
  return sum;
}

// The shells that hold more than a thousandth of the energy.
static void print_peaks (const char * what, Spectrum shells, int digits = 4)
{
  fprintf (stderr, "%s:", what);
  for (int k = 0; k < shells.count; k++)
    if (shells.energy[k] > 1e-3*total (shells))
      fprintf (stderr, " %.*f at %g;", digits, shells.energy[k], k*shells.dk);
  fputc ('\n', stderr);
  free (shells.energy);
}

static double roughness (double x, double y, double z)
{
  return fmod (fabs (1e3*sin (12.9*x + 78.2*y + 37.7*z)), 1.) - 0.3;
}

int main (int argc, char * argv[])
{
  foreach_dimension()
    periodic (right);
  size (2.*pi);
  origin (-1., 0.3, 2.);
  bool is_oblong = argc > 2; // y then has half the length of x
  if (is_oblong)
    dimensions (2, 1, 2);
  init_grid (atoi (argv[1]));

  // In every dimension, the wave numbers are 7 and 2 in size.
  coord k = dimension == 1 ? (coord){7} : dimension == 2 ? (coord){-6, 4} : (coord){3, -6, 2};
  foreach() {
    waves[] = 1. + 2.*sin (k.x*x + k.y*y + k.z*z);
    rough[] = roughness (x, y, z);
  }
  foreach_face()
    on_faces.x[] = 4.*cos (2.*x)/sqrt (dimension);
  print_peaks ("cells", spectrum ({waves}));
  print_peaks ("faces", spectrum ((scalar *){on_faces}));

  double squares = 0., volume = 0.;
  foreach (reduction(+:squares) reduction(+:volume))
    squares += sq (rough[]) + sq (waves[]), volume++;
  Spectrum shells = spectrum ({rough, waves});
  fprintf (stderr, "Parseval: %.5f\n", total (shells)/(squares/volume/2.));
  free (shells.energy);

#if TREE
  int finest = depth() + 1;
  refine (x < 1. && level < finest);
  foreach()
    waves[] = 2.*sin (x);
  print_peaks ("resampled", spectrum ({waves}), 1);
#else
  foreach()
    waves[] = 2.*sin (x);
  print_peaks ("resampled", spectrum ({waves}, n = 2*N), 1);
#endif
  output_spectrum ({waves});
}
