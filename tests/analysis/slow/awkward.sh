# Loops whose order matters, or that are hard to follow, give the host's results on large grids too.
for grid in multigrid quadtree; do
  compile "$HERE/../programs/awkward.c" awkward -grid=hip/$grid
  TEGU_HOST_CELLS=2000000000 ./awkward >whole.out
  ./awkward >few.out
  expect_match few.out whole.out 1e-10 0
  expect_failure "assertion 'x < 0.5' failed" ./awkward assert
  expect_text failure before
  expect_failure "changes number 199 of a reduced array that has 100 numbers" ./awkward overrun
done
