# A local field keeps its values while code can reach it without naming it. Each way is a program of
# its own, since one way may stop all early releases in a program.
check() {
  cat >field.c <<PROGRAM
#include "utils.h"
scalar a[], g;
static double at_centre (scalar s) { return interpolate (s, 0.5, 0.5); }
double by_name (void) { return at_centre (lookup_field ("b")); }
double seen;
$2
int main()
{
  init_grid (4);
  {
    scalar b[];
    foreach()
      b[] = 1.5;
    $3
  }
  printf ("%g\\n", seen);
}
PROGRAM
  compile field.c field -grid=hip/multigrid
  expect_equal "$1: $(./field 2>log)" "$1: 1.5"
}

check "a limiter" 'double slope (double l, double c, double r) { return by_name() + 0*(l + c + r); }' \
  'a.gradient = slope; seen = a.gradient (0, 0, 0);'
check "a callback of the C library" \
  'int order (const void * p, const void * q) { seen = by_name(); return p < q; }' \
  'int pair[2] = {0}; qsort (pair, 2, sizeof *pair, order);'
check "another field's hook" 'void hook (scalar s) { seen = at_centre (g) + 0*s.i; }' \
  'g = b; scalar c[]; c.delete = hook;'
check "a hook that looks by name" 'void hook (scalar s) { seen = by_name() + 0*s.i; }' \
  'scalar c[]; c.delete = hook;'
check "a cleanup" 'void end (int * unused) { seen = by_name() + *unused; }' \
  'int last __attribute__((cleanup (end))) = 0;'
check "a pointer from a function" 'real * place (Point point, scalar s) { return &s[]; }' \
  'real * p = NULL; foreach (serial) p = place (point, b); foreach (serial) a[] = 2.; seen = *p;'
check "a nested function" '' \
  'double get (double v) { return v*at_centre (b); } double (* f) (double) = get; seen = f (1.);'
check "its number" '' 'scalar s = {(int) (datasize/sizeof (real)) - 1}; seen = at_centre (s);'
check "a block's value" '' 'seen = ({ scalar c[]; foreach() c[] = b[]; at_centre (c); });'
