# A rank that fails ends the job, and ranks share the GPUs and the compiling of their node.
source "$HERE/common.bash"
source "$ROOT/tests/devices/common.bash"
compile_mpi "$HERE/failing.c" program -grid=hip/multigrid

expect_failure "error: assertion" on_ranks 3 ./program assert
expect_no_text failure "sum "
expect_failure "rank 2 exits with status 3" on_ranks 3 ./program exit
expect_failure "rank 2 has ended while rank 0 still needs it" on_ranks 3 ./program leave
expect_failure "8 x 8 x 1 cells cannot be split over 3 ranks" on_ranks 3 ./program starved
expect_equal "$(grep -c 'cannot be split' failure)" 1

TEGU_CACHE=$PWD/cache TEGU_STATS=stats TEGU_VERBOSE=1 on_ranks 3 ./program 2>log
expect_text log "rank 2 of 3 on this node uses"
compiled=$(($(statistic stats compiled) + $(statistic stats.1 compiled) + $(statistic stats.2 compiled)))
expect_equal $compiled "$(find cache -name '????????-????????' | wc -l)"
(($(statistic stats.1 all_reductions) > 0)) || fail "rank 1 counted no reduction"

if [[ -f $BUILD/lib/tegu/libtegu-cuda.so && ! -e /dev/kfd ]]; then
  build_mock_driver
  on_ranks 3 env LD_LIBRARY_PATH="$PWD/mock" MOCK_GPUS=2 TEGU_DEVICE=auto TEGU_VERBOSE=1 \
    ./program open 2>log
  expect_equal "$(sort log | grep -o 'cuda:[0-9]' | xargs)" "cuda:0 cuda:1 cuda:0"
fi
