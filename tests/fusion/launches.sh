# Launches per step at 256^2, and what a new run or a new size has to compile.
source "$HERE/common.bash"

# check WORKLOAD LIMIT: the launches of four more steps.
check() {
  compile "$ROOT/bench/$1.c" "$1" -grid=hip/multigrid
  local few more
  few=$(measure launches "./$1" 256 4)
  more=$(measure launches "./$1" 256 8)
  ((more > few)) || fail "$1 launched nothing in four steps"
  expect_at_most $((more - few)) $((4 * $2)) "launches of $1 in four steps"
  expect_equal "$(measure compiled "./$1" 256 8)" 0
  expect_equal "$(measure compiled "./$1" 512 4)" 0
}

check spinodal 1
check shallow 5
check eddies 50

# A wait in mid-run reuses the kernels of a step, so a first run compiles few: one for each stage,
# and one for the part of the first stage that is cut from the initial state.
TEGU_VERBOSE=1 ./shallow 256 4 2>&1 >/dev/null | grep -c 'kernel tile_saint' >heavy
expect_at_most "$(<heavy)" 3 "kernels that start in saint-venant.h"

# Repeated steps need no new kernel for another even count, even if the queue overflows.
expect_equal "$(measure compiled ./spinodal 64 250)" 0

# c and the buffer that it swaps with; the potential and the fluxes get no memory.
field=$((4 * 517 * 544))
expect_at_most "$(measure peak_bytes ./spinodal 512 4)" $((field * 21 / 10)) "bytes held by spinodal"
