/**
# Momentum that travels with two phases

What the two-phase solvers on [all-mach.h](../all-mach.h) share. These names are not part of the
public interface. */

#include "all-mach.h"
#include "vof.h"

scalar f[], * interfaces = {f};
face vector alphav[];
scalar rhov[];

event defaults (i = 0)
{
  alpha = alphav;
  rho = rhov;
}

/**
On entry `q` holds the momentum of fluid 1, and `second` that of fluid 2. Both move as tracers of
`f`, and `q` ends as their sum.

The caller is a `vof` event. That of [vof.h](../vof.h) comes next and must not move anything again,
so the list of interfaces is hidden until the event after. */

static scalar * tegu_moved_interfaces = NULL;

static void tegu_advect_phases (vector second, int step)
{
  foreach_dimension()
    second.x.inverse = true, second.x.gradient = q.x.gradient;
#if TREE
  void (* of_sum) (Point, scalar) = q.x.refine;
#endif

  scalar * others = f.tracers;
  f.tracers = list_concat (others, (scalar *){q, second});
  vof_advection (interfaces, step);
  free (f.tracers);
  f.tracers = others;

  foreach()
    foreach_dimension()
      q.x[] += second.x[];
#if TREE
  // The sum is no tracer of one phase, and must not be refined like one.
  foreach_dimension()
    q.x.refine = of_sum, set_prolongation (q.x, of_sum);
#endif
#ifdef contact_angle
  tegu_renew_heights();
#endif
  tegu_moved_interfaces = interfaces;
  interfaces = NULL;
}

event tracer_advection (i++)
{
  interfaces = tegu_moved_interfaces;
}
