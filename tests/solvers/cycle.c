// Each V-cycle of poisson() must reduce the residual at least as much as the textbook cycle that
// Basilisk runs on GPUs, with four plain red-black sweeps on each level. That one is written here
// on mg_solve(), as a user would write an operator.
// on: cpu
// flags: -O1

#include "poisson.h"
#include "expect.h"

#ifndef CELLS
# define CELLS 64
#endif
#define CYCLES (IN_SINGLE ? 2 : 4) // more would reach the round-off floor

face vector alpha[];

void plain_relax (scalar * da, scalar * res, int l, void * data)
{
  NOT_UNUSED (data);
  scalar e = da[0], r = res[0];
  for (int colour = 0; colour < 2; colour++)
    foreach_level (l)
      if ((point.i + point.j) % 2 == colour) {
        double pull = - r[]*sq (Delta), weight = 0.;
        foreach_dimension()
          pull += alpha.x[]*e[-1] + alpha.x[1]*e[1], weight += alpha.x[] + alpha.x[1];
        e[] = pull/weight;
      }
}

double plain_residual (scalar * unknowns, scalar * sources, scalar * res, void * data)
{
  NOT_UNUSED (data);
  scalar a = unknowns[0], b = sources[0], r = res[0];
  double largest = 0.;
  foreach (reduction(max:largest)) {
    r[] = b[];
    foreach_dimension()
      r[] -= (alpha.x[1]*(a[1] - a[]) - alpha.x[]*(a[] - a[-1]))/sq (Delta);
    largest = fmax (largest, fabs (r[]));
  }
  return largest;
}

void compare (const char * name, bool fixed_sides, double contrast, double wavenumber)
{
  scalar ours[], plain[], b[];
  if (fixed_sides)
    for (scalar s in {ours, plain}) {
      s[left] = dirichlet (0);
      s[right] = dirichlet (0);
      s[bottom] = dirichlet (0);
      s[top] = dirichlet (0);
    }
  foreach_face()
    alpha.x[] = sq (x - 0.5) + sq (y - 0.4) < sq (0.2) ? contrast : 1.;
  restriction ((scalar *){alpha});
  foreach() {
    ours[] = plain[] = 0.;
    b[] = cos (pi*x)*exp (y) + cos (wavenumber*pi*x)*cos (2.*wavenumber*pi*y);
  }

  double worst = 0.;
  for (int cycle = 1; cycle <= CYCLES; cycle++) {
    mgstats tuned = poisson (ours, b, alpha);
    mgstats basic = mg_solve ({plain}, {b}, plain_residual, plain_relax, minlevel = 1);
    if (cycle == 1)
      printf ("@%s 0 %g %g\n", name, tuned.resb, basic.resb);
    printf ("@%s %d %g %g\n", name, cycle, tuned.resa, basic.resa);
    double ratio = (tuned.resa/tuned.resb)/(basic.resa/basic.resb);
    worst = ratio <= worst ? worst : ratio;
  }
  char what[100];
  snprintf (what, sizeof what, "%s, our worst cycle over the plain one", name);
  expect_below (what, worst, 1.);
}

// The mean factor of a cycle. The first is left out, since it raises the residual at a side.
double mean_factor (scalar a, bool plain)
{
  scalar b[];
  foreach()
    a[] = 0., b[] = cos (pi*y) + x;
  mgstats solved = {0};
  for (int pass = 0; pass < 2; pass++) {
    NITERMIN = pass ? CYCLES : 1;
    solved = plain ? mg_solve ({a}, {b}, plain_residual, plain_relax, minlevel = 1) : poisson (a, b);
  }
  return pow (solved.resa/solved.resb, 1./CYCLES);
}

// Under these conditions cycles weaken as the grid grows, so only the first grid has a fixed limit.
void converge (const char * what, scalar a, double limit_at_64)
{
  double plain = mean_factor (a, true);
  printf ("%s, plain: %.4g\n", what, plain);
  expect_below (what, mean_factor (a, false), fmin (1.001*plain, N == 64 ? limit_at_64 : 1.));
}

void unusual_conditions (void)
{
  foreach_face()
    alpha.x[] = 1.;
  restriction ((scalar *){alpha});
  scalar fixed[], robin[], wide[];
  fixed[right] = 5.;
  robin[top] = navier (0., 0.3);
  wide[left] = wide[1];
  wide[right] = dirichlet (0);
  converge ("a cycle with a fixed ghost value", fixed, 0.2);
  converge ("a cycle with a Robin condition", robin, 0.2);
  converge ("a cycle with a condition on two cells", wide, 0.54);
}

int main (void)
{
  init_grid (CELLS);
  TOLERANCE = HUGE;
  compare ("dirichlet", true, 1., 1.);
  compare ("neumann", false, 1., 1.);
  compare ("rough", true, 1., 21.);
  compare ("contrast", false, 10., 1.);
  unusual_conditions();
}
