# case.bash FILE [PLACE GRID]: runs one test in the current folder, for tests/run.
# Exits with 0 if it passed, and 77 if it was skipped.
set -euo pipefail
source "$ROOT/tests/helpers.bash"

file=$1 place=${2:-} grid=${3:-}
stem=${file%.*}
export HERE=${file%/*}

setting() {
  local value
  value=$(sed -nE "s@^(//|#) $1: *@@p" "$file" | head -n 1)
  echo "${value:-${2:-}}"
}

run_script() {
  set -E
  trap 'echo "${BASH_SOURCE[0]##*/}:$LINENO: failed: $BASH_COMMAND" >&2' ERR
  source "$file"
}

run_unit() {
  local home=$BUILD/lib/tegu
  # shellcheck disable=SC2046,SC2086 # lists of words
  cc -std=c11 -D_GNU_SOURCE= -I"$ROOT" -g -Wall -Wextra $TEST_SANITIZE $TEST_CFLAGS \
    $(setting flags) "$file" "$BUILD/obj/libtranslator.a" "$home/libtegu.a" -o program \
    -lpng -lz -ldl -lpthread -lm -Wl,--disable-new-dtags,-rpath,"$home"
  # shellcheck disable=SC2046
  env $(setting env) ./program $(setting args)
}

build_program() {
  local flags
  read -ra flags <<<"$(setting flags)"
  [[ $place == double ]] && flags+=(-DDOUBLE_PRECISION)
  if [[ $grid != own && $place == cpu ]]; then
    flags+=("-grid=$grid")
  elif [[ $place != cpu ]]; then
    flags+=("-grid=hip/${grid#own}")
  fi
  if [[ $(setting ranks) ]]; then
    compile_mpi "$file" program "${flags[@]}"
  else
    compile "$file" program "${flags[@]}"
  fi
}

# start_program [RANKS]
start_program() {
  # shellcheck disable=SC2046,SC2086
  ${1:+on_ranks $1} env TEGU_STATS=stats.json $(setting env) ./program $(setting args) >out 2>log
}

check_log() {
  local reference=$stem.ref tolerances=() allowed
  [[ $grid == *[13]D && -f $stem.${grid: -2}.ref ]] && reference=$stem.${grid: -2}.ref
  [[ -f $stem.tol ]] && tolerances=("$stem.tol")
  [[ $place == single ]] && read -ra tolerances <<<"$(setting single '1e-4 1e-4')"
  expect_match log "$reference" "${tolerances[@]}"
  allowed=$(setting fallbacks 0)
  if [[ $place != cpu && $allowed != any && -f stats.json ]]; then
    (($(statistic stats.json host_fallbacks) <= allowed)) ||
      fail "more than $allowed loops fell back to the host:"$'\n'"$(grep -a '^tegu:' log)"
  fi
}

run_program() {
  local ranks
  build_program
  for ranks in $(setting ranks none); do
    start_program "${ranks#none}" ||
      fail "status $? (ranks: $ranks)"$'\n'"$(tail -n 25 log)"
    check_log
  done
}

run_mistake() {
  local status=0 line ranks
  ranks=$(setting ranks)
  [[ $ranks ]] && needs mpi
  TEST_CFLAGS='' build_program >messages 2>&1 || status=$?
  if ((status == 0)); then
    start_program "${ranks%% *}" || status=$?
    cat log >>messages
  fi
  expect_clean_failure $status messages
  [[ -s $stem.err ]] || fail "$stem.err expects nothing"
  while IFS= read -r line || [[ $line ]]; do
    expect_text messages "$line"
  done <"$stem.err"
}

# shellcheck disable=SC2046
needs $(setting needs) ${TEST_GPU_TOOL:+compute-sanitizer}
trap 'status=$?; [[ ! $TEST_GPU_TOOL || $status == 77 ]] || expect_no_findings; exit $status' EXIT
if [[ $file == *.sh ]]; then
  run_script
elif [[ $file == *.unit.c ]]; then
  run_unit
elif [[ -f $stem.err ]]; then
  run_mistake
else
  run_program
fi
