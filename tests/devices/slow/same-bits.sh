# Two runs of each workload end with the same bits in every field, and in a reduction.

# check WORKLOAD GRID CELLS
check() {
  local name=$1-$3 run
  printf '#include "%s"\n' bits.h "$1.c" >"$name.c"
  compile "$name.c" "$name" -grid="hip/$2" -I"$ROOT/bench" -I"$HERE"
  for run in first second; do
    "./$name" "$3" 20 >"$name.out" 2>"$name.$run"
  done
  grep -q '^reductions .* fields [1-9]' "$name.first" || fail "$name printed no digest"
  diff <(grep -v '^tegu:' "$name.first") <(grep -v '^tegu:' "$name.second")
}

# On a GPU, enough blocks that their order varies from run to run.
cells=128
[[ ! $TEST_GPU ]] || cells=1024
jobs=()
for workload in bubble cavity eddies heat interface shallow spinodal tracer; do
  check $workload multigrid $cells &
  jobs+=($!)
  [[ $TEST_GPU ]] || wait $!
done
for job in "${jobs[@]}"; do
  wait "$job"
done
