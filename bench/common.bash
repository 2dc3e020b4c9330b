# What the benchmark scripts share. scripts/bench.mk lists their settings.
set -euo pipefail
export LC_ALL=C TEGU_COMPILE=wait

# shellcheck disable=SC2034 # the scripts use it
here=$(dirname "$(realpath "$0")")
programs=$BUILD/bench
read -ra flags <<<"$BENCHFLAGS"
[[ -z $SOLVERS ]] || flags+=("-solvers=$SOLVERS")

fail() {
  echo "bench: $*" >&2
  exit 1
}

((RUNS > 0)) || fail "RUNS must be at least 1"

median() {
  sort -g | sed -n "$(((RUNS + 1) / 2))p"
}

# speed_of PROGRAM SIZE STEPS: the median of $RUNS runs, in points·steps per second.
speed_of() {
  local run
  for ((run = 0; run < RUNS; run++)); do
    "$@" >"$programs/out" 2>"$programs/log" || fail "$* failed: $(tail -n 5 "$programs/log")"
    awk '$2 == "N" && $8 == "points.step/s" { print $9; found = 1 } END { exit !found }' \
      "$programs/out" || fail "$* printed no speed"
  done | median
}

# build_rows ROW...: calls `build NAME` once for each NAME of the rows NAME:SIZE, side by side.
build_rows() {
  local name builder builders=()
  mkdir -p "$programs"
  for name in $(printf '%s\n' "${@%:*}" | sort -u); do
    build "$name" &
    builders+=($!)
  done
  for builder in "${builders[@]}"; do wait "$builder"; done
}
