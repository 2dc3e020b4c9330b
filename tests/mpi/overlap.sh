# The inside of a rank's box is computed while its seams travel, and they leave from device memory
# if MPI can read that. Here the host device stands in for a GPU: see also gpu/slow/aware-mpi.sh.
source "$HERE/common.bash"
export TEGU_DEVICE=host TEGU_SHAPES=gpu
compile_mpi "$HERE/overlap.c" overlap -grid=hip/multigrid
TEGU_GPU_AWARE_MPI=1 check_overlap 2 256
(($(statistic stats-2 direct_exchanges) > 0)) || fail "no message left from device memory"
on_ranks 2 env TEGU_STATS=staged ./overlap 256 2>log
expect_match log expected
expect_equal "$(statistic staged direct_exchanges)" 0
