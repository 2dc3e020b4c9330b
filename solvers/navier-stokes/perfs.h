/**
# A record of the solver's effort

Included after [centered.h](centered.h), this writes a line to the file `perfs` at each step up to
the tenth, and then once a second: the time and the step, the cycles and sweeps of the three
multigrid solves, the number of cells, the seconds elapsed, the mean speed in cells·steps per
second, the number of ranks, and the current speed. The first line names the columns. */

static FILE * tegu_perfs_file (bool restart)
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
  fputs ("t dt mgp.i mgp.nrelax mgpf.i mgpf.nrelax mgu.i mgu.nrelax "
         "grid->tn perf.t perf.speed npe perf.ispeed\n", file);
  return file;
}

event perfs (i++)
{
  static double written_at = 0.;
  if (pid() == 0 && (i <= 10 || perf.t >= written_at + 1.)) {
    written_at = perf.t;
    FILE * file = tegu_perfs_file (i == 0);
    fprintf (file, "%g %g", t, dt);
    const mgstats solves[] = {mgp, mgpf, mgu};
    for (int solve = 0; solve < 3; solve++)
      fprintf (file, " %d %d", solves[solve].i, solves[solve].nrelax);
    fprintf (file, " %ld %g %g %d %g\n", grid->tn, perf.t, perf.speed, npe(), perf.ispeed);
    fflush (file);
  }
}
