# Tegu asks MPI whether it reads device memory, and then hands it messages that lie there. Distributions'
# builds of MPI do not, so a layer in front of it stands in for that part.
source "$ROOT/tests/mpi/common.bash"
needs gpu
compile_mpi "$ROOT/tests/mpi/overlap.c" overlap -grid=hip/multigrid
on_ranks 1 env TEGU_STATS=stats ./overlap 64 2>log
[[ $(statistic stats device) == *cuda* ]] || skip "the stand-in needs CUDA"
mpicc -shared -fPIC "$ROOT/tests/mpi/aware.c" -o aware.so -ldl
expect_as_one_rank 2 "0 0" env LD_PRELOAD="$PWD/aware.so" ./overlap 1024 periodic
expect_equal "$(grep -c 'MPI met [1-9][0-9]* messages in device memory' on-2)" 2
expect_equal "$(statistic stats-2 direct_exchanges)" "$(statistic stats-2 exchanges)"

# A build that could do so, with the support switched off, still says yes.
if ompi_info 2>/dev/null >info; then
  on_ranks 2 env LD_PRELOAD="$PWD/aware.so" SWITCHED_OFF=1 OMPI_MCA_opal_cuda_support=0 \
    TEGU_STATS=off ./overlap 1024 periodic 2>log
  expect_match log expected
  expect_equal "$(statistic off direct_exchanges)" 0
fi
