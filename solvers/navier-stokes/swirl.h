/**
# Swirl in axisymmetric flow

Included after [axi.h](../axi.h) and [centered.h](centered.h), this adds the velocity `w` around the
axis. It pushes outwards with the acceleration $w^2/y$, and obeys
$$ \rho \left(\partial_t w + u\cdot\nabla w + \frac{u_y w}{y}\right)
   = \frac{1}{y} \nabla\cdot(\mu y \nabla w) - \left(\frac{\mu}{y} + \partial_y \mu\right) \frac{w}{y}. $$
`w` is advected as a [tracer](../tracer.h), and the other terms are [implicit](../diffusion.h). It is
zero on the axis. This header defines the list `tracers`. */

#if !AXI
# error "navier-stokes/swirl.h needs axi.h before it"
#endif

#include "tracer.h"
#include "diffusion.h"
#include "support/forces.h"

scalar w[], * tracers = {w};

w[bottom] = dirichlet (0.);

// `rho` and `mu` hold the factor y of the metric.
event tracer_diffusion (i++)
{
  scalar growth[];
  foreach() {
    double mean = 0., rise = mu.y[0,1]/fm.y[0,1] - mu.y[]/fm.y[];
    foreach_dimension()
      mean += (mu.x[] + mu.x[1])/4.;
    growth[] = - rho[]*u.y[]/y - mean/sq (y) - rise/Delta;
  }
  diffusion (w, dt, D = mu, beta = growth, theta = rho);
}

event acceleration (i++)
{
  face vector total = a;
  foreach_face (y)
    if (y > 0.)
      total.y[] += sq ((w[0,-1] + w[])/2.)/y;
}
