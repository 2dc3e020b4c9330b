# -uniform fixes the level, and tree calls change nothing.
compile "$HERE/programs/uniform.c" uniform -uniform=5 -grid=quadtree
expect_equal "$(./uniform 5 2>log)" "32 0 0 0.5 0.5 1.5"
expect_equal "$(grep -c 'uniform at level 5' log)" 1
expect_failure "compile with -uniform=6" ./uniform 6
