# What the scripts about ranks share.
export TEGU_HOST_CC='cc -O0' # many kernels, and few cells

# expect_as_one_rank "RANK COUNTS" "RTOL ATOL" PROGRAM ARGUMENT...
# On each number of ranks the program prints what it does on one, and runs as many loops, and so as
# many V-cycles.
expect_as_one_rank() {
  local ranks
  for ranks in 1 $1; do
    on_ranks "$ranks" env TEGU_STATS="stats-$ranks" "${@:3}" >out 2>"on-$ranks" ||
      fail "${*:3} failed on $ranks ranks:"$'\n'"$(head -n 20 "on-$ranks")"
    grep -av '^tegu:' on-1 >expected || fail "${*:3} printed nothing"
    # shellcheck disable=SC2086 # two numbers
    (expect_match "on-$ranks" expected $2) || fail "${*:3} differs on $ranks ranks"
    expect_equal "$(statistic "stats-$ranks" loops)" "$(statistic stats-1 loops)"
  done
}

# check_seams GRID CELLS "RANK COUNTS WITH WALLS" "RANK COUNTS WITH PERIODIC SIDES"
check_seams() {
  compile_mpi "$ROOT/tests/mpi/seams.c" seams -grid="$1" -DDOUBLE_PRECISION -DBGHOSTS=2
  [[ ! $3 ]] || expect_as_one_rank "$3" "0 0" ./seams "$2"
  [[ ! $4 ]] || expect_as_one_rank "$4" "0 0" ./seams "$2" periodic
}

# check_workload NAME GRID CELLS STEPS
# With walls and with periodic sides, on 2, 3, 4 and 6 ranks.
check_workload() {
  printf '#include "%s"\n' sides.h "$1.c" >"$1-with-sides.c"
  compile_mpi "$1-with-sides.c" "$1" -grid="$2" -DDOUBLE_PRECISION -I"$ROOT/bench" \
    -I"$ROOT/tests/mpi"
  expect_as_one_rank "2 3 4 6" "1e-10 1e-11" "./$1" "$3" "$4"
  expect_equal "$(grep -c "^$1 " expected)" 2
  expect_equal "$(statistic stats-6 host_fallbacks)" 0
}

# check_overlap RANKS ARGUMENT...
# ./overlap gives the answer of one rank, and on each rank kernels run while messages travel.
check_overlap() {
  rm -f trace.json*
  TEGU_PROFILE=trace.json expect_as_one_rank "$1" "0 0" ./overlap "${@:2}"
  "$ROOT/bench/overlap.bash" trace.json* >overlaps
  expect_equal "$(grep -c ': [1-9][0-9]* of' overlaps)" "$1"
}
