#!/bin/bash
# What rank 0 exchanges in one step of a workload: the difference between a long and a short run.
# Usage: bench/traffic.bash WORKLOAD GRID CELLS RANKS STEPS
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")
(($# == 5)) || { sed -n 's/^# Usage/usage/p' "$0" >&2 && exit 2; }
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

CC99=mpicc "$root/build/bin/qcc" -O1 -D_MPI=1 -grid="hip/$2" "$root/bench/$1.c" -o program -lm
for steps in 1 $(($5 + 1)); do
  mpirun --oversubscribe -np "$4" env TEGU_STATS="after-$steps" ./program "$3" $steps >out 2>&1 ||
    { cat out >&2 && exit 1; }
done
awk -F '[": ,]+' -v steps="$5" -v label="$*" '
  FNR == NR { before[$2] = $3; next }
  $2 ~ /^(launches|message|exchanges|gathers|all_reductions)/ {
    label = label sprintf("  %s %.4g", $2, ($3 - before[$2]) / steps)
  }
  END { print label }' after-1 "after-$(($5 + 1))"
