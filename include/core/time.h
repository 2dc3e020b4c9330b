/**
# Simulated time, and timers */

int iter = 0, inext = 0;
double t = 0., tnext = 0.;

/**
Runs the events that are due at `iter` and `t`, and returns whether the run goes on. */

static inline int events (bool action)
{
  return tegu_events (action);
}

/**
The step, at most `largest`, that reaches the next timed event in equal steps. It sets `tnext`. */

static inline double dtnext (double largest)
{
  return tegu_next_timestep (largest);
}

typedef struct {
  clock_t c;
  double start;
} timer;

static inline timer timer_start (void)
{
  timer started = {clock(), tegu_seconds()};
  return started;
}

/**
Seconds on the wall clock. Never zero, so that a speed can always be worked out. */

static inline double timer_elapsed (timer started)
{
  return fmax (tegu_seconds() - started.start, 1e-9);
}
