// Loops that bins and sieves must either get right or leave to the host.
#define LAYERS 1
#include "utils.h"

scalar a[], b[], h;
int shown = 0;
double limit = 0.995;

static bool is_peak (Point point, scalar s)
{
  if (s[] < 0.99)
    return false;
  foreach_neighbor()
    if (s[] > 2.)
      return false;
  return true;
}

static void tell (Point point, const char * what)
{
  static int calls = 0;
  printf ("%d %s %g %g %.9g\n", calls++, what, x, y, a[2,-2]);
}

static void sieves (void)
{
  foreach()
    if (is_peak (point, a))
      tell (point, "peak");
  foreach() {
    if (a[] < 0.998)
      continue;
    foreach_layer()
      printf ("layer %.9g\n", h[] - h[1]);
  }
  foreach() {
    static const double weights[] = {0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7};
    double near[5];
    for (int n = 0; n < 5; n++)
      near[(n + point.j) % 5] = a[n - 2];
    switch ((int) (1000.*a[])) {
    case 3: printf ("three %.9g\n", near[1]); break;
    case 4: if (weights[point.i % 7] == 0.3) goto done; shown++; break;
    default: b[] = near[2];
    }
    b[] += 1.;
  done:;
  }
  printf ("%d %.9g\n", shown, statsf (b).sum);
  foreach()
    if (a[] > limit)
      printf ("record %.9g\n", limit = a[]);
  foreach()
    if (a[] > 0.999)
      printf ("far %.9g %.9g\n", interpolate (a, 1. - x, y), coarse (a));
  foreach (serial)
    if (a[] > 0.9 && b[-1] != 5.)
      b[] = 5.;
  printf ("%.9g\n", statsf (b).sum);
  foreach()
    if (x == 0.5 + Delta/2. && sq (y - 0.1) <= sq (3.*Delta))
      printf ("tie %.17g\n", y);
}

static void print_all (const double * v, int count)
{
  for (int n = 0; n < count; n++)
    printf ("%.11g\n", v[n]);
}

static void bins (void)
{
  double v[8] = {0}, * alias = v, last = 0., tiny = 0.;
  foreach (serial) // it reads what it changes
    v[(int) (4.*a[])] += 1e-4*alias[1] + 1.;
  print_all (v, 8);
  foreach (serial) { // two kinds of change to the same numbers
    v[(int) (4.*a[])] -= 1.;
    v[(int) (4.*y)] = fmax (v[(int) (4.*y)], 100.*x);
  }
  print_all (v, 8);
  foreach (serial)
    if (a[] > 0.5)
      last = x + y;
  foreach (serial) {
    tiny = tiny + ldexp (a[], - 3*(point.i % 300)) - 1e-300;
    v[4 + (a[] > 0.5)] += a[] > 0.999 ? INFINITY : 1.;
  }
  print_all (&last, 1), print_all (&tiny, 1), print_all (v, 8);
  int low[3] = {5, 5, -7000};
  unsigned long count[3] = {0};
  float sum[3] = {0};
  foreach() {
    int n = point.j % 3;
    low[n] = min (low[n], 100 - point.i - n);
    count[n]--;
    sum[n] += a[] > 0.5;
  }
  for (int n = 0; n < 3; n++)
    printf ("%d %lu %g\n", low[n], count[n], sum[n]);
}

int main (int argc, char * argv[])
{
  nl = 3;
  init_grid (128);
#if TREE
  refine (level == 7 && x + y > 1.2);
  mask (x < 0.125 && y > 0.5 ? left : none);
#endif
  h = new scalar[nl];
  foreach() {
    a[] = (point.i*7919 + point.j*6037) % 4099/4099.;
    foreach_layer()
      h[] = a[]*(point.l + 1);
  }
  restriction ({a});
  if (argc > 1 && argv[1][0] == 'a')
    foreach() {
      if (a[] > 0.999)
        printf ("before %g\n", x);
      assert (x < 0.5);
    }
  if (argc > 1) {
    int n = 100;
    double * v = qcalloc (n, double);
    foreach (reduction(+:v[:n]))
      v[(int) (200.*a[])]++;
  }
  sieves();
  bins();
  delete ({h});
}
