/**
# Implicit reaction and diffusion

Advances
$$ \theta \, \partial_t f = \nabla\cdot(D \nabla f) + \beta f + r $$
by one backward Euler step, which is the [Poisson--Helmholtz problem](poisson.h)
$$ \nabla\cdot(D \nabla f^{n+1}) + \left(\beta - \frac{\theta}{\Delta t}\right) f^{n+1}
   = - \frac{\theta}{\Delta t} f^n - r. $$
It is second order in space and first order in time, and stable for any step if $\beta \le 0$.

$D$ and $\theta$ default to 1, $\beta$ and $r$ to 0. Each may be a constant field, and none is
changed. With a metric, the caller multiplies $D$ by `fm` and the others by `cm`. */

#include "poisson.h"

mgstats diffusion (scalar f, double dt, (const) face vector D = {{-1}}, (const) scalar r = {-1},
                   (const) scalar beta = {-1}, (const) scalar theta = {-1})
{
  if (dt == 0.)
    return (mgstats){0};

  (const) scalar source = r, growth = beta, capacity = theta;
  if (r.i < 0)
    source = zeroc;
  if (beta.i < 0)
    growth = zeroc;
  if (theta.i < 0)
    capacity = unity;

  scalar rhs[];
  foreach()
    rhs[] = - capacity[]*f[]/dt - source[];

  if (is_constant (growth) && is_constant (capacity)) {
    const scalar uniform[] = constant (growth) - constant (capacity)/dt;
    return poisson (f, rhs, D, uniform);
  }
  scalar varying[];
  tegu_no_conditions ({varying});
  foreach()
    varying[] = growth[] - capacity[]/dt;
  return poisson (f, rhs, D, varying);
}
