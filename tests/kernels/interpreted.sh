# The interpreter runs every construct of plain-c.c, and no other kernel is compiled.
compile "$HERE/plain-c.c" program -grid=hip/multigrid
TEGU_COMPILE=never TEGU_STATS=stats ./program 2>log
expect_match log "$HERE/plain-c.ref"
expect_equal $(($(statistic stats compiled) + $(statistic stats cache_hits))) 1

TEGU_COMPILE=soon expect_failure "TEGU_COMPILE is 'soon'; it takes background, wait or never" ./program
