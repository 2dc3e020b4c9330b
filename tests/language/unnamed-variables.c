// Variables are right when code reaches them without naming them.
// fallbacks: any
#include <setjmp.h>

scalar a[];
double * kept;
jmp_buf landing;

typedef struct { double last, sums[2]; } Tally;
static void add_to (double * sums, double v) { sums[0] += v; }
static void keep (double * p) { kept = p; }
static void say (double * p) { fprintf (stderr, "cleanup %g\n", *p); }
static double apply (double (* f) (void)) { return f(); }

static void scratch (void)
{
  Tally tally = {0};
  foreach (serial) {
    tally.last = a[];
    add_to (tally.sums, tally.last);
  }
  double by_callee, by_loop, * p = NULL;
  foreach() {
    by_callee = a[];
    keep (&by_callee);
  }
  foreach()
    by_loop = 2.*a[], p = &by_loop;
  fprintf (stderr, "scratch %g %g %g\n", tally.sums[0], *kept, *p);

  double nested = 0.;
  double latest (void) { return nested; }
  foreach()
    nested = a[];
  fprintf (stderr, "nested %g\n", apply (latest));
  double last __attribute__((cleanup (say)));
  foreach()
    last = 3.*a[];
}

static void case_in_a_branch (int choice)
{
  double v = 0.;
  foreach()
    v = a[];
  switch (choice) {
  case 0:
    if (choice == 0) {
      v = -1.;
      __attribute__((fallthrough));
    case 1:
      fprintf (stderr, "case %g\n", v);
    }
  }
}

static void waits (void)
{
  struct { double v[2]; } pair = {{0., 0.}};
  double * view = pair.v;
  foreach (reduction(+:pair))
    pair.v[1] += 1.;
  fprintf (stderr, "member %g\n", view[1]);

  int n = 0;
  foreach (reduction(+:n))
    n++;
  struct Row { char cells[n]; };
  fprintf (stderr, "length %zu\n", sizeof (struct Row));

  auto double total (void);
  double (* later) (void) = total, sum = 0.;
  double total (void) { return sum; }
  foreach (reduction(+:sum))
    sum += a[];
  fprintf (stderr, "pointer to nested %g\n", later());

  double unread = 0.;
  fprintf (stderr, "value %d\n", ({ foreach (reduction(+:unread)) unread += a[]; 7; }));
}

static void leave (void) { longjmp (landing, 1); }
static void (* way_out) (void) = leave;

static void abandoned (void)
{
  double sum = 0.;
  foreach (reduction(+:sum))
    sum += a[];
  way_out();
  fprintf (stderr, "not reached %g\n", sum);
}

static void further_down (void)
{
  volatile char padding[800] = {0};
  abandoned();
  padding[0]++;
}

// Its array lies where the abandoned sum lay.
static void successor (void)
{
  volatile double zeros[500] = {0};
  double count = 0., stray = 0.;
  foreach (reduction(+:count))
    count += 1.;
  fprintf (stderr, "after the jump %g", count);
  for (int i = 0; i < 500; i++)
    stray += zeros[i];
  fprintf (stderr, " %g\n", stray);
}

static void rows (int n, double table[n][n])
{
  double sum = 0.;
  n = 1;
  foreach (reduction(+:sum))
    sum += table[2][1];
  fprintf (stderr, "rows %g\n", sum);
}

// An array keeps its length when the variable that gave it changes.
static void lengths (int n)
{
  double table[n][n], sum = 0.;
  for (int i = 0; i < n*n; i++)
    table[i/n][i % n] = i;
  n = 1;
  foreach (reduction(+:sum))
    sum += table[point.i - GHOSTS][point.j - GHOSTS];
  fprintf (stderr, "table %g\n", sum);
  rows (4, table);
}

// Loops call nested functions, one of which hides a Bessel function.
static void nested_in_loops (void)
{
  double scale = 2., sum = 0.;
  double y0 (double v) { return scale*v; }
  double next (Point point) { return a[1]; }
  foreach()
    a[] = y0 (x);
  foreach (reduction(+:sum))
    sum += next (point);
  foreach (reduction(+:sum))
    sum += (scale > 0. ? next : NULL) (point);
  fprintf (stderr, "in loops %g\n", sum);
}

int main()
{
  init_grid (4);
  foreach()
    a[] = 8.*x;
  scratch();
  case_in_a_branch (1);
  waits();
  if (!setjmp (landing))
    further_down();
  successor();
  lengths (4);
  nested_in_loops();
}
