# same_as_whole PROGRAM [ARGUMENTS]: it prints what it does when fields go to the host whole. Leaves
# its counters in few.json, and those of the other run in whole.json.
same_as_whole() {
  TEGU_HOST_CELLS=2000000000 TEGU_STATS=whole.json "$@" >whole.out 2>whole.log
  TEGU_STATS=few.json "$@" >few.out 2>few.log
  [[ -s few.out ]] || fail "it printed nothing"
  diff whole.out few.out || fail "the two runs differ"
  expect_equal "$(statistic few.json host_fallbacks)" 0
}

# moves_less_than BYTES
moves_less_than() {
  local moved
  moved=$(statistic few.json bytes_to_host)
  ((moved < $1)) || fail "$moved bytes went to the host, which is not less than $1"
}
