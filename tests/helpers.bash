# Functions for test scripts and for tests/run. tests/README.md describes them.
# shellcheck disable=SC2034 # compare_logs reads it
QCC=$BUILD/bin/qcc
source "$ROOT/recipes/compare.bash"

fail() {
  echo "$*" >&2
  exit 1
}

skip() {
  echo "$*"
  exit 77
}

needs() {
  local what
  for what; do
    case $what in
      gpu) [[ $TEST_GPU ]] || skip "needs a GPU" ;;
      mpi) [[ -f $BUILD/lib/tegu/libtegu-mpi.a ]] || skip "needs MPI" ;;
      *) command -v "$what" >/dev/null || skip "needs $what" ;;
    esac
  done
}

compile() {
  # shellcheck disable=SC2086 # several flags
  qcc -O0 $TEST_CFLAGS "${@:3}" "$1" -o "$2" -lm || return
  [[ $* != *-grid=hip/* ]] || watch_on_gpu "$2"
}

# Under `tests/run --gpu-sanitize`, each later start of the program goes through compute-sanitizer.
watch_on_gpu() {
  [[ ${TEST_GPU_TOOL:-} ]] || return 0
  mv "$1" "$1.watched"
  printf '#!/bin/bash\nexec bash %q %q %q %q "$@"\n' "$ROOT/tests/watch.bash" "$TEST_GPU_TOOL" \
    "$TEST_FOLDER" "$(realpath "$1.watched")" >"$1"
  chmod +x "$1"
}

# A run may end in an error that the test expects, even before it reaches the GPU. Anything else in
# a log is a finding, and at least one run must have been checked to its end.
expect_no_findings() {
  local log clean='(ERROR SUMMARY: 0 errors|RACECHECK SUMMARY: 0 hazards displayed \(0 errors, 0 warnings\))$'
  local idle='Target application terminated before first instrumented'
  local remarks='COMPUTE-SANITIZER$|Target application returned an error$'
  remarks+='|Tracking kernels launched by child processes requires the --target-processes all option\.$'
  for log in "$TEST_FOLDER"/sanitizer.*; do
    [[ -f $log ]] || fail "no program ran under $TEST_GPU_TOOL"
    if grep -qavE "$clean|$idle|$remarks" "$log"; then
      fail "$TEST_GPU_TOOL has a finding in ${log##*/}:"$'\n'"$(head -n 20 "$log")"
    fi
    grep -qE "$clean|$idle" "$log" || fail "$TEST_GPU_TOOL left no verdict in ${log##*/}"
  done
  grep -qE "$clean" "$TEST_FOLDER"/sanitizer.* || fail "no program reached the GPU"
}

compile_mpi() {
  needs mpi
  CC99=mpicc compile "$@" -D_MPI=1
}

on_ranks() {
  # Open MPI leaks, and its search for network hardware costs more than most tests.
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_mpi_yield_when_idle=1 \
    OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader ASAN_OPTIONS=detect_leaks=0 \
    OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe \
    mpirun --bind-to none -np "$@"
}

expect_text() {
  grep -aqF -- "$2" "$1" || fail "expected '$2' in $1, which holds:"$'\n'"$(head -n 30 "$1")"
}

expect_no_text() {
  [[ -f $1 ]] || fail "there is no file $1"
  ! grep -aF -- "$2" "$1" || fail "did not expect '$2' in $1"
}

expect_equal() {
  [[ $1 == "$2" ]] || fail "line ${BASH_LINENO[0]}: expected '$2', found '$1'"
}

# expect_clean_failure STATUS MESSAGES_FILE
expect_clean_failure() {
  (($1 != 0)) || fail "it should have failed"$'\n'"$(head -n 30 "$2")"
  if (($1 > 128)) || grep -aqE 'ERROR: (Address|Leak)Sanitizer|: runtime error: ' "$2"; then
    fail "it crashed, with status $1"$'\n'"$(head -n 40 "$2")"
  fi
}

expect_failure() {
  local status=0
  "${@:2}" >failure 2>&1 || status=$?
  (expect_clean_failure $status failure) || fail "in: ${*:2}"
  expect_text failure "$1"
}

expect_match() {
  compare_logs "$@" >&2 || exit 1
}

statistic() {
  grep -oE "\"$2\": *(\"[^\"]*\"|[^,} ]+)" "$1" | head -n 1 | sed -E 's/^"[^"]*": *//; s/"//g' |
    grep . || fail "there is no \"$2\" in $1"
}
