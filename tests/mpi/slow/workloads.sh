# Every workload, in 2D and 3D, with walls and periodic sides, on 2, 3, 4 and 6 ranks.
# timeout: 3600
source "$ROOT/tests/mpi/common.bash"
for name in ${WORKLOADS:-heat spinodal tracer shallow interface eddies cavity bubble}; do
  for dimensions in ${DIMENSIONS:-2 3}; do
    ranks="2 3 4 6"
    if ((dimensions == 2)); then
      check_workload "$name" hip/multigrid "256 4" "$ranks" "$ranks"
    elif [[ $name != shallow && $name != eddies ]]; then
      check_workload "$name" hip/multigrid3D "32 2" "$ranks" "$ranks"
    fi
  done
done
