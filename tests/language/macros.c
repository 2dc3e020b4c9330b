// Macros, and named and default arguments.
#include "show.h"

scalar a[];
double unit = 1.;

void optional (int first, double second = 2.*unit, coord where = {1, 2}, scalar * list = {a},
               double * pair = NULL)
{
  fprintf (stderr, "optional %d %g %g %d %g\n", first, second, where.y, list_len (list),
           pair ? pair[1] : 0.);
}

struct Older { int count; double size; };

void older (struct Older given)
{
  fprintf (stderr, "older %d %g\n", given.count, given.size);
}

macro each_up_to (int counter, int limit = 2, break = (counter = limit))
{
  for (int counter = 0; counter < limit; counter++) {
    int doubled = 2*counter;
    {...}
  }
}

macro fill (scalar target, double formula, Reduce reductions = None)
{
  foreach (reductions) {
    target[] = formula;
    {...}
  }
}

macro number halved (number value) { return value/2; }

macro int rounded_sum (double term, int terms)
{
  double total = 0.;
  for (int n = 0; n < terms; n++)
    total += term;
  return total;
}

macro int first_square_above (int bound)
{
  if (bound < 0)
    return 0;
  for (int n = 0;; n++)
    if (n*n > bound) {
      return n*n;
    }
}

macro greet() { fprintf (stderr, "first\n"); }
void before() { greet(); }
macro greet() { greet(); fprintf (stderr, "second\n"); }

auto macro fallback() { fprintf (stderr, "never\n"); }
void uses_fallback() { fallback(); }
void defined_later() { fprintf (stderr, "overridden\n"); }
macro fallback() { defined_later(); }

int main()
{
  init_grid (4);
  optional (1);
  unit = 3.;
  optional (where = {5, 6}, 2, list = {a, a}, 0.5,);
  optional (3, pair = {8, 9});
  older (4);
  older (size = 1.5);

  each_up_to (k, limit = 5) {
    fprintf (stderr, "counter %d %d\n", k, doubled);
    if (k == 1)
      break;
  }
  double sum = 0.;
  fill (a, x + halved (y + 1.), reduction(+:sum))
    sum += a[];
  show ("filled", a);
  foreach()
    a[] = rounded_sum (x*n, 4);
  show ("hoisted", a);
  fprintf (stderr, "values %g %d %g %g\n", sum, halved (7), halved (7.), 2.5 [1,-1] + 0 [*]);
  fprintf (stderr, "early %d %d\n", first_square_above (-1), first_square_above (10));
  before();
  greet();
  uses_fallback();
}
