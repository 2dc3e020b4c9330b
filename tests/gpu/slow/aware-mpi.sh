# Tegu asks MPI whether it reads device memory, and then hands it messages that lie there. No MPI
# that we can test with does, so a layer in front of it stands in for that part.
source "$ROOT/tests/mpi/common.bash"
needs gpu
compile_mpi "$ROOT/tests/mpi/overlap.c" overlap -grid=hip/multigrid
on_ranks 1 env TEGU_STATS=stats ./overlap 64 2>log
[[ $(statistic stats device) == *cuda* ]] || skip "the stand-in needs CUDA"
mpicc -shared -fPIC "$ROOT/tests/mpi/aware.c" -o aware.so -ldl
expect_as_one_rank 2 "0 0" env LD_PRELOAD="$PWD/aware.so" ./overlap 1024 periodic
expect_equal "$(grep -c 'MPI met [1-9][0-9]* messages in device memory' on-2)" 2
expect_equal "$(statistic stats-2 direct_exchanges)" "$(statistic stats-2 exchanges)"
