# Loops over layers share their launches, and change no value.
source "$HERE/common.bash"
compile "$HERE/programs/layers.c" layers -grid=hip/multigrid

# check LAUNCHES ARGUMENTS...: leaves the fused run's statistics in `fused`.
check() {
  expect_equal "$(measure launches ./layers "${@:2}")" "$1"
  mv log.txt fused.txt
  mv stats fused
  (($(TEGU_FUSE=0 measure launches ./layers "${@:2}") > $1)) || fail "nothing was fused in ${*:2}"
  expect_equal "$(statistic stats host_fallbacks)" 0
  expect_match fused.txt log.txt
}

check 1 64 columns
# Then all the conditions of two fields, and the loop that needs them.
check 3 64 columns neighbours
check 1 16 levels
check 4 64 sweeps
# A red-black sweep takes no copy of its field.
(($(statistic fused peak_bytes) < $(statistic stats peak_bytes))) || fail "a sweep copies its field"
