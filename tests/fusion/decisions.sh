# Each decision of the planner saves the launches that it should, and changes no value.
source "$HERE/common.bash"
compile "$HERE/programs/scenes.c" scenes -grid=hip/multigrid

# check MOST_LAUNCHES ARGUMENTS...
check() {
  local fused
  fused=$(measure launches ./scenes "${@:2}")
  expect_at_most "$fused" "$1" "launches for ${*:2}"
  mv log.txt fused.txt
  (($(TEGU_FUSE=0 measure launches ./scenes "${@:2}") > fused)) || fail "nothing was fused in ${*:2}"
  expect_equal "$(statistic stats host_fallbacks)" 0
  expect_match fused.txt log.txt
}

check 1 64 walls neighbours temporaries
check 1 64 walls sweeps reductions
check 1 16 walls levels
check 2 64 periodic neighbours temporaries
check 2 64 periodic sweeps
check 350 64 walls long
check 3 64 walls neighbours tables
# Large levels have other shapes.
check 3 1024 walls neighbours sweeps temporaries reductions
TEGU_SHAPES= check 3 1024 walls neighbours sweeps temporaries reductions

# Marching adds a launch for the inside of the level. A store that the queue overwrites is skipped
# there, and the ghosts that it would have kept are not lost.
for sides in walls periodic; do
  tiled=$(measure launches ./scenes 256 $sides neighbours temporaries reductions overwritten)
  TEGU_SHAPES=marching check $((2 * tiled)) 256 $sides neighbours temporaries reductions overwritten
  (($(TEGU_SHAPES=marching measure launches ./scenes 256 $sides temporaries) > $(measure launches ./scenes 256 $sides temporaries))) ||
    fail "nothing marched between $sides sides"
done

line=$(grep -n 'assert (' "$HERE/programs/scenes.c" | cut -d: -f1)
for cells in 32 64; do
  expect_failure "scenes.c:$line: error: assertion" ./scenes $cells walls assertion
done
expect_failure "TEGU_FUSE is 'no'" env TEGU_FUSE=no ./scenes 16 walls
