# What the scripts about trees on several ranks share.
export TEGU_HOST_CC='cc -O0' # many kernels, and few cells

# same_on_ranks "RANK COUNTS" "RTOL ATOL" PROGRAM ARGUMENT...: it prints what it does on one rank.
same_on_ranks() {
  local ranks
  for ranks in 1 $1; do
    on_ranks "$ranks" env TEGU_STATS="stats-$ranks" "${@:3}" >out 2>"on-$ranks" ||
      fail "${*:3} failed on $ranks ranks:"$'\n'"$(tail -n 20 "on-$ranks")"
    grep -av '^tegu:' on-1 >expected || fail "${*:3} printed nothing"
    # shellcheck disable=SC2086 # two numbers
    (expect_match "on-$ranks" expected $2) || fail "${*:3} differs on $ranks ranks"
  done
}

# check_tree NAME GRID "RANK COUNTS" LEVEL STEPS [FLAG...]
# At every step an adaptive workload has the mesh of one rank, and its values to round-off.
check_tree() {
  printf '#include "%s"\n' "$1.c" watch.h >"$1-watched.c"
  compile_mpi "$1-watched.c" "$1" -grid="$2" -I"$ROOT/bench/trees" -I"$ROOT/tests/mpi/trees" "${@:6}"
  same_on_ranks "$3" "1e-11 1e-13" "./$1" "$4" "$5"
  (($(grep -o 'mesh-[0-9a-f]*' expected | sort -u | wc -l) > 1)) || fail "the mesh of $1 must change"
  expect_equal "$(statistic "stats-${3##* }" host_fallbacks)" 0
}

# check_seeds GRID "RANK COUNTS" FIRST LAST: random programs print the bytes that one rank does.
check_seeds() {
  compile_mpi "$ROOT/tests/trees/programs/random.c" random -grid="$1"
  same_on_ranks "$2" "0 0" ./random "$3" "$4"
  expect_equal "$(grep -c leaves expected)" $(($4 - $3 + 1))
}

# check_balance RANKS LEVEL STEPS: no rank ever has more than 1.1 times the mean number of leaves.
check_balance() {
  same_on_ranks "$1" "0 0" ./blob "$2" "$3"
  awk '{ exit !($1 >= 1 && $1 <= 1.1) }' out || fail "a rank had $(cat out) times its share"
}
