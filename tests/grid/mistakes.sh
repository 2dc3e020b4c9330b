# Mistakes that show only at run time get a message with the cause, and the line where there is one.
cp "$HERE/programs/mistakes.c" .
at() { echo "mistakes.c:$(grep -n "// $1\$" mistakes.c | cut -d: -f1): error:"; }

compile mistakes.c cpu
compile mistakes.c device -grid=hip/multigrid
for program in ./cpu ./device; do
  $program none
  expect_failure "$(at 'first loop') this loop runs while there is no grid" $program no-grid
  expect_failure "$(at 'first loop') this loop runs while there is no grid" $program freed
  expect_failure "$(at deleted) this uses a deleted field" $program deleted
  expect_text failure "|     foreach() // deleted"
  expect_failure "$(at constant)" $program constant
  $program point
  expect_failure "$(at 'point read') this uses a deleted field" $program point-deleted
  expect_failure "$(at 'point read') this uses a field while there is no grid" $program point-freed
  expect_failure "$(at 'point read') this point is on level 3" $program point-stale
  expect_failure "$(at 'point read') this reaches beyond the ghost cells" $program point-far
  expect_failure "$(at 'point write') this writes to a field that is constant" $program point-constant
  expect_failure "$(at 'point write') this writes at a point outside" $program point-outside
  expect_failure "$(at level) this loop is over level 4" $program level
  expect_failure "$(at reach) this stencil reaches too far" $program reach
  expect_failure "$(at assertion) assertion" $program assertion
  expect_failure "$(at neighbour) this writes to a neighbour" $program neighbour
  expect_failure "1073741824 x 1073741824 x 1 cells is too large" $program huge
  expect_failure "needs at least one cell" $program empty
  expect_failure "at most 16384 fields" $program fields
  expect_failure "the time step is 0 at step 0" $program step
  TEGU_CHECK=1 expect_failure "$(at division) this loop left an infinity in 'a' at cell (2, 5)" \
    $program division
  TEGU_CHECK=1 $program ghost 2>warning
  expect_text warning "$(at ghost | sed s/error/warning/) this condition left NaN in 'a' at cell (-1, 0)"
  TEGU_CHECK=yes expect_failure "set it to 0 or 1" $program none
  expect_equal "$($program instant)" 1
  expect_equal "$($program nan)" "1 1 1"
  expect_equal "$($program fmax 2>notice)" nan
  expect_text notice "$(at fmax | sed 's/error:/a reduction met a NaN/')"
done
expect_equal "$(./device host-nan)" "nan nan nan"
expect_failure "$(at division) division by zero in this loop" ./cpu division
expect_failure "$(at event) division by zero in this event" ./cpu event
expect_failure "$(at integers) assertion \`an integer divisor" ./device integers
# UBSan would see it first.
[[ $TEST_SANITIZE ]] || expect_failure "$(at integers) integer division by zero" ./cpu integers
