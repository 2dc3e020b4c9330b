# The small tests of the wave solvers that the quick set runs on the CPU only, on the device.
# Only the search for the largest sea may run on the host.
for test in layers-{columns,ocean} sphere ring river layers-{buoyancy,isopycnal}:multigrid1D \
  {water-trees,layers-trees,sphere}:quadtree; do
  IFS=: read -r name grid <<<"$test"
  compile "$HERE/../$name.c" "$name" -grid="hip/${grid:-multigrid}" -DDOUBLE_PRECISION
  TEGU_STATS=stats "./$name" >out 2>log
  expect_match log "$HERE/../$name.ref"
  [[ $name == layers-ocean ]] || expect_equal "$(statistic stats host_fallbacks)" 0
done
