/**
# Flow at any Mach number

The momentum $q = \rho u$ and the pressure obey
$$ \partial_t q + \nabla\cdot(q \otimes u) = - \nabla p + \nabla\cdot(2 \mu D) + \rho a, \qquad
   \partial_t p + u\cdot\nabla p = - \rho c^2 \, \nabla\cdot u, $$
$c$ being the speed of sound. This header has the terms on the right. Advection is left to the events
`vof` and `tracer_advection` of another header, or of the program. Its `properties` event then gives
the density, $\rho c^2$ in `rhoc2`, and in `ps` the pressure $p_*$ of the equation of state.

After an implicit [viscous step](viscosity.h), the face velocity is
$u_* = \alpha \bar q + \Delta t \, a$, with $\alpha = 1/\rho$. Requiring the pressure equation of
$u_* - \Delta t \, \alpha \nabla p$ gives
$$ \nabla\cdot(\alpha \nabla p) + \lambda p = \lambda p_* + \frac{\nabla\cdot u_*}{\Delta t}, \qquad
   \lambda = - \frac{1}{\rho c^2 \Delta t^2}. $$
Sound is thus implicit: it does not limit the step, and is damped at first order in the step. While
`rhoc2` is the constant 0, the fluid is incompressible and this is a projection.

Reference: Fuster and Popinet (2018), J. Comput. Phys. 374, 752--768. */

#include "run.h"
#include "timestep.h"
#include "viscosity.h"

/**
`mu` is $f_m \mu$, `alpha` is $f_m/\rho$ and `rho` is $c_m \rho$. Each stays a constant until it is
pointed at a field. `g` is the force $\rho a - \nabla p$ of the last step. */

vector q[];
scalar p[];
face vector uf[];
scalar ps[];
vector g[];

(const) face vector mu = zerof, a = zerof, alpha = unityf;
(const) scalar rho = unity, rhoc2 = zeroc;

mgstats mgp = {0}, mgu = {0};
double dtmax;

/**
`viscosity()` works on a velocity, and `q` stands in for it so that its conditions apply. */

static void tegu_diffuse_momentum (void)
{
  foreach()
    foreach_dimension()
      q.x[] = cm[]/rho[]*(q.x[] + dt*g.x[]);
  mgu = viscosity (q, mu, rho, dt, mgu.nrelax);
  foreach()
    foreach_dimension()
      q.x[] = rho[]/cm[]*q.x[] - dt*g.x[];
}

/**
A header that couples the pressure to other unknowns replaces this solver. */

static mgstats tegu_pressure_alone (scalar rhs, (const) scalar lambda)
{
  return poisson (p, rhs, alpha, lambda, tolerance = TOLERANCE/sq (dt));
}

static mgstats (* tegu_solve_pressure) (scalar rhs, scalar lambda) = tegu_pressure_alone;

static mgstats tegu_find_pressure (void)
{
  bool compressible = !is_constant (rhoc2) || constant (rhoc2) != 0.;
  scalar rhs[], lambda[];
  foreach() {
    double outflow = 0.;
    foreach_dimension()
      outflow += uf.x[1] - uf.x[];
    rhs[] = outflow/(Delta*dt);
    if (compressible) {
      lambda[] = - cm[]/(rhoc2[]*sq (dt));
      rhs[] += lambda[]*ps[];
    }
  }
  return tegu_solve_pressure (rhs, compressible ? lambda : zeroc);
}

static void tegu_apply_pressure (void)
{
  face vector net[];
  tegu_no_conditions ((scalar *){net});
  foreach_face() {
    double push = alpha.x[]*(p[-1] - p[])/Delta;
    uf.x[] += dt*push;
    net.x[] = a.x[] + push/fm.x[];
  }
  foreach()
    foreach_dimension() {
      g.x[] = rho[]/cm[]*(net.x[] + net.x[1])/2.;
      q.x[] += dt*g.x[];
    }
}

/**
## Events

A program's event of the same name runs before the one here. The empty ones only fix the order. */

event defaults (i = 0)
{
  mgp = mgu = (mgstats){0};
  tegu_keep_mgstats (mgp), tegu_keep_mgstats (mgu);
  tegu_keep ("dtmax", dtmax);
  if (rho.i == unity.i)
    rho = cm;
  if (alpha.x.i == unityf.x.i)
    alpha = fm;
}

event init (i = 0)
{
  if (tegu_is_resumed ((scalar *){q, uf, alpha, rho}))
    return 0;
  event ("properties");
  foreach_face()
    uf.x[] = alpha.x[]*(q.x[-1] + q.x[])/2.;
}

event set_dtmax (i++, last)
{
  dtmax = DT;
}

event stability (i++, last)
{
  dt = dtnext (timestep (uf, dtmax));
}

event vof (i++, last);

event tracer_advection (i++, last);

// The `acceleration` events each add their share.
event properties (i++, last)
{
  face vector total = a;
  if (!is_constant (total.x))
    foreach_face()
      total.x[] = 0.;
}

event acceleration (i++, last);

event pressure (i++, last)
{
  if (!is_constant (mu.x) || constant (mu.x) != 0.)
    tegu_diffuse_momentum();
  foreach_face()
    uf.x[] = alpha.x[]*(q.x[-1] + q.x[])/2. + dt*fm.x[]*a.x[];
  mgp = tegu_find_pressure();
  tegu_apply_pressure();
}

event end_timestep (i++, last);

#if TREE
event adapt (i++, last)
{
  event ("properties");
}
#endif
