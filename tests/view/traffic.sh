# An interface and a slice bring much less than one field to the host.
compile "$HERE/programs/film.c" film -grid=hip/multigrid3D
TEGU_STATS=stats.json ./film 96 1
expect_equal "$(statistic stats.json host_fallbacks)" 0
moved=$(statistic stats.json bytes_to_host)
((moved < 96 * 96 * 96 * 4 / 8)) || fail "$moved bytes came to the host"
