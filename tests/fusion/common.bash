# Shared by the tests of the planner. They run the plans that a GPU gets, on any device.
export TEGU_SHAPES=gpu

# measure KEY COMMAND...: runs a program, and prints one of its statistics.
measure() {
  TEGU_STATS=stats "${@:2}" >out.txt 2>log.txt || fail "${*:2} failed: $(cat log.txt)"
  statistic stats "$1"
}

# expect_at_most ACTUAL LIMIT WHAT
expect_at_most() {
  (($1 <= $2)) || fail "$3: $1, where at most $2 are allowed"
}
