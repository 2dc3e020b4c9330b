# A kernel tests an offset that depends on the data, and never reads what its tile does not hold.
cat >far.c <<'END'
#include "utils.h"
scalar shift[], a[], b[];
int main (int argc, char * argv[])
{
  int distance = atoi (argv[argc - 1]);
  init_grid (64);
  foreach()
    shift[] = x > 0.25 && x < 0.75 ? distance : 0, a[] = x;
  if (!strcmp (argv[1], "read"))
    foreach() b[] = a[(int) shift[]] - a[];
  if (!strcmp (argv[1], "search"))
    foreach() { int k = 0; while (a[k] < a[] + (shift[] - 0.5)*Delta) k++; b[] = k*Delta; }
  if (!strcmp (argv[1], "overflow"))
    foreach (overflow) b[] = a[(int) shift[]] - a[];
  printf ("%g\n", 128.*statsf (b).sum);
}
END
compile far.c far -grid=hip/multigrid
export TEGU_SHAPES=gpu
expect_equal "$(./far read 2) $(./far read -2) $(./far search 2)" "2 -2 2"
for distance in 3 -3 2000000000; do
  expect_failure "far.c:10: error: assertion \`offsets are at most 2" ./far read $distance
done
expect_failure "far.c:12: error: " timeout 100 ./far search 5
expect_equal "$(./far overflow 5 2>log)" 5
expect_text log "far.c:14: this loop runs on the host because it may read at any distance"
