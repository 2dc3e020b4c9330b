/**
Each check puts its verdict on stderr, for the `.ref` file, and its figure on stdout. Lines of
stdout that start with `@` are the curves of docs/validation.md. */

#include "utils.h"

#define IN_SINGLE (sizeof (real) == sizeof (float))

static inline void expect_between (const char * what, double value, double low, double high)
{
  if (pid() != 0)
    return;
  printf ("%s: %.4g\n", what, value);
  fflush (stdout);
  if (value >= low && value <= high)
    fprintf (stderr, "%s: holds\n", what);
  else
    fprintf (stderr, "%s: %g is not between %g and %g\n", what, value, low, high);
}

static inline void expect_below (const char * what, double value, double limit)
{
  expect_between (what, value, 0., limit);
}

/**
`error_at` solves a problem with the global `N` cells per side. It runs on three grids, and the
order of convergence between the last two must be at least `order`, nearly. */

static inline void expect_order (const char * name, double (* error_at) (void), int first_size,
                                 double order)
{
  double errors[3];
  for (int doubling = 0; doubling < 3; doubling++) {
    N = first_size << doubling;
    errors[doubling] = error_at();
    printf ("@%s %d %g\n", name, first_size << doubling, errors[doubling]);
  }
  char what[100];
  snprintf (what, sizeof what, "order of %s", name);
  expect_between (what, log2 (errors[1]/errors[2]), order - 0.2, order + 1.);
}

/**
The largest difference between a field and a function of position. */

static inline double largest_error (scalar s, double (* exact) (double x, double y, double z))
{
  double largest = 0., total = 0.;
  foreach (reduction(max:largest) reduction(+:total)) {
    double error = fabs (s[] - exact (x, y, z));
    largest = fmax (largest, error);
    total += error;
  }
  return isfinite (total) ? largest : total;
}
