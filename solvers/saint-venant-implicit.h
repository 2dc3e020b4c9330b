/**
# Shallow water with implicit gravity waves

The depth $h$ and the discharge $q = h u$ over a bed $z_b$ obey
$$ \partial_t h + \nabla\cdot q = 0, \qquad
   \partial_t q + \nabla\cdot(q \otimes u) = - \nabla \frac{G h^2}{2} - G h \nabla z_b. $$
These are the equations of [a gas](all-mach.h) with the density $h$, the pressure $G h^2/2$ and
$\rho c^2 = G h^2$, so its implicit sound is the gravity wave. The step then follows the speed of the
flow alone, and waves that cross several cells in a step are damped. `CFLa` also bounds their Courant
number. `h` and `q` are [tracers](tracer.h), with the limiter `gradient`.

A cell shallower than `dry` is dry. There is no metric, and no layers: for those, use
[layered/implicit.h](layered/implicit.h). */

#include "all-mach.h"
#include "tracer.h"

scalar zb[], h[];
scalar * tracers = {q, h};

double G = 1.;
double dry = 1e-4;
double CFLa = HUGE;
double (* gradient) (double, double, double) = minmod2;

scalar rhoc2v[];
face vector alphav[], av[];

#include "elevation.h"
#include "gauges.h"

#define tegu_wetted(depth) fmax (depth, dry)

event defaults (i = 0)
{
  rho = h, rhoc2 = rhoc2v, alpha = alphav, a = av;
  for (scalar s in tracers) {
    s.gradient = gradient;
#if TREE
    set_prolongation (s, refine_linear);
#endif
  }
}

event init (i = 0)
{
  if (!tegu_is_resumed ({p}))
    foreach()
      p[] = G*sq (h[])/2.;
}

event stability (i++)
{
  if (CFLa < HUGE) {
    double crossing_rate = 0.;
    foreach (reduction(max:crossing_rate))
      if (h[] > dry)
        crossing_rate = fmax (crossing_rate, sqrt (G*h[])/Delta);
    if (crossing_rate*dtmax > CFLa)
      dtmax = CFLa/crossing_rate;
  }
}

/**
A face is open between two wet cells, and where the surface of a wet cell reaches the bed of a dry
one. */

event properties (i++)
{
  foreach() {
    rhoc2v[] = G*sq (tegu_wetted (h[]));
    ps[] = rhoc2v[]/2.;
  }
  foreach_face() {
    bool open = h[] > dry ? h[-1] > dry || zb[] + h[] >= zb[-1] :
      h[-1] > dry && zb[-1] + h[-1] >= zb[];
    alphav.x[] = open ? 2./(tegu_wetted (h[]) + tegu_wetted (h[-1])) : 0.;
  }
}

/**
## The slope of the bed

A lake stays at rest if $- G \nabla z_b$ equals $\alpha \nabla p$ on every face, $\alpha$ being $1/h$.
Within one level the plain difference does that. Interpolation between levels would not, so on a tree
the acceleration is written $- G \nabla\eta + \alpha \nabla p_*$, with the surface $\eta = z_b + h$. The
second term is interpolated as $p$ is, and $\eta$ from wet cells alone, which keeps it level. */

#if TREE
static void tegu_restrict_wet_surface (Point point, scalar surface)
{
  double water = 0., moment = 0.;
  foreach_child()
    if (h[] > dry)
      water += h[], moment += h[]*surface[];
  surface[] = water > 0. ? moment/water : zb[] + h[];
}

static void tegu_prolong_wet_surface (Point point, scalar surface)
{
  double centre = surface[];
  coord tilt = {0., 0., 0.};
  if (h[] > dry)
    foreach_dimension() {
      int low = h[-1] > dry, high = h[1] > dry;
      if (low + high > 0)
        tilt.x = ((high ? surface[1] : centre) - (low ? surface[-1] : centre))/(4.*(low + high));
    }
  foreach_child() {
    surface[] = centre;
    foreach_dimension()
      surface[] += child.x*tilt.x;
  }
}

event acceleration (i++)
{
  scalar surface[], pressure[];
  set_restriction (surface, tegu_restrict_wet_surface);
  set_prolongation (surface, tegu_prolong_wet_surface);
  surface.depends = list_copy ({zb, h});
  foreach() {
    surface[] = zb[] + tegu_wetted (h[]);
    pressure[] = G*sq (tegu_wetted (h[]))/2.;
  }
  foreach_face()
    if (alphav.x[] != 0.)
      av.x[] += (G*(surface[-1] - surface[]) + alphav.x[]*(pressure[] - pressure[-1]))/Delta;
}
#else
event acceleration (i++)
{
  foreach_face()
    if (alphav.x[] != 0.)
      av.x[] += G*(zb[-1] - zb[])/Delta;
}
#endif
