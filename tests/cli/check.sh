# tegu check names every blocker at once, the loops that stay on the host, and rounding risks.

cat >adaptive.c <<'PROGRAM'
#include "grid/quadtree.h"
#include "poisson.h"
#include "view.h"
#define TIGHT 1e-9
scalar a[];
int main()
{
  init_grid (8);
  TOLERANCE = TIGHT;
  foreach()
    a[] = x + 1e-60;
  foreach()
    printf ("%g\n", a[]);
  refine (level < 4);
  adapt_wavelet ({a}, (double[]){1e-3}, 4);
  // TOLERANCE = 1e-12;
  TOLERANCE = 1e-3;
}
PROGRAM
expect_failure 'adaptive.c does not build' tegu check adaptive.c -grid=hip/multigrid
for text in 'adaptive.c:14:' 'adaptive.c:15:' -uniform= \
  'adaptive.c:9: warning: 1e-09 is a tolerance'; do
  expect_text failure "$text"
done

tegu check adaptive.c -uniform=4 -no-view >report.txt 2>&1
expect_text report.txt 'builds for a device in 2D, in single precision, with 2 risks'
expect_text report.txt 'adaptive.c:11: warning: 1e-60 is too small'
grep -E 'adaptive.c:1[23]:.*host' report.txt | grep -q printf || fail "$(<report.txt)"

tegu check adaptive.c -uniform=4 -no-view -DDOUBLE_PRECISION >report.txt 2>&1
expect_text report.txt 'in double precision.'
expect_no_text report.txt 'tolerance'

tegu check adaptive.c -no-view >report.txt 2>&1
expect_text report.txt 'Its grid is an adaptive tree, because it changes the mesh.'
expect_equal "$(grep -c 'runs on the host' report.txt)" 1

printf 'void elsewhere (void);\nint main() { elsewhere(); }\n' >unlinked.c
expect_failure elsewhere tegu check unlinked.c
[[ ! -e a.out ]]
