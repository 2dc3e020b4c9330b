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
  qcc -O0 $TEST_CFLAGS "${@:3}" "$1" -o "$2" -lm
}

compile_mpi() {
  needs mpi
  CC99=mpicc compile "$@" -D_MPI=1
}

on_ranks() {
  # Open MPI leaks, and its search for network hardware costs more than most tests.
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_mpi_yield_when_idle=1 \
    OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader ASAN_OPTIONS=detect_leaks=0 \
    mpirun --oversubscribe --bind-to none -np "$@"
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
