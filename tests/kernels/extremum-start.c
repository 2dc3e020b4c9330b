// A minimum or a maximum starts from its variable's value, however the loop tests it.
// on: cpu double single
// flags: -fopenmp
// env: OMP_NUM_THREADS=3
// single: 0 0

scalar u[];
double global_peak = 0.;

static void through_a_pointer (double * peaks, int n)
{
  foreach (reduction(max:peaks[:n])) {
    int k = (point.i - GHOSTS) % n;
    if (sq(u[]) > sq(peaks[k]))
      peaks[k] = u[];
  }
}

int main()
{
  init_grid (32);
  foreach()
    u[] = 64.*x;

  double umax = 0., peak = 0., norm = 0., least = 1e3;
  foreach (reduction(max:umax) reduction(max:peak) reduction(max:norm) reduction(max:global_peak)) {
    if (sq(u[]) > sq(umax))
      umax = fabs (u[]);
    if (fabs(u[]) > fabs(peak))
      peak = u[];
    norm = sqrt (max (sq(norm), sq(u[])));
    if (sq(u[]) > sq(global_peak))
      global_peak = u[];
  }
  foreach (reduction(min:least))
    if (least - u[] > least/2e3)
      least = u[];
  fprintf (stderr, "%.5g %.5g %.5g %g %g\n", umax, peak, norm, global_peak, least);

  double peaks[16] = {[3] = 100.};
  through_a_pointer (peaks, 16);
  fprintf (stderr, "%g %g %g\n", peaks[0], peaks[3], peaks[15]);

  // What no cell changes keeps all its digits.
  double tenth = 0.1, vast = 1e300, slight = 1e-300;
  foreach (reduction(max:tenth) reduction(min:vast) reduction(min:slight))
    if (u[] < 0.)
      tenth = max (tenth, u[]), vast = min (vast, u[]), slight = min (slight, u[]);
  fprintf (stderr, "%d %d %d\n", tenth == 0.1, vast == 1e300, slight == 1e-300);

  // The second loop starts from what the first one found.
  double both = 1e3;
  foreach (reduction(min:both))
    both = min (both, u[]);
  foreach (reduction(max:both))
    both = max (both, u[]);
  fprintf (stderr, "%g\n", both);
}
