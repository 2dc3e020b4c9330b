# The non-hydrostatic solver gives the same bits with and without fusion, on a GPU's plans.
source "$HERE/../common.bash"
cat >wave.c <<'END'
#include "layered/hydro.h"
#include "layered/nh.h"
#include "layered/remap.h"

int main()
{
  N = 32, nl = 5, nu = 1e-4, CFL_H = 2.;
  periodic (right);
  run();
}

event init (i = 0)
  foreach() {
    zb[] = -0.5;
    foreach_layer()
      h[] = (0.5 + 0.02*cos (2.*pi*(x + y)))/nl;
  }

event print (i = 4)
  foreach (serial)
    foreach_layer()
      fprintf (stderr, "%a %a %a %a %a\n", h[], u.x[], u.y[], w[], phi[]);
END
compile wave.c wave -grid=hip/multigrid
fused=$(measure launches ./wave)
mv log.txt fused.txt
expect_at_most $((4 * fused)) "$(TEGU_FUSE=0 measure launches ./wave)" "four times the fused launches"
expect_equal "$(grep -c '^0x1' fused.txt)" $((32 * 32 * 5))
expect_no_text fused.txt nan
expect_match fused.txt log.txt
