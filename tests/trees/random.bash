# compare_seeds GRID FIRST LAST: the CPU tree, the device, TEGU_FUSE=0 and the interpreter print the
# same bytes.
compare_seeds() {
  compile "$HERE/${UP:-.}/programs/random.c" "cpu-$1" -grid="$1" "${@:4}"
  compile "$HERE/${UP:-.}/programs/random.c" "device-$1" -grid="hip/$1" "${@:4}"
  "./cpu-$1" "$2" "$3" 2>"$1.cpu" || fail "$(tail -n 4 "$1.cpu")"
  TEGU_STATS=stats "./device-$1" "$2" "$3" 2>"$1.fused" || fail "$(tail -n 4 "$1.fused")"
  TEGU_FUSE=0 "./device-$1" "$2" "$3" 2>"$1.plain" || fail "$(tail -n 4 "$1.plain")"
  TEGU_COMPILE=never "./device-$1" "$2" "$3" 2>"$1.interpreted" || fail "$(tail -n 4 "$1.interpreted")"
  expect_equal "$(grep -c leaves "$1.cpu")" $(($3 - $2 + 1))
  expect_match "$1.fused" "$1.cpu"
  expect_match "$1.plain" "$1.cpu"
  expect_match "$1.interpreted" "$1.cpu"
  expect_equal "$(statistic stats host_fallbacks)" 0
}
