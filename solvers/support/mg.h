/**
# Multigrid for linear systems

`mg_solve()` solves $L(a) = b$ for a list of fields $a$, given two functions:

* `residual (a, b, res, data)` stores $b - L(a)$ in `res` and returns its largest magnitude;
* `relax (da, res, level, data)` makes one smoothing sweep of $L(da) = res$ on a level.

A cycle averages the residual down to the coarsest level, and starts there from $da = 0$. On each
level it smooths, then interpolates $da$ bilinearly to the next. At the top it adds $da$ to $a$. The
correction obeys the homogeneous form of the conditions of $a$. On a tree, a sweep takes the cells
of its level and all coarser leaves, and every halo is refreshed before it. Our own operators have a
[cheaper cycle](composite.h).

The first `NITERMIN` cycles are queued without looking at the residual, so a solve that needs no
more waits for the device once. Cycles then go on until the residual is within the tolerance.

Rounding $a$ by a relative $\epsilon$ leaves a residual near $\epsilon |a|/\Delta^2$, which can
exceed the tolerance on a fine grid in single precision. Smooth errors can hide below that noise, so
the solver does not stop merely because the residual stalls. It stops once the correction has also
shrunk to the last bits of $a$, and says so once. */

#include "stencils.h"

int NITERMIN = 1, NITERMAX = 100;
double TOLERANCE = 1e-3;

/**
The outcome of a solve. `nrelax` adapts to the rate of convergence, and is worth passing to the next
solve of the same problem. */

typedef struct {
  int i;             // cycles
  double resb, resa; // the largest residual, before and after
  double sum;        // of the first right-hand side over all cells
  int nrelax;        // sweeps on each level
  int minlevel;      // the coarsest level used
} mgstats;

/**
Has snapshots hold these numbers: see `tegu_keep()`. The padding after `i` is left out. */

#define tegu_keep_mgstats(stats)                                   \
  (tegu_keep (#stats ".i", (stats).i),                             \
   (void) tegu_keep_bytes (#stats, &(stats).resb, sizeof (mgstats) - offsetof (mgstats, resb)))

/**
`solve_level`, if not NULL, replaces the interpolation, the sweeps and the fills of each level,
unless a condition reads its unknown at more than one cell.
`residual` may return `TEGU_UNMEASURED`: the maximum is then taken here, only when it is needed.
`mass`, if not NULL, says that the residual is one per unit of that mass, and is averaged so. */

#define TEGU_UNMEASURED (-1.)

typedef struct TeguMultigrid {
  scalar * a, * b, * res;
  double (* residual) (scalar * a, scalar * b, scalar * res, void * data);
  void (* relax) (scalar * da, scalar * res, int level, void * data);
  void (* solve_level) (const struct TeguMultigrid * mg, scalar * da, int level);
  void * data;
  int nrelax, coarsest, finest;
  double tolerance;
  const scalar * mass;
} TeguMultigrid;

/**
## One cycle */

static void tegu_mg_first_guess (const TeguMultigrid * mg, scalar * da, int l)
{
  bool coarsest = l == mg->coarsest;
  if (!coarsest)
    boundary_level (da, l - 1);
#if TREE
  else
    reset (da, 0.);
#endif
  foreach_level (l)
    for (scalar s in da)
      foreach_blockf (s)
        s[] = coarsest ? 0. : bilinear (point, s);
}

static void tegu_mg_level (const TeguMultigrid * mg, scalar * da, int l)
{
  tegu_mg_first_guess (mg, da, l);
  for (int sweep = 0; sweep < mg->nrelax; sweep++) {
    boundary_level (da, l);
    mg->relax (da, mg->res, l, mg->data);
  }
}

#if TREE // masked children do not count
# define tegu_is_averaged() (!is_boundary (cell))
# define tegu_foreach_parent foreach_coarse_level
#else
# define tegu_is_averaged() true
# define tegu_foreach_parent foreach_level
#endif

/**
A plain mean of velocities would give the residual of a cell of air to the water beside it, a
thousand times over. */

static void tegu_mg_average_down (const TeguMultigrid * mg)
{
  scalar * res = mg->res;
  (const) scalar mass = unity;
  if (mg->mass)
    mass = *mg->mass;
  tegu_each_level (l, depth() - 1, mg->coarsest, -1)
    tegu_foreach_parent (l)
      for (scalar s in res)
        foreach_blockf (s) {
          double total = 0., weight = 0.;
          foreach_child()
            if (tegu_is_averaged())
              total += mass[]*s[], weight += mass[];
          s[] = total/weight;
        }
}

static void tegu_mg_find_correction (const TeguMultigrid * mg, scalar * da)
{
  bool specialised = mg->solve_level != NULL;
  for (scalar s in da)
    specialised = specialised && tegu_conditions_are_local (s);
#if TREE
  if (specialised)
    tegu_mg_average_down (mg);
  else
    restriction (mg->res);
  tegu_begin_cycle (specialised ? (void (*) (void)) mg->solve_level : (void (*) (void)) mg->relax);
#else
  if (mg->mass)
    tegu_mg_average_down (mg);
  else
    tegu_restrict (mg->res, mg->coarsest);
#endif
  for (int l = mg->coarsest; l <= mg->finest; l++)
    (specialised ? mg->solve_level : tegu_mg_level) (mg, da, l);
#if TREE
  tegu_end_cycle();
#endif
}

static void tegu_mg_add (scalar * a, scalar * da)
{
  foreach() {
    scalar unknown, correction;
    for (unknown, correction in a, da)
      foreach_blockf (unknown)
        unknown[] += correction[];
  }
}

/**
One cycle, for callers that keep their own residual and correction. */

void mg_cycle (scalar * a, scalar * res, scalar * da,
               void (* relax) (scalar * da, scalar * res, int depth, void * data), void * data,
               int nrelax, int minlevel, int maxlevel)
{
  TeguMultigrid mg = {.res = res, .relax = relax, .data = data, .nrelax = nrelax,
                      .coarsest = min (minlevel, maxlevel), .finest = maxlevel};
  tegu_mg_find_correction (&mg, da);
  tegu_mg_add (a, da);
}

/**
A vector files its conditions as normal and tangential, so those of one component are spread over
all of them. When a component is solved for alone, its correction becomes a plain scalar. */

static void tegu_mg_detach_component (scalar correction, scalar component)
{
  vector whole = component.v;
  scalar * keepers = (scalar *){whole};
  int axis = 0;
  while (axis < dimension && keepers[axis].i != component.i)
    axis++;
  for (int side = 0; side < 2*dimension; side++) {
    scalar keeper = keepers[(axis - side/2 + dimension) % dimension];
    correction.boundary[side] = keeper.boundary_homogeneous[side];
  }
  foreach_dimension()
    correction.v.x.i = -1;
}

/**
A correction lives for one cycle, so that its finest level need never be stored. */

static scalar * tegu_mg_new_correction (const TeguMultigrid * mg)
{
  scalar * da = list_clone (mg->a);
  for (scalar s in da)
    for (int side = 0; side < nboundary; side++)
      s.boundary[side] = s.boundary_homogeneous[side];
  scalar first = mg->a[0];
  if (list_len (da) == 1 && first.v.x.i >= 0)
    tegu_mg_detach_component (da[0], first);
  tegu_mg_find_correction (mg, da);
  return da;
}

/**
## Cycles until convergence */

static double tegu_largest_magnitude (scalar * list)
{
  double largest = 0.;
  foreach (reduction(max:largest))
    for (scalar s in list)
      foreach_blockf (s)
        if (fabs (s[]) > largest)
          largest = fabs (s[]);
  return largest;
}

static double tegu_mg_measure_residual (const TeguMultigrid * mg)
{
  double largest = mg->residual (mg->a, mg->b, mg->res, mg->data);
  return largest == TEGU_UNMEASURED ? tegu_largest_magnitude (mg->res) : largest;
}

typedef struct {
  double residual;
  bool in_last_bits; // the last correction was no more than rounding noise
} TeguProgress;

static TeguProgress tegu_mg_measured_cycle (const TeguMultigrid * mg)
{
  scalar * a = mg->a, * da = tegu_mg_new_correction (mg);
  double moved = 0., magnitude = 0.;
  foreach (reduction(max:moved) reduction(max:magnitude)) {
    scalar unknown, correction;
    for (unknown, correction in a, da)
      foreach_blockf (unknown) {
        unknown[] += correction[];
        moved = fmax (moved, fabs (correction[]));
        magnitude = fmax (magnitude, fabs (unknown[]));
      }
  }
  tegu_delete_clones (da);
  double remaining = tegu_mg_measure_residual (mg);
  double precision = sizeof (real) == sizeof (float) ? 0x1p-23 : 0x1p-52;
  return (TeguProgress){remaining, moved <= 16.*precision*magnitude};
}

/**
Returns the largest residual after `count` cycles, or `TEGU_UNMEASURED` if there are none. */

static double tegu_mg_cycles (const TeguMultigrid * mg, int count)
{
  for (int cycle = 1; cycle <= count; cycle++) {
    scalar * da = tegu_mg_new_correction (mg);
    tegu_mg_add (mg->a, da);
    tegu_delete_clones (da);
    if (cycle == count)
      return tegu_mg_measure_residual (mg);
    mg->residual (mg->a, mg->b, mg->res, mg->data);
  }
  return TEGU_UNMEASURED;
}

/**
The sums that describe the starting point are read only after the first cycles are in the queue. */

static mgstats tegu_mg_first_cycles (const TeguMultigrid * mg, int count)
{
  scalar * res = mg->res, rhs = mg->b[0];
  double reported = mg->residual (mg->a, mg->b, res, mg->data);
  double largest = 0., total = 0.;
  foreach (reduction(max:largest) reduction(+:total)) {
    total += rhs[];
    for (scalar s in res)
      foreach_blockf (s)
        if (fabs (s[]) > largest)
          largest = fabs (s[]);
  }
  double after = tegu_mg_cycles (mg, count);
  double before = reported == TEGU_UNMEASURED ? largest : reported;
  return (mgstats){.i = count, .resb = before, .resa = count > 0 ? after : before,
                   .sum = total, .minlevel = mg->coarsest};
}

/**
On a uniform grid the sweeps of our own operators share their passes over memory, so to save one
there does not pay for the cycles that it adds. */

static void tegu_mg_adapt_sweeps (TeguMultigrid * mg, double before, double after, int cycles)
{
#if TREE
  int fewest = 2;
#else
  int fewest = mg->solve_level ? 4 : 2;
#endif
  if (cycles == 0 || after <= mg->tolerance)
    return;
  if (before < after*pow (1.2, cycles) && mg->nrelax < 100)
    mg->nrelax++;
  else if (before > after*pow (10., cycles) && mg->nrelax > fewest)
    mg->nrelax--;
}

static void tegu_mg_report_floor (const TeguMultigrid * mg, mgstats outcome)
{
  static bool said = false;
  scalar unknown = mg->a[0];
  if (!said && pid() == 0)
    fprintf (stderr, "tegu: the residual of %s stops at %g, the floor that rounding sets on this "
             "grid: a tolerance of %g %s\n", unknown.name, outcome.resa, mg->tolerance,
             sizeof (real) == sizeof (float) ? "needs -DDOUBLE_PRECISION" : "cannot be reached");
  said = true;
}

static void tegu_mg_report_failure (const TeguMultigrid * mg, mgstats outcome)
{
  scalar unknown = mg->a[0];
  if (pid() == 0)
    fprintf (stderr, "tegu: warning: %s has not converged after %d cycles at t = %g: residual %g, "
             "tolerance %g, sum of the right-hand side %g, nrelax %d\n",
             unknown.name, outcome.i, t, outcome.resa, mg->tolerance, outcome.sum, mg->nrelax);
}

static mgstats tegu_mg_converge (TeguMultigrid * mg)
{
  mgstats outcome = tegu_mg_first_cycles (mg, max (0, min (NITERMIN, NITERMAX)));
  tegu_mg_adapt_sweeps (mg, outcome.resb, outcome.resa, outcome.i);
  bool at_floor = false;
  while (outcome.resa > mg->tolerance && outcome.i < NITERMAX && !at_floor) {
    TeguProgress progress = tegu_mg_measured_cycle (mg);
    at_floor = progress.in_last_bits && progress.residual > outcome.resa/2.;
    if (!progress.in_last_bits)
      tegu_mg_adapt_sweeps (mg, outcome.resa, progress.residual, 1);
    outcome.resa = progress.residual;
    outcome.i++;
  }
  if (outcome.resa > mg->tolerance)
    (at_floor ? tegu_mg_report_floor : tegu_mg_report_failure) (mg, outcome);
  outcome.nrelax = mg->nrelax;
  return outcome;
}

static mgstats tegu_mg_solve (TeguMultigrid mg)
{
  scalar * own_residuals = mg.res ? NULL : list_clone (mg.b);
  if (own_residuals)
    mg.res = own_residuals;
  if (mg.nrelax <= 0)
    mg.nrelax = 4;
  mg.finest = depth();
  mg.coarsest = min (mg.coarsest, mg.finest);
  mgstats outcome = tegu_mg_converge (&mg);
  if (own_residuals)
    tegu_delete_clones (own_residuals);
  return outcome;
}

/**
`res`, if given, receives the final residual. */

mgstats mg_solve (scalar * a, scalar * b,
                  double (* residual) (scalar * a, scalar * b, scalar * res, void * data),
                  void (* relax) (scalar * da, scalar * res, int depth, void * data),
                  void * data = NULL, int nrelax = 4, scalar * res = NULL, int minlevel = 0,
                  double tolerance = TOLERANCE)
{
  TeguMultigrid mg = {.a = a, .b = b, .res = res, .residual = residual, .relax = relax,
                      .data = data, .nrelax = nrelax, .coarsest = minlevel,
                      .tolerance = tolerance};
  return tegu_mg_solve (mg);
}
