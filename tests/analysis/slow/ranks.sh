# Particles get the same bits on any number of ranks, and so does a run that goes on from a snapshot
# of other ranks. On a device no field comes to the host, and no loop runs there.
needs mpi
for grid in multigrid hip/multigrid hip/multigrid3D quadtree hip/quadtree; do
  rm -f restart
  compile_mpi "$HERE/../swirl.c" swirl "-grid=$grid"
  TEGU_STATS=stats.json on_ranks 1 ./swirl >out 2>log
  expect_equal "$(statistic stats.json host_fallbacks)" 0
  grep -v '^tegu:' log >one
  expect_text one 'tracers 500 0 124750 '
  on_ranks 3 ./swirl 2>&1 >out | grep -v '^tegu:' | diff one -
  cp middle restart
  on_ranks 2 ./swirl 2>&1 >out | grep -v '^tegu:' | diff one -
done
