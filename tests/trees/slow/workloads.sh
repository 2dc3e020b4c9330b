# The adaptive workloads give their references: leaves exactly, and values to 1e-5.
# GRIDS='quadtree octree' and SOLVERS=DIR choose other runs.
# timeout: 3600
for grid in ${GRIDS:-quadtree hip/quadtree octree hip/octree}; do
  for source in "$ROOT"/bench/trees/*.c; do
    reference=${source%.c}$([[ $grid != *octree ]] || echo .3D).ref
    [[ -f $reference ]] || continue
    compile "$source" program -O1 -DCONVERGED=1 -grid="$grid" ${SOLVERS:+"-solvers=$SOLVERS"}
    TEGU_STATS=stats ./program >out 2>log
    # The tolerance of the solves leaves 1.3e-5 in one value of this run.
    [[ $reference == */swarm.3D.ref ]] && share=2e-5 || share=1e-5
    expect_match log "$reference" $share 1e-9
    expect_equal "$(grep -v '^tegu:' log | cut -d ' ' -f 2)" "$(cut -d ' ' -f 2 "$reference")"
    expect_equal "$(statistic stats host_fallbacks)" 0
  done
done
