/**
# Runge--Kutta steps

`runge_kutta (ul, t, dt, Lu, order)` advances the fields of the list `ul` from `t` to `t + dt` under
$$ \partial_t u = L(u, t). $$
`Lu (ul, t, kl)` stores $L$ in the fields of `kl`. The orders are 1 (Euler), 2 and 3 (Heun), and 4
(the classical rule). The stages are clones of `ul`, so they have its boundary conditions. */

#include "support/stencils.h"

/**
In these rules each stage starts from $u$ and follows the rate of the stage before, for the part
`reach` of the step. */

typedef struct {
  double reach[4], weight[4];
} TeguRungeKutta;

static void tegu_add_rates (scalar * sums, scalar * bases, double factor, scalar * rates)
{
  foreach() {
    scalar sum, base, rate;
    for (sum, base, rate in sums, bases, rates)
      sum[] = base[] + factor*rate[];
  }
}

void runge_kutta (scalar * ul, double t, double dt,
                  void (* Lu) (scalar * ul, double t, scalar * kl), int order)
{
  static const TeguRungeKutta rules[] = {
    {{0.}, {1.}},
    {{0., 1.}, {1./2., 1./2.}},
    {{0., 1./3., 2./3.}, {1./4., 0., 3./4.}},
    {{0., 1./2., 1./2., 1.}, {1./6., 1./3., 1./3., 1./6.}}
  };
  if (order < 1 || order > 4)
    tegu_fatal ("runge_kutta() has the orders 1 to 4, not %d", order);
  const TeguRungeKutta * rule = &rules[order - 1];

  scalar * rates = list_clone (ul), * mean = list_clone (ul);
  reset (mean, 0.);
  Lu (ul, t, rates);
  for (int stage = 1; stage < order; stage++) {
    scalar * trial = list_clone (ul);
    tegu_add_rates (mean, mean, rule->weight[stage - 1], rates);
    tegu_add_rates (trial, ul, rule->reach[stage]*dt, rates);
    Lu (trial, t + rule->reach[stage]*dt, rates);
    tegu_delete_clones (trial);
  }
  tegu_add_rates (mean, mean, rule->weight[order - 1], rates);
  tegu_add_rates (ul, ul, dt, mean);
  tegu_delete_clones (rates), tegu_delete_clones (mean);
}
