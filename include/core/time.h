/**
# Simulated time, and timers */

#include "grid/checks.h"
#include "grid/kept.h"

int iter = 0, inext = 0;
double t = 0., tnext = 0.;

/**
A kernel has no traps, so a run may blow up unseen. Its fields are looked at where they live. */

static inline void tegu_check_final_fields (void)
{
  scalar * spoiled = NULL;
  for (scalar s in grid ? all : NULL) {
    int found = 0;
    foreach (noauto, reduction(max:found))
      if (!isfinite (s[]))
        found = 1;
    if (found)
      spoiled = list_append (spoiled, s);
  }
  if (spoiled)
    tegu_report_non_finite (spoiled);
  free (spoiled);
}

/**
Runs the events that are due at `iter` and `t`, and returns whether the run goes on. */

static inline int events (bool action)
{
  return tegu_events (action, tegu_check_final_fields);
}

/**
The step, at most `largest`, that reaches the next timed event in equal steps. It sets `tnext`. */

static inline double dtnext (double largest)
{
  return tegu_next_timestep (largest);
}

/**
What a solver carries from step to step, for a restored run to go on exactly: see "Exact restarts"
in `docs/output.md`. */

#define tegu_keep(name, variable) ((void) tegu_keep_bytes (name, &(variable), sizeof (variable)))

static inline void tegu_keep_fields (scalar * list)
{
  tegu_keep_list (list);
}

static inline bool tegu_is_resumed (scalar * list)
{
  return tegu_list_is_resumed (list);
}

typedef struct {
  clock_t c;
  double start;
} timer;

/**
A timer waits for queued loops at both ends, so that it counts the work between them and no other. */

static inline timer timer_start (void)
{
  device_synchronize();
  timer started = {clock(), tegu_seconds()};
  return started;
}

/**
Seconds on the wall clock. Never zero, so that a speed can always be worked out. */

static inline double timer_elapsed (timer started)
{
  device_synchronize();
  return fmax (tegu_seconds() - started.start, 1e-9);
}
