/**
# The midpoint rule in time

Integrates $\partial_t q = F(q)$ for the fields in the list `evolving` by
$$ q^* = q^n + \frac{\Delta t}{2} F(q^n), \qquad q^{n+1} = q^n + \Delta t \, F(q^*), $$
which is second order. With `gradient = zero` space is only first order, and a single Euler step is
taken instead.

A solver supplies `update`, which stores $F(q)$ in `updates` and returns the largest stable step, up
to `dtmax`. It may also replace `advance`, which stores `input` + `dt` × `updates` in `output`.

This header has its own `run()`, so it excludes `run.h`. */

#include "utils.h"
#include "support/stencils.h"

extern scalar * evolving;

double dt = 0.;
double (* gradient) (double, double, double) = minmod2;
double (* update) (scalar * evolving, scalar * updates, double dtmax) = NULL;

static void advance_generic (scalar * output, scalar * input, scalar * updates, double dt)
{
  foreach() {
    scalar after, before, rate;
    for (after, before, rate in output, input, updates)
      after[] = before[] + dt*rate[];
  }
}

static void (* advance) (scalar * output, scalar * input, scalar * updates, double dt) =
  advance_generic;

/**
The step is already chosen when $F(q^*)$ is evaluated. An `update` that sees this flag need not
compute its limit, which spares a wait for the device. */

static bool tegu_step_is_chosen = false;

event defaults (i = 0)
{
  tegu_keep ("dt", dt);
  for (scalar s in all)
    s.gradient = gradient;
}

static void tegu_rates_at_midpoint (scalar * rates)
{
  scalar * midpoint = list_clone (evolving);
  advance (midpoint, evolving, rates, dt/2.);
  tegu_step_is_chosen = true;
  update (midpoint, rates, dt);
  tegu_step_is_chosen = false;
  tegu_delete_clones (midpoint);
}

static void tegu_midpoint_step (void)
{
  scalar * rates = list_clone (evolving);
  dt = dtnext (update (evolving, rates, DT));
  if (gradient != zero)
    tegu_rates_at_midpoint (rates);
  advance (evolving, evolving, rates, dt);
  tegu_delete_clones (rates);
}

void run (void)
{
  iter = 0;
  t = 0.;
  init_grid (N);
  perf.nc = perf.tnc = 0;
  perf.gt = timer_start();
  for (; events (true); iter = inext, t = tnext) {
    tegu_midpoint_step();
    update_perf();
  }
  timer_print (perf.gt, iter, perf.tnc);
  free_grid();
}
