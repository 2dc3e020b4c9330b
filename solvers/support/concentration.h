/**
# Tracers that stay on one side of an interface

Such a tracer of [vof.h](../vof.h) is a concentration times the fraction of its fluid, the
*carrier*. That is the fraction `s.c`, or its complement with `s.inverse`. */

#include "stencils.h"

attribute {
  scalar * tracers, c;
  bool inverse;
}

static inline double tegu_carrier_fraction (scalar s, double c)
{
  return s.inverse ? 1. - c : c;
}

// The change of concentration over a cell, from the neighbours that are at least half full.
foreach_dimension()
static inline double tegu_concentration_slope_x (Point point, scalar c, scalar s)
{
  double below = tegu_carrier_fraction (s, c[-1]), above = tegu_carrier_fraction (s, c[1]);
  double here = tegu_carrier_fraction (s, c[]);
  if (s.gradient == zero || here < 0.5)
    return 0.;
  double middle = s[]/here;
  double low = below < 0.5 ? middle : s[-1]/below, high = above < 0.5 ? middle : s[1]/above;
  if (below < 0.5 || above < 0.5)
    return high - low;
  return s.gradient ? s.gradient (low, middle, high) : (high - low)/2.;
}

/**
The children get a linear profile of the concentration, times their own carrier. */

#if MULTIGRID
#undef vof_concentration_refine // -uniform has a stand-in, for headers that define it on trees only
static inline void vof_concentration_refine (Point point, scalar s)
{
  scalar c = s.c;
  double carrier = tegu_carrier_fraction (s, c[]), volume = cm[];
  bool present = volume != 0. && carrier > 0.;
  double mean = present ? s[]/carrier : 0.;
  coord rise = {0., 0., 0.};
  if (present)
    foreach_dimension()
      rise.x = tegu_concentration_slope_x (point, c, s)/(4.*volume);
  foreach_child() {
    double concentration = mean;
    foreach_dimension()
      concentration += child.x*rise.x*cm[- child.x];
    s[] = concentration*tegu_carrier_fraction (s, c[]);
  }
}
#endif

static inline void tegu_confine_tracer (scalar s, scalar c)
{
  s.c = c;
#if TREE
  if (s.refine != vof_concentration_refine) {
    set_restriction (s, restriction_volume_average);
    set_prolongation (s, vof_concentration_refine);
  }
#endif
#if MULTIGRID
  s.refine = vof_concentration_refine;
#endif
}
