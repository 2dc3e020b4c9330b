#!/bin/bash
# Times the adaptive workloads on a device tree, in double precision. `make bench` and
# `make bench-trees` run this.
# shellcheck source=bench/common.bash
source "$(dirname "$0")/common.bash"
read -ra rows <<<"$TREES"

# build NAME[.3D]: also runs it briefly, so that its kernels are compiled.
build() {
  local grid=quadtree
  [[ $1 != *.3D ]] || grid=octree
  "$BUILD/bin/qcc" -O2 "${flags[@]}" -grid=hip/$grid "$here/trees/${1%.3D}.c" -o "$programs/$1" -lm
  "$programs/$1" 6 2 >/dev/null 2>"$programs/$1.log" || fail "$1 failed: $(tail -n 5 "$programs/$1.log")"
}

# time_of PROGRAM LEVEL STEPS: milliseconds a step, the median of $RUNS runs, and the leaves.
time_of() {
  local run
  for ((run = 0; run < RUNS; run++)); do
    TEGU_STATS=$programs/stats "$@" 2>"$programs/log" |
      awk '$10 == "leaves.step/s" { print 1000*$9/$7, $5; found = 1 } END { exit !found }' ||
      fail "$* failed: $(tail -n 5 "$programs/log")"
  done | median
}

# Milliseconds in loops, in halos and in adaptation. A kernel counts by the file of its first loop.
kernel_times() {
  TEGU_PROFILE=1 "$@" 2>&1 >/dev/null | awk '$1 == "tegu:" && $3 ~ /%$/ {
      if ($7 ~ /^adapt\.h:/ || ($8 ~ /^\(pass_/ && $7 !~ /^set_values/)) adaptation += $2
      else if ($7 ~ /^(refresh|ghosts|staggered|transfer)\.h:/) halos += $2
      else loops += $2
    } END { print loops + 0, halos + 0, adaptation + 0 }'
}

for row in "${rows[@]}"; do
  [[ $row == *:* && -f $here/trees/${row%:*}.ref ]] || fail "$row is not WORKLOAD:LEVEL"
done
build_rows "${rows[@]}"

printf '%-12s %5s %9s %9s %10s %6s %6s %10s\n' workload level leaves ms/step bytes/leaf loops halos adaptation
for row in "${rows[@]}"; do
  name=${row%:*} level=${row#*:} steps=20
  [[ $name != *.3D ]] || steps=10
  timed=$(time_of "$programs/$name" "$level" $steps)
  peak=$(sed -n 's/.*"peak_bytes": \([0-9]*\).*/\1/p' "$programs/stats")
  # A run with no timed steps is subtracted, which leaves those steps alone.
  echo "$name $level $timed $peak $(kernel_times "$programs/$name" "$level" $steps)" \
    "$(kernel_times "$programs/$name" "$level" 0)" | awk '{
      all = $6 + $7 + $8 - $9 - $10 - $11
      printf "%-12s %5d %9.2e %9.2f %10.0f %5.0f%% %5.0f%% %9.0f%%\n", $1, $2, $4, $3, $5/$4,
        100*($6 - $9)/all, 100*($7 - $10)/all, 100*($8 - $11)/all }'
done
