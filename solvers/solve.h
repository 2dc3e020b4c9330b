/**
# Linear systems, written as stencils

~~~c
mgstats s = solve (a, (a[-1] - 2.*a[] + a[1])/sq (Delta), b[]);

msolve ({c, d}, {(c0[] - c[])/dt + k*d[], (d0[] - d[])/dt - k*c[]}, &s) {
  // Optional: runs before each residual, to renew coefficients that depend on the unknowns.
}
~~~

`solve (a, func, rhs)` finds the field `a` for which `func`, which is linear in `a`, equals `rhs`.
`msolve()` finds a list of fields that make as many expressions zero. Both use
[multigrid](support/mg.h), and take its `nrelax`, `minlevel` and `tolerance`. The unknowns hold the
first guess, and their conditions are those of the problem. The expressions are also evaluated on
coarse levels, so call `restriction()` on the other fields in them.

During a cycle the unknowns themselves hold the correction. Evaluating the expressions at zero and at
unit values gives each cell's own matrix, which a red-black sweep inverts. The new values of a colour
are stored together, so a wide stencil gives the same result in any order of cells. */

#include "poisson.h"

/**
`mg.a` are the unknowns, and `mg.res` the opposite of the residuals. During a cycle, `solution` keeps
the unknowns and their conditions, and `inverse` is each cell's inverted matrix, row by row. */

typedef struct {
  TeguMultigrid mg;
  scalar * solution, * inverse, * next;
  mgstats outcome;
  bool in_last_bits;
} TeguStencilSolver;

static inline TeguStencilSolver tegu_stencil_begin (scalar * unknowns, int nrelax, int minlevel,
                                                    double tolerance)
{
  int coarsest = min (minlevel, grid->maxdepth);
  return (TeguStencilSolver){
    .mg = {.a = unknowns, .res = list_clone (unknowns), .nrelax = nrelax, .coarsest = coarsest,
           .finest = grid->maxdepth, .tolerance = tolerance},
    .outcome = {.minlevel = coarsest}
  };
}

// Looks at new residuals, and says whether another cycle is due.
static inline bool tegu_stencil_goes_on (TeguStencilSolver * solver)
{
  mgstats * outcome = &solver->outcome;
  double before = outcome->resa;
  outcome->resa = tegu_largest_magnitude (solver->mg.res);
  if (outcome->i == 0)
    outcome->resb = outcome->resa;
  else if (!solver->in_last_bits)
    tegu_mg_adapt_sweeps (&solver->mg, before, outcome->resa, 1);

  bool unfinished = outcome->resa > solver->mg.tolerance;
  bool at_floor = solver->in_last_bits && outcome->resa > before/2.;
  if (outcome->i < NITERMAX && (outcome->i < NITERMIN || (unfinished && !at_floor)))
    return true;
  if (unfinished)
    (at_floor ? tegu_mg_report_floor : tegu_mg_report_failure) (&solver->mg, *outcome);
  outcome->nrelax = solver->mg.nrelax;
  return false;
}

static inline void tegu_stencil_open_cycle (TeguStencilSolver * solver)
{
  scalar * unknowns = solver->mg.a, * solution = list_clone (unknowns);
  foreach() {
    scalar s, kept;
    for (s, kept in unknowns, solution)
      kept[] = s[];
  }
  solver->solution = solution, solver->next = list_clone (unknowns), solver->inverse = NULL;
  for (int count = sq (list_len (unknowns)); count > 0; count--) {
    scalar entry = new scalar;
    solver->inverse = list_append (solver->inverse, entry);
  }
  for (scalar s in unknowns)
    for (int side = 0; side < nboundary; side++)
      s.boundary[side] = s.boundary_homogeneous[side];
  restriction (solver->mg.res);
  reset (unknowns, 0.);
}

static inline void tegu_stencil_close_cycle (TeguStencilSolver * solver)
{
  scalar * unknowns = solver->mg.a, * solution = solver->solution, s, kept;
  for (s, kept in unknowns, solution)
    for (int side = 0; side < nboundary; side++)
      s.boundary[side] = kept.boundary[side];
  double moved = 0., magnitude = 0.;
  foreach (reduction(max:moved) reduction(max:magnitude)) {
    scalar s, kept;
    for (s, kept in unknowns, solution) {
      moved = fmax (moved, fabs (s[]));
      s[] += kept[];
      magnitude = fmax (magnitude, fabs (s[]));
    }
  }
  tegu_delete_clones (solution), tegu_delete_clones (solver->next);
  tegu_delete_clones (solver->inverse);
  solver->in_last_bits = moved <= 16.*(sizeof (real) == sizeof (float) ? 0x1p-23 : 0x1p-52)*magnitude;
  solver->outcome.i++;
}

// A cell without an equation of its own, as the one cell of a periodic box, gets no correction.
static inline void tegu_store_inverse (Point point, scalar * inverse, int n, double matrix[n][n])
{
  bool regular = true;
  if (n > 1)
    regular = smatrix_inverse (n, matrix, 0.) > 0.;
  else if (matrix[0][0] != 0.)
    matrix[0][0] = 1./matrix[0][0];
  int k = 0;
  for (scalar entry in inverse)
    entry[] = regular ? matrix[k/n][k % n] : 0., k++;
}

// One cell's step: `values` are the expressions at the current correction.
static inline void tegu_stencil_step (Point point, const TeguStencilSolver * solver,
                                      const double * values)
{
  scalar * unknowns = solver->mg.a, * offsets = solver->mg.res, * nexts = solver->next, s, next;
  int k = 0;
  for (s, next in unknowns, nexts) {
    double value = s[];
    int equation = 0;
    for (scalar offset in offsets) {
      scalar entry = solver->inverse[k++];
      value -= entry[]*(values[equation++] + offset[]);
    }
    next[] = value;
  }
}

static inline void tegu_stencil_store (const TeguStencilSolver * solver, int l, int colour)
{
  scalar * unknowns = solver->mg.a, * nexts = solver->next;
  foreach_level_or_leaf (l)
    if (tegu_parity() == colour) {
      scalar s, next;
      for (s, next in unknowns, nexts)
        s[] = next[];
    }
}

static inline void tegu_stencil_first_guess (const TeguStencilSolver * solver, int l)
{
  scalar * unknowns = solver->mg.a;
  if (l > solver->mg.coarsest) {
    boundary_level (unknowns, l - 1);
    foreach_level (l)
      for (scalar s in unknowns)
        s[] = bilinear (point, s);
  }
}

/**
A cell tries unit values while its neighbours must read zeros. A device hides them from other cells,
but threads would see them. */

#if _GPU
# define TEGU_PROBING noauto
#else
# define TEGU_PROBING serial
#endif

macro tegu_stencil_probe (TeguStencilSolver solver, double * linear)
{
  for (int tegu_on = 0; tegu_on <= solver.mg.finest; tegu_on++) {
    scalar * tegu_unknowns = solver.mg.a, * tegu_offsets = solver.mg.res;
    int tegu_equations = list_len (tegu_unknowns);
    foreach_level (tegu_on, TEGU_PROBING) {
      double * tegu_at_zero = linear, tegu_matrix[tegu_equations][tegu_equations];
      int tegu_nth = 0;
      for (scalar tegu_unknown in tegu_unknowns) {
        tegu_unknown[] = 1.;
        double * tegu_at_one = linear;
        tegu_unknown[] = 0.;
        for (int tegu_row = 0; tegu_row < tegu_equations; tegu_row++)
          tegu_matrix[tegu_row][tegu_nth] = tegu_at_one[tegu_row] - tegu_at_zero[tegu_row];
        tegu_nth++;
      }
      tegu_store_inverse (point, solver.inverse, tegu_equations, tegu_matrix);
      tegu_nth = 0;
      for (scalar tegu_offset in tegu_offsets)
        tegu_offset[] -= tegu_at_zero[tegu_nth++];
    }
  }
}

macro tegu_stencil_cycle (TeguStencilSolver solver, double * linear)
{
  tegu_stencil_open_cycle (&solver);
  tegu_stencil_probe (solver, linear);
  for (int tegu_on = solver.mg.coarsest; tegu_on <= solver.mg.finest; tegu_on++) {
    tegu_stencil_first_guess (&solver, tegu_on);
    for (int tegu_half = 0; tegu_half < 2*solver.mg.nrelax; tegu_half++) {
      int tegu_colour = tegu_half & 1;
      boundary_level (solver.mg.a, tegu_on);
      foreach_level_or_leaf (tegu_on)
        if (tegu_parity() == tegu_colour) {
          double * tegu_values = linear;
          tegu_stencil_step (point, &solver, tegu_values);
        }
      tegu_stencil_store (&solver, tegu_on, tegu_colour);
    }
  }
  tegu_stencil_close_cycle (&solver);
}

/**
`linear` is `equations`, less any part that does not depend on the unknowns. */

macro tegu_stencil_solve (TeguStencilSolver solver, double * equations, double * linear)
{
  for (bool tegu_due = true; tegu_due;) {
    {...}
    scalar * tegu_residuals = solver.mg.res;
    foreach() {
      double * tegu_values = equations;
      int tegu_nth = 0;
      for (scalar tegu_residual in tegu_residuals)
        tegu_residual[] = tegu_values[tegu_nth++];
    }
    if ((tegu_due = tegu_stencil_goes_on (&solver))) {
      tegu_stencil_cycle (solver, linear);
    }
  }
  tegu_delete_clones (solver.mg.res);
}

macro mgstats solve (scalar a, double func, double rhs, int nrelax = 4, int minlevel = 0,
                     double tolerance = TOLERANCE)
{{
  scalar * tegu_list = {a};
  TeguStencilSolver tegu_solver = tegu_stencil_begin (tegu_list, nrelax, minlevel, tolerance);
  tegu_stencil_solve (tegu_solver, {func - rhs}, {func});
  return tegu_solver.outcome;
}}

macro msolve (scalar * X, double * equations, mgstats * mg = NULL, int nrelax = 4, int minlevel = 0,
              double tolerance = 1e-3)
{{
  scalar * tegu_list = (scalar *) X;
  TeguStencilSolver tegu_solver = tegu_stencil_begin (tegu_list, nrelax, minlevel, tolerance);
  tegu_stencil_solve (tegu_solver, equations, equations)
    {...}
  mgstats * tegu_outcome = mg;
  if (tegu_outcome)
    *tegu_outcome = tegu_solver.outcome;
}}
