/**
# The speed of a run

Speeds are in cells times steps per second. */

struct {
  long nc, tnc;         // cells advanced so far, by this rank and by all
  double t, tp;         // seconds since the start: now, and at the previous step
  double speed, ispeed; // since the start, and of the last step
  timer gt;
} perf;

static inline void reset_perf (void)
{
  perf.gt = timer_start();
  perf.nc = perf.tnc = 0;
  perf.tp = 0.;
}

/**
It does not wait for queued loops, since steps could not be fused if it did. */

static inline void update_perf (void)
{
  perf.t = fmax (tegu_seconds() - perf.gt.start, 1e-9);
  perf.nc += tegu_grid.n, perf.tnc += tegu_grid.tn;
  perf.speed = perf.tnc/perf.t;
  perf.ispeed = tegu_grid.tn/fmax (perf.t - perf.tp, 1e-9);
  perf.tp = perf.t;
}

typedef struct {
  double cpu, real, speed;
  double min, avg, max; // time in MPI, which is not measured
  size_t tnc;
  long mem;             // the largest resident size, in kB
} timing;

/**
`tnc` is the number of cells advanced, or 0 for `steps` times the present grid. */

static inline timing timer_timing (timer started, int steps, size_t tnc, double * mpi)
{
  device_synchronize();
  struct rusage usage;
  getrusage (RUSAGE_SELF, &usage);
  timing spent = {
    .cpu = (double) (clock() - started.c)/CLOCKS_PER_SEC, .real = timer_elapsed (started),
    .tnc = tnc ? tnc : (size_t) tegu_grid.tn, .mem = usage.ru_maxrss
  };
  spent.speed = (double) spent.tnc*(tnc ? 1 : steps)/spent.real;
  if (mpi)
    memset (mpi, 0, tegu_rank_count*sizeof (double));
  return spent;
}

static inline void timer_print (timer started, int steps, size_t tnc)
{
  timing spent = timer_timing (started, steps, tnc, NULL);
  fprintf (stdout, "\n# %s, %d steps, %g CPU, %.4g real, %.3g points.step/s, %d var\n",
           GRIDNAME, steps, spent.cpu, spent.real, spent.speed, tegu_field_count);
  fflush (stdout);
}
