/**
# Embedded solids

A solid cuts through the grid. `cs` is the part of each cell that the fluid fills, and `fs` the
open part of each face. They become the metric `cm` and `fm`, so that a finite-volume solver counts
the fluid alone. What remains is the flux through the solid's surface, a plane in each cut cell,
which the conditions on the side `embed` give:

    solid (cs, fs, sq (x) + sq (y) - sq (0.1));   // the fluid is where this is positive
    u.n[embed] = dirichlet (0);                   // here .n, .t and .r are .x, .y and .z
    u.t[embed] = dirichlet (0);

Include this header before the solvers. Elliptic problems are solved to second order. The solid must
not move, and a feature thinner than a cell is lost or closed by `fractions_cleanup()`.

References: Johansen and Colella (1998), J. Comput. Phys. 147, 60--85; Schwartz, Barad, Colella and
Ligocki (2006), J. Comput. Phys. 211, 531--550; Colella, Graves, Keen and Modiano (2006), J. Comput.
Phys. 211, 347--366. */

#include "fractions.h"

#define BGHOSTS 2
#define EMBED 1
#define TEGU_EMBED 1 // this header, and not a program's variant of it

// Keeps quotients finite inside the solid.
#undef SEPS
#define SEPS 1e-30

scalar cs[];
face vector fs[];
bid embed;

#include "support/embed-faces.h"
#include "support/embed-wall.h"
#if MULTIGRID
# include "embed-tree.h"

static inline double bilinear_embed (Point point, scalar s)
{
  return tegu_has_coarse_fluid (point) ? bilinear (point, s) : coarse(s);
}

# define bilinear(point, s) bilinear_embed (point, s)
#endif

/**
## Conditions

Called with a `data`, a condition is on the solid's surface. It then returns its own value, at the
middle of the facet, and says in `data` whether that is a value (true) or a derivative along the
normal, out of the fluid (false). */

static inline void tegu_move_to_wall (Point point, bool * kind, bool is_value,
                                      double * px, double * py, double * pz)
{
  *kind = is_value;
  embed_area_center (point, px, py, pz);
}

macro2 double dirichlet (double given, Point point = point, scalar s = _s, bool * data = data)
{
  return !data ? 2.*given - s[] : (tegu_move_to_wall (point, data, true, &x, &y, &z), given);
}

macro2 double neumann (double given, Point point = point, scalar s = _s, bool * data = data)
{
  return !data ? s[] + given*Delta : (tegu_move_to_wall (point, data, false, &x, &y, &z), given);
}

macro2 double dirichlet_homogeneous (double given, Point point = point, scalar s = _s,
                                     bool * data = data)
{
  return !data ? - s[] : (*data = true, 0.);
}

macro2 double neumann_homogeneous (double given, Point point = point, scalar s = _s,
                                   bool * data = data)
{
  return !data ? s[] : (*data = false, 0.);
}

/**
## Consistent fractions

A face is closed if a cell beside it is solid, or if less than `smin` of it is open. A cut cell with
fewer open faces than dimensions becomes solid, and so, with `opposite`, does one that is closed on
two opposite sides. This repeats until nothing changes, and returns the number of times that a rule
made a cell solid. */

static inline int tegu_reasons_to_fill (Point point, face vector s, bool opposite)
{
  int open = 0, walled_in = 0;
  foreach_dimension() {
    int here = (s.x[] > 0.) + (s.x[1] > 0.);
    open += here, walled_in += here == 0;
  }
  return (open < dimension) + (opposite ? walled_in : 0);
}

int fractions_cleanup (scalar c, face vector s, double smin = 0., bool opposite = false)
{
  int total = 0, most_passes = 100;
  for (int pass = 0; pass < most_passes; pass++) {
    foreach_face()
      if (c[-1] == 0. || c[] == 0. || s.x[] < smin)
        s.x[] = 0.;
    int filled = 0;
    foreach (reduction(+:filled)) {
      int reasons = tegu_is_cut (c[]) ? tegu_reasons_to_fill (point, s, opposite) : 0;
      if (reasons)
        c[] = 0., filled += reasons;
    }
    if (filled == 0)
      return total;
    total += filled;
  }
  if (pid() == 0)
    fprintf (stderr, "tegu: warning: fractions_cleanup() still fills cells after %d passes\n",
             most_passes);
  return total;
}

/**
## Advection in small cells

Advances `f` by the fluxes of [bcg.h](bcg.h). A cut cell may be too small for the step. It then
takes its flux for as long as is stable, and the rest is shared among the $3^d$ cells around it, in
proportion to the squares of their volumes. The integral of `f` is conserved. */

void update_tracer (scalar f, face vector uf, face vector flux, double dt)
{
  scalar excess[];
  foreach() {
    double inflow = 0., fastest = 0., span = dt, spilled = 0.;
    foreach_dimension() {
      inflow += (flux.x[] - flux.x[1])/Delta;
      fastest = fmax (fastest, fmax (fabs (uf.x[]), fabs (uf.x[1])));
    }
    if (tegu_is_cut (cs[]) && fastest*dt > Delta*cm[]) {
      double room = 0.;
      foreach_neighbor (1)
        room += sq (cm[]);
      span = Delta*cm[]/fastest;
      spilled = (dt - span)*inflow/room;
    }
    if (cs[] > 0.)
      f[] += span*inflow/cm[];
    excess[] = spilled;
  }
  foreach() {
    double received = 0.;
    foreach_neighbor (1)
      received += excess[];
    f[] += cm[]*received;
  }
}

/**
## The metric

There is no solid until the program makes one. */

event metric (i = 0)
{
  foreach()
    cs[] = 1.;
  foreach_face()
    fs.x[] = 1.;
  if (is_constant (cm))
    cm = cs;
  if (is_constant (fm.x))
    fm = fs;
#if TREE
  cs.refine = embed_fraction_refine;
  cs.prolongation = fraction_refine;
  foreach_dimension()
    fs.x.prolongation = embed_face_fraction_refine_x;
#elif MULTIGRID
  cs.refine = fraction_refine; // a snapshot may lack the faces
#endif
#if MULTIGRID
  restriction ({cs, fs});
#endif
}
