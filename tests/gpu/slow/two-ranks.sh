# A multigrid solver on two ranks gives what it does on one, with walls and with periodic sides.
source "$ROOT/tests/mpi/common.bash"
printf '#include "%s"\n' sides.h eddies.c >eddies-with-sides.c
compile_mpi eddies-with-sides.c eddies -grid=hip/multigrid -DDOUBLE_PRECISION -I"$ROOT/bench" \
  -I"$ROOT/tests/mpi"
expect_as_one_rank 2 "1e-10 1e-11" ./eddies 128 3
(($(statistic stats-2 exchanges) > 0)) || fail "the ranks exchanged nothing"
