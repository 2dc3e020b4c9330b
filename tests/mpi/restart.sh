# A run that is dumped on 4 ranks and restored on 3 ends where the unbroken run does.
source "$HERE/common.bash"
compile_mpi "$HERE/cavity.c" cavity -grid=multigrid
on_ranks 4 ./cavity 2>unbroken
mv half restart
on_ranks 3 ./cavity 2>resumed
[[ ! -e half ]] || fail "the second run started from the beginning"
expect_match resumed unbroken 0 2e-4 # the TOLERANCE
