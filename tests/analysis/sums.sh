# Sums for each droplet run as kernels, for any number of droplets.
source "$HERE/common.bash"
compile "$HERE/programs/binned.c" binned -grid=hip/multigrid
TEGU_STATS=checked.json ./binned >checked.out
expect_text checked.out "256 drops"
same_as_whole ./binned 256 32
moves_less_than $((256 * 256 * 4 / 10))
TEGU_STATS=many.json ./binned 1024 4 >many.out
expect_text many.out "65536 drops"
expect_equal "$(statistic many.json host_fallbacks)" 0
expect_equal "$(statistic many.json compiled)" 0
