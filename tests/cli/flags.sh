# What grids and flags select, and the ways of building other than in one step.

cat >show.c <<'PROGRAM'
#pragma autolink $EXTRA
#ifndef _GPU
# define _GPU 0
#endif
#ifdef _CUDA
# error programs use _CUDA to leave out what Basilisk cannot do
#endif
int main()
{
  init_grid (4);
  fprintf (stderr, "%dD gpu %d bytes %d\n", dimension, _GPU, (int) sizeof (real));
}
PROGRAM

shows() {
  expect_equal "$(./show 2>&1 | grep -v '^tegu:')" "$1"
}

selects() {
  compile show.c show "${@:2}"
  shows "$1"
}

selects '2D gpu 0 bytes 8' -disable-dimensions -Wdimensions -catch -DTRASH=1 -DMTRACE=3 -nolineno
selects '1D gpu 1 bytes 4' -grid=multigrid3D -grid=cuda/cartesian1D
selects '3D gpu 1 bytes 8' -grid=gpu/multigrid -Ddimension=3 -DDOUBLE_PRECISION
selects '3D gpu 0 bytes 8' -grid=octree
selects '2D gpu 1 bytes 8' -grid=hip/quadtree
selects '1D gpu 1 bytes 4' -grid=hip/bitree -DSINGLE_PRECISION

# Through an object, and through -source as on a cluster.
qcc -c -grid=hip/multigrid show.c
qcc show.o -o show
shows '2D gpu 1 bytes 4'
qcc -source -grid=multigrid1D show.c
cc _show.c -o show "$BUILD/lib/tegu/libtegu.a" $TEST_SANITIZE -lpng -lz -ldl -lpthread -lm
shows '1D gpu 0 bytes 8'

cat >plain.c <<'PROGRAM'
#include <stdio.h>
__attribute__((constructor)) static void greet(void) { fprintf(stderr, "%s ", WORD); }
PROGRAM
qcc -DWORD='"plain"' show.c plain.c -o show
shows 'plain 2D gpu 0 bytes 8'
cc -c -DWORD='"linked"' plain.c
EXTRA='plain.o -lglutils -lfb_tiny' selects 'linked 2D gpu 0 bytes 8' -autolink

expect_equal "$(qcc --version)" "$(tegu --version)"
tegu --version | grep -qE '^tegu [0-9]+\.[0-9]+\.[0-9]+$'
qcc --help >help
expect_text help -grid=GRID

# The manual page is well formed, and has every command and flag of the help.
tegu --help >>help
for word in $(sed -nE 's/^  (-[-A-Za-z_]+|tegu [a-z]+).*/\1/p' help | sed 's/^tegu //'); do
  sed 's/\\-/-/g' "$ROOT/docs/tegu.1" | grep -F -- "$word" >/dev/null || fail "tegu.1 lacks $word"
  expect_text "$ROOT/docs/commands.md" "$word"
done
if command -v groff >/dev/null; then
  expect_equal "$(groff -man -ww -z "$ROOT/docs/tegu.1" 2>&1)" ''
fi
