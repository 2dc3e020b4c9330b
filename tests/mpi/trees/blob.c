// A ball crosses the domain, and the mesh follows its surface. Usage: blob LEVEL STEPS
// It prints the most leaves that a rank has had at any step, as a share of the mean.

scalar s[], marker[];

static void follow (double along, int finest)
{
  foreach() {
    double r = sqrt (sq (x - along) + sq (y - 0.2 - 0.6*along) + (dimension > 2)*sq (z - along));
    s[] = tanh ((r - 0.15)/Delta);
  }
  adapt_wavelet ({s}, (double[]){1e-2}, finest, 2);
}

int main (int argc, char * argv[])
{
  const int finest = atoi (argv[1]), steps = atoi (argv[argc - 1]);
  init_grid (8);
  marker.refine = refine_injection;
  foreach()
    marker[] = 1. + floor (4.*x) + 4.*floor (4.*y);
  for (int level = 3; level < finest; level++)
    follow (0.1, finest);
  double worst = 0.;
  for (int step = 0; step <= steps; step++) {
    follow (0.1 + 0.8*step/steps, finest);
    long own = 0, strayed = 0;
    foreach_leaf()
      own++;
    assert (own == grid->n);
    // Values move with their cells, and every rank knows where a position has gone.
    foreach (reduction(+:strayed))
      strayed += marker[] != 1. + floor (4.*x) + 4.*floor (4.*y);
    assert (strayed == 0);
    foreach (serial)
      assert (tegu_owner_at (x + 0.49*Delta, y + 0.49*Delta, z + 0.49*Delta) == pid());
    worst = max (worst, own*npe()/(double) grid->tn);
  }
  mpi_all_reduce (worst, MPI_DOUBLE, MPI_MAX);
  fprintf (stderr, "%ld leaves\n", (long) grid->tn);
  fprintf (stdout, "%.4f\n", worst);
}
