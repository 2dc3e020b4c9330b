# The pictures of the quick set, from a device grid in single precision.
for test in plane:multigrid space:multigrid3D; do
  compile "$HERE/../${test%:*}.c" pictures "-grid=hip/${test#*:}"
  TEGU_STATS=stats.json ./pictures 2>log
  expect_match log "$HERE/../${test%:*}.ref"
  expect_equal "$(statistic stats.json host_fallbacks)" 0
done
