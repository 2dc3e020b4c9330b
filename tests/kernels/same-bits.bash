# check_same_bits SIZE FLAGS: the fields' bits do not depend on which kernels ran.
check_same_bits() {
  compile "$ROOT/tests/kernels/programs/same-bits.c" program "${@:2}"
  rm -rf cache
  local -x TEGU_CACHE=$PWD/cache TEGU_STATS=stats TEGU_COMPILE=background
  ./program "$1" >cold
  expect_equal "$(grep -cE '^[ab] [0-9a-f]{8,}$' cold)" 2
  TEGU_COMPILE=wait ./program "$1" >waiting
  local launches
  launches=$(statistic stats launches)
  ./program "$1" >warm
  expect_equal "$(statistic stats compiled) $(statistic stats interpreted)" "0 0"
  TEGU_COMPILE=never ./program "$1" >interpreted
  (($(statistic stats interpreted) > 0)) || fail "nothing was interpreted"
  expect_equal "$(statistic stats launches)" "$launches"
  TEGU_COMPILE=wait TEGU_FUSE=0 ./program "$1" >unfused
  TEGU_COMPILE=wait ./program "$1" with-output >with-output 2>log
  for run in waiting warm interpreted unfused with-output; do
    cmp cold $run || fail "${*:2}: the $run run differs from the cold one"
  done
}
