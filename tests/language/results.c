// However late the wait for a reduction comes, and however early a local field ends, each way of
// reaching them sees the right values.
// on: cpu double
#include "utils.h"

scalar a[];
double global, * alias;

double returned()
{
  double sum = 0.;
  foreach (reduction(+:sum))
    sum += a[];
  foreach()
    a[] += 1.;
  return sum;
}

double read_global() { return global; }

double after_jump (int how)
{
  double sum = 0.;
  for (int pass = 0; pass < 2; pass++) {
    double before = sum;
    if (how >= 0)
      foreach (reduction(+:sum))
        sum += a[] + before;
    if (how == 0)
      break;
    if (how == 1)
      continue;
    goto done;
  }
 done:
  return sum;
}

// The passes of the outer loop queue up, but the host loop among them must see each result.
double accumulated()
{
  double sum = 1.;
  for (int pass = 0; pass < 3; pass++) {
    foreach (reduction(+:sum))
      sum += a[];
    if (pass == 1)
      foreach (serial, reduction(max:sum))
        sum = max (sum, 20.);
    foreach (reduction(min:sum))
      sum = min (sum, 25.);
  }
  return sum;
}

scalar kept;
void keep (scalar s) { kept = s; }
void pass_on (scalar s) { keep (s); }

void ends_in_a_callee()
{
  scalar given[];
  foreach()
    given[] = 6.;
  pass_on (given);
  double sum = 0.;
  foreach (reduction(+:sum))
    sum += kept[];
  fprintf (stderr, "through a callee %g\n", sum);
}

void ends_by_name()
{
  scalar named[];
  foreach()
    named[] = 7.;
  scalar found = lookup_field ("named");
  double sum = 0.;
  foreach (reduction(+:sum))
    sum += found[];
  fprintf (stderr, "by name %g\n", sum);
}

void ends_early()
{
  scalar seen[];
  foreach()
    seen[] = 3.;
  scalar * everything = list_copy (all);
  double sum = 0.;
  foreach (reduction(+:sum))
    for (scalar s in everything)
      sum += s[];
  free (everything);
  fprintf (stderr, "through all %g\n", sum);
}

void ends_with_a_copy()
{
  scalar original[], copy = original;
  foreach()
    original[] = 5.;
  double sum = 0.;
  foreach (reduction(+:sum))
    sum += copy[];
  fprintf (stderr, "through a copy %g\n", sum);
}

int main()
{
  init_grid (2);
  foreach()
    a[] = 1.;
  fprintf (stderr, "returned %g\n", returned());
  for (int how = 0; how < 3; how++)
    fprintf (stderr, "jump %g\n", after_jump (how));

  foreach (reduction(+:global))
    global += a[];
  fprintf (stderr, "global %g\n", read_global());
  double aliased = 0.;
  alias = &aliased;
  foreach (reduction(+:aliased))
    aliased += a[];
  fprintf (stderr, "aliased %g\n", *alias);
  ends_early();
  ends_with_a_copy();
  ends_in_a_callee();
  fprintf (stderr, "accumulated %g\n", accumulated());
  ends_by_name();
}
