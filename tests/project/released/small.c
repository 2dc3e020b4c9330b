// Prints its dimension, its kind of grid and its precision, after one loop.
#ifndef _GPU
# define _GPU 0
#endif

int main (void)
{
  init_grid (4);
  double volume = 0.;
  foreach (reduction(+:volume))
    volume += dv();
  fprintf (stderr, "%dD gpu %d bytes %d volume %g\n", dimension, _GPU, (int) sizeof (real), volume);
}
