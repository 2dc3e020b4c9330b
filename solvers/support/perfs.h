/**
# The file `perfs`

A line is written at each step up to the tenth, and then once a second: the time and the step, the
cycles and sweeps of some multigrid solves, the number of cells, the seconds elapsed, the mean speed
in cells·steps per second, the number of ranks, and the current speed. The first line names the
columns, and `names` is its part for the solves. Each of the `layers` counts as a cell. */

static FILE * tegu_perfs_file (bool restart, const char * names)
{
  static FILE * file = NULL;
  if (file && !restart)
    return file;
  if (file)
    fclose (file);
  if (!(file = fopen ("perfs", "w"))) {
    perror ("tegu: error: cannot write perfs");
    exit (1);
  }
  fprintf (file, "t dt %s grid->tn perf.t perf.speed npe perf.ispeed\n", names);
  return file;
}

static void tegu_write_perfs (const char * names, const mgstats * solves, int count, int layers)
{
  static double written_at = 0.;
  if (pid() != 0 || (iter > 10 && perf.t < written_at + 1.))
    return;
  written_at = perf.t;
  FILE * file = tegu_perfs_file (iter == 0, names);
  fprintf (file, "%g %g", t, dt);
  for (int solve = 0; solve < count; solve++)
    fprintf (file, " %d %d", solves[solve].i, solves[solve].nrelax);
  fprintf (file, " %ld %g %g %d %g\n",
           layers*grid->tn, perf.t, layers*perf.speed, npe(), layers*perf.ispeed);
  fflush (file);
}
