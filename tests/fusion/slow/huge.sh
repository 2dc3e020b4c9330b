# Levels large enough to march get kernels that no small case does. At every point of every field,
# they must give what one launch for each loop gives.
needs gpu

# differs NAME CELLS TOLERANCE: whether a run with fusion is further than that from NAME.fields.
differs() {
  FIELDS=$1.fields "./$1" "$2" 8 >"$1.out" 2>"$1.log" || fail "$1 failed: $(cat "$1.log")"
  grep -q '^field ' "$1.out" || fail "$1 compared no field"
  awk -v most="$3" '$1 == "field" && !($3 + 0 <= most) { far = 1 } END { exit !far }' "$1.out"
}

# check WORKLOAD GRID CELLS TOLERANCE [FLAGS]
check() {
  local name=$1-$2${5:-}
  printf '#include "%s"\n' whole.h "$1.c" >"$name.c"
  compile "$name.c" "$name" -O2 "-grid=hip/$2" -I"$ROOT/bench" -I"$HERE/../programs" "${@:5}"
  FIELDS=$name.fields TEGU_FUSE=0 "./$name" "$3" 8 >/dev/null 2>"$name.log"
  ! differs "$name" "$3" "$4" || fail "$name differs by more than $4:"$'\n'"$(cat "$name.out")"
  [[ $name == heat-multigrid ]] || rm "$name.fields"
}

jobs=()
for name in heat spinodal tracer; do
  check $name multigrid 4096 1e-5 &
  jobs+=($!)
  check $name multigrid3D 512 1e-4 &
  jobs+=($!)
done
# Its velocities are still small, and come from differences of depths that are rounded at 1e-7.
check shallow multigrid 4096 2e-4 &
jobs+=($!)
# A GPU rounds a fused kernel differently, and interfaces and pressures magnify a float's roundings.
# The bubble has hardly begun to move, so that is 1% of its velocity. Double precision is the sharp test.
for name in interface eddies cavity bubble; do
  check $name multigrid 4096 1e-10 -DDOUBLE_PRECISION &
  jobs+=($!)
  check $name multigrid 4096 "$([[ $name == bubble ]] && echo 5e-2 || echo 1e-4)" &
  jobs+=($!)
done
failures=0
for job in "${jobs[@]}"; do
  wait "$job" || failures=$((failures + 1))
done
expect_equal $failures 0

# One wrong value among 33 million is found.
printf '\0\0\0\0' | dd of=heat-multigrid.fields bs=4 seek=8000000 conv=notrunc status=none
differs heat-multigrid 4096 1e-5 || fail "a wrong value went unnoticed"
rm heat-multigrid.fields
