# Levels large enough to march get kernels that no small case does. They must change no result.
needs gpu

# check WORKLOAD GRID CELLS [RTOL]
check() {
  local name=$1-$2
  compile "$ROOT/bench/$1.c" "$name" "-grid=hip/$2"
  "./$name" "$3" 8 >/dev/null 2>"$name.fused"
  TEGU_FUSE=0 "./$name" "$3" 8 >/dev/null 2>"$name.plain"
  expect_match "$name.fused" "$name.plain" "${4:-2e-6}" 1e-6
}

jobs=()
for name in heat spinodal shallow tracer interface; do
  check $name multigrid 4096 &
  jobs+=($!)
done
for name in heat spinodal tracer; do
  check $name multigrid3D 512 &
  jobs+=($!)
done
for name in eddies cavity bubble; do
  check $name multigrid 4096 1e-4 &
  jobs+=($!)
done
for job in "${jobs[@]}"; do
  wait "$job"
done
