# -uniform fixes the level, and tree calls change nothing.
compile "$HERE/programs/uniform.c" uniform -uniform=5 -grid=quadtree
expect_equal "$(./uniform 5 2>log)" "32 0 0 0.5 0.5 1.5"
expect_equal "$(grep -c 'uniform at level 5' log)" 1
expect_failure "compile with -uniform=6" ./uniform 6

# The program's own file takes its branches for trees, and its headers do not.
branches() {
  compile "$HERE/programs/tree-branches.c" branches "$@"
  ./branches 2>log
}
expect_equal "$(branches -uniform=5)" "5 5"
expect_equal "$(branches -grid=multigrid)" "3 3"
expect_equal "$(branches -uniform=4 -DTREE=0)" "3 4"
cat - "$HERE/programs/tree-branches.c" <<<'#include "grid/multigrid.h"' >named.c
compile named.c named -uniform=4 -I"$HERE/programs"
expect_equal "$(./named 2>log)" "3 4"
compile "$HERE/programs/tree-branches.c" branches -uniform=4
expect_failure "compile with -uniform=5" ./branches

# Lists of cells and their flags. 8 cells of 1/8 and one of 1/2 are listed; 2 + 16 are marked.
for grid in multigrid hip/multigrid; do
  compile "$HERE/programs/tree-cells.c" cells -uniform=3 -grid=$grid
  expect_equal "$(./cells 3 2>log)" "9 1.5 0.0625 18 64 4 0"
  expect_text log "cell.flags lives on the host"
done
expect_failure "refine_cell() asks for level 4" ./cells 4
expect_failure "-uniform=LEVEL" compile "$HERE/programs/tree-cells.c" cells -grid=multigrid
