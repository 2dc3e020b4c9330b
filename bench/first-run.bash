#!/bin/bash
# Times runs with an empty cache, and then the run that follows. `make bench-first-run` runs this.
# shellcheck source=bench/common.bash
source "$(dirname "$0")/common.bash"
read -ra rows <<<"$FIRST_RUNS"

# build [FOLDER/]NAME[.3D]
build() {
  local grid=hip/multigrid name=first-${1##*/}
  [[ $1 != *.3D ]] || grid=hip/multigrid3D
  [[ $1 != trees/* ]] || grid=hip/quadtree
  [[ $1 != trees/*.3D ]] || grid=hip/octree
  printf '#include "%s"\n' "${1%.3D}.c" first-run.h >"$programs/$name.c"
  "$BUILD/bin/qcc" -O2 -grid=$grid "${flags[@]}" -I"$here" "$programs/$name.c" -o "$programs/$name" -lm
}

# time_of COMMAND...: seconds until the first step's end, of later waits, and until the exit.
time_of() {
  local started
  started=$(date +%s.%N)
  STARTED=$started TEGU_COMPILE=background TEGU_CACHE=$programs/first-cache "$@" \
    >"$programs/out" 2>"$programs/log" || fail "$* failed: $(tail -n 5 "$programs/log")"
  awk -v started="$started" -v ended="$(date +%s.%N)" '
    $1 == "step" { if ($2 == 1) { first = $4; before = $6 } waited = $6 - before }
    END { printf " %10.2f %11.2f %9.2f", first, waited, ended - started }' "$programs/out"
}

for row in "${rows[@]}"; do
  [[ $row == *:* && -f $here/${row%%[.:]*}.c ]] || fail "$row is not WORKLOAD:SIZE"
done
build_rows "${rows[@]}"

columns=$(printf ' %10s %11s %9s' 'first step' 'later waits' 'whole run')
printf '%25s %-32s %s\n' '' 'with an empty cache' 'the next run'
printf '%-19s %5s%s%s\n' workload size "$columns" "$columns"
for row in "${rows[@]}"; do
  name=${row%:*} size=${row#*:}
  rm -rf "$programs/first-cache"
  printf '%-19s %5d' "$name" "$size"
  time_of "$programs/first-${name##*/}" "$size"
  time_of "$programs/first-${name##*/}" "$size"
  echo
done
