# A solve stops at the round-off floor and says so once, with the cure in single precision.
compile "$HERE/data/floor.c" single -O1 -grid=hip/multigrid
compile "$HERE/data/floor.c" double -O1 -grid=multigrid
for precision in single double; do
  ./$precision >$precision.out 2>$precision.log
  expect_no_text $precision.log 'is not between'
  expect_equal "$(grep -c ': holds$' $precision.log)" 4
  expect_equal "$(grep -c '^tegu: the residual of a stops at' $precision.log)" 1
  expect_text $precision.log 'closed has not converged after 12 cycles'
done
expect_text single.log 'a tolerance of 1e-20 needs -DDOUBLE_PRECISION'
expect_no_text double.log DOUBLE_PRECISION
