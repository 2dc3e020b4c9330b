# On a small level, a kernel that would be slow to compile is cut, and its parts compile together.
source "$HERE/common.bash"
compile "$HERE/programs/lengths.c" lengths -grid=hip/multigrid

expect_equal "$(measure launches ./lengths exponentials distinct)" 1
# Conditions between the loops, and the path of a sine for huge angles, are long but seldom run.
expect_equal "$(measure launches ./lengths stencils distinct)" 2
expect_equal "$(measure launches ./lengths sines distinct)" 2
# Loops that repeat would pay for the cut again and again.
expect_equal "$(measure launches ./lengths stencils repeated)" 1
