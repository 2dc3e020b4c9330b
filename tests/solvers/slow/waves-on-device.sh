# The small tests of the wave solvers that the quick set runs on the CPU only, on the device.
# Only the search for the largest sea may run on the host.
for test in layers-columns layers-ocean sphere ring river layers-buoyancy:1D layers-isopycnal:1D; do
  IFS=: read -r name line <<<"$test"
  compile "$HERE/../$name.c" "$name" -grid="hip/multigrid$line" -DDOUBLE_PRECISION
  TEGU_STATS=stats "./$name" >out 2>log
  expect_match log "$HERE/../$name.ref"
  [[ $name == layers-ocean ]] || expect_equal "$(statistic stats host_fallbacks)" 0
done
