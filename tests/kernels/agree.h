/**
`AGREE (name, statements)` runs statements that set `out[]` twice: as a kernel, and as the loop that
the C compiler builds for the host. It prints how many cells differ, and whether the result varies
at all. */

scalar a[], b[], on_device[], on_host[];

// Small multiples of 1/8, which compare alike in both precisions.
static void fill (int n)
{
  init_grid (n);
  foreach() {
    a[] = ((point.i*7 + point.j*13 + point.k*5) % 17)/8. - 1.;
    b[] = ((point.i*point.j + 3*point.i + point.k) % 11)/8.;
  }
}

static void report (const char * name)
{
  int wrong = 0;
  double lowest = HUGE, highest = - HUGE, tolerance = sizeof (real) == 4 ? 2e-5 : 1e-13;
  foreach (serial) {
    wrong += !(fabs (on_device[] - on_host[]) <= tolerance*(1. + fabs (on_host[])));
    lowest = min (lowest, on_host[]), highest = max (highest, on_host[]);
  }
  fprintf (stderr, "%s: %d differ%s\n", name, wrong, lowest < highest ? "" : ", but all are equal");
}

#define AGREE(name, ...) do {                        \
    { scalar out = on_device; foreach() { __VA_ARGS__ } }   \
    { scalar out = on_host; foreach (cpu) { __VA_ARGS__ } } \
    report (name);                                   \
  } while (0)
