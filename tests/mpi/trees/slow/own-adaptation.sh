# A program's own adaptation works on several ranks, and is refused where it would differ.
source "$HERE/../common.bash"
for grid in quadtree hip/quadtree; do
  compile_mpi "$ROOT/tests/trees/own-adaptation.c" own -grid=$grid
  on_ranks 3 ./own 2>log
  expect_match log "$ROOT/tests/trees/own-adaptation.ref"
done

cat >wrong.c <<'PROGRAM'
scalar s[];
int main (int argc, char * argv[]) {
  init_grid (32);
  const char what = argv[1][0];
  double sum = 0.;
  if (what == 'd')
    foreach_cell()
      if (is_leaf (cell) && level < 6)
        refine_cell (point, all, 0, NULL);
  if (what == 'l') {
    foreach_leaf()
      refine_cell (point, all, 0, NULL);
    foreach()
      s[] = 1.;
  }
  if (what == 'm')
    foreach_leaf() {
      refine_cell (point, all, 0, NULL);
      coarsen_cell (parent, all);
    }
  if (what == 'f')
    foreach (overflow, reduction(+:sum))
      sum += s[5];
  if (what == 'r')
    foreach_coarse_level (4, reduction(+:sum))
      foreach_child()
        sum += s[] = 1.;
}
PROGRAM
compile_mpi wrong.c wrong -grid=quadtree
expect_failure 'that refine_cell() has only marked' on_ranks 2 ./wrong descends
expect_failure 'wrong.c:13: error: this loop starts while changes are waiting' on_ranks 2 ./wrong loops
expect_failure 'changes of another kind' on_ranks 2 ./wrong mixes
expect_failure 'wrong.c:22: error:' on_ranks 2 ./wrong far
expect_failure 'wrong.c:25: error: on several ranks, a loop cannot both' on_ranks 2 ./wrong reduces
