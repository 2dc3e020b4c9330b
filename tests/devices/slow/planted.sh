# Each of compute-sanitizer's checkers passes a sound kernel, and fails one with its kind of fault.
# needs: gpu compute-sanitizer
source "$HERE/../common.bash"

# check TOOL TEXT
check() {
  local TEST_GPU_TOOL=$1 TEST_FOLDER=$PWD/$1
  mkdir "$1"
  build_plain "$HERE/planted.plain.c" "$1/program"
  watch_on_gpu "$1/program"
  "$1/program" sound
  expect_no_findings
  "$1/program" "$1" || true
  expect_failure "$2" eval '(expect_no_findings)'
}

check memcheck 'Invalid __global__ write'
check racecheck 'Race reported'
check initcheck 'Uninitialized __global__ memory read'
